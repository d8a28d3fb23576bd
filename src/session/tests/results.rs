//! Each result is recorded once, at the moment that it is known, whatever happens to anybody else's.

use std::fs;
use std::time::Duration;

use super::test_server::{TestServer, eventually, play_until, profile};
use crate::game::Phase;
use crate::rules::GameMode;
use crate::session::seeds::{daily_seed, today};
use crate::table::MOST_ROUNDS_AWAY;

const DAY: Duration = Duration::from_secs(24 * 3600 + 1);

#[test]
fn a_place_is_recorded_while_the_game_waits_for_somebody_else_and_the_history_has_it() {
    let server = TestServer::new();
    let [mut ann, bo] = server.game(["ann", "bo"]);
    let game = ann.shared_game();
    let seat = ann.session.table().unwrap().seat;
    drop(bo);
    play_until(&game, |table| table.place_of(seat).is_some());
    assert_eq!(server.places("ann", 1), [8]);
    assert!(server.results("bo").is_empty() && game.snapshot().game().phase() != Phase::Over);
    ann.wait_for("Rating ").keys("<Esc>");
    ann.choose("History").wait_for("8th").keys("<Enter>").shows("No replay yet");
}

#[test]
fn what_a_bot_wins_after_three_rounds_is_not_credited() {
    let server = TestServer::new();
    let [ann, bo] = server.game(["ann", "bo"]);
    let game = ann.shared_game();
    let seat = bo.session.table().unwrap().seat;
    drop(bo);
    play_until(&game, |table| table.game().round() == MOST_ROUNDS_AWAY + 1);
    assert_eq!(game.snapshot().occupant(seat).person.as_ref().unwrap().best_place, None);
    play_until(&game, |table| table.game().phase() == Phase::Over);
    assert!(game.snapshot().game()[seat].placement < Some(8), "the bot should outlast an empty board");
    assert_eq!(server.places("bo", 1), [8]);
    eventually(|| game.is_closed());
    assert_eq!(server.multiplayer.files.folder(&profile("bo")).history().unwrap().games[0].placement, 8);
}

#[test]
fn one_players_unusable_archive_costs_nobody_else_anything_and_a_restart_counts_nothing_twice() {
    let mut server = TestServer::new();
    let logins = ["ann", "bo", "cy"];
    let [mut ann, bo, cy] = server.game(logins);
    let folder = |server: &TestServer, login: &str| server.multiplayer.files.folder(&profile(login));
    fs::create_dir(folder(&server, "ann").archive_path()).unwrap();
    let game = ann.shared_game();
    play_until(&game, |table| table.game().phase() == Phase::Over);
    ann.wait_for("Not saved").shows("STANDINGS");
    eventually(|| game.is_closed());
    drop((ann, bo, cy));
    assert_eq!(["bo", "cy"].map(|login| folder(&server, login).history().unwrap().games.len()), [1, 1]);

    fs::remove_dir(folder(&server, "ann").archive_path()).unwrap();
    server.restart();
    eventually(|| server.multiplayer.files.unfinished_games().is_empty());
    for login in logins {
        let folder = folder(&server, login);
        assert_eq!(
            [server.results(login).len(), folder.replays().len(), folder.history().unwrap().games.len()],
            [1; 3]
        );
    }
}

#[test]
fn two_games_of_one_seed_and_length_both_count() {
    let server = TestServer::new();
    for _ in 0..2 {
        server.visit("ann").keys("<Enter> <Space> <Enter> p kkkk <Enter> j <Enter>");
    }
    let results = server.results("ann");
    assert_eq!(results.iter().map(|result| (result.seed, result.rounds)).collect::<Vec<_>>(), [(7, 1); 2]);
}

#[test]
fn somebody_who_resigns_has_their_place_at_once_and_is_not_waited_for() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.game(["ann", "bo"]);
    bo.resign().lacks("Rejoin");
    assert_eq!(server.places("bo", 1), [8]);
    ann.keys("<Space>");
    ann.wait_for("Enter skip");
}

#[test]
fn a_result_waits_for_its_game_to_be_saved_and_the_save_is_tried_again_unasked() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.game(["ann", "bo"]);
    let tables = server.home.path().join("tables");
    eventually(|| fs::remove_dir_all(&tables).is_ok() && fs::write(&tables, "in the way").is_ok());
    bo.resign();
    ann.wait_for("Not saved");
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!(server.results("bo"), []);
    fs::remove_file(&tables).unwrap();
    assert_eq!(server.places("bo", 1), [8]);
    assert_eq!(server.multiplayer.files.unfinished_games().len(), 1);
}

#[test]
fn a_resigned_solo_game_keeps_its_save_if_its_result_cannot_be_stored() {
    let server = TestServer::new();
    let mut ann = server.visit("ann");
    ann.keys("<Enter> <Space> <Enter>");
    let progress = server.home.path().join("progress.db");
    fs::remove_file(&progress).unwrap();
    fs::create_dir(&progress).unwrap();
    ann.resign();
    drop(ann);
    assert!(server.multiplayer.files.folder(&profile("ann")).find_save().table.is_some());
}

#[test]
fn after_a_restart_the_first_one_back_waits_a_minute_for_the_rest() {
    let mut server = TestServer::new();
    let visits = server.game(["ann", "bo", "cy"]);
    server.restart();
    drop(visits);
    let mut ann = server.visit("ann");
    ann.keys("<Space>").shows("Waiting for the others to arrive");
    let game = ann.shared_game();
    let mut bo = server.visit("bo");
    bo.keys("<Space>");
    game.let_time_pass(Duration::from_secs(50));
    assert!(game.snapshot().game().phase() == Phase::Planning && !game.snapshot().waits_for_bots());
    game.let_time_pass(Duration::from_secs(61));
    ann.wait_for("Enter skip");
}

#[test]
fn an_empty_game_waits_a_day_and_is_then_played_to_its_end() {
    let server = TestServer::new();
    let visits = server.game(["ann", "bo"]);
    let game = visits[0].shared_game();
    drop(visits);
    game.let_time_pass(DAY / 2);
    assert!(server.multiplayer.seat_held_for(&profile("ann")).is_some());
    game.let_time_pass(DAY);
    eventually(|| game.is_closed());
    assert_eq!((game.snapshot().audit(), server.places("ann", 1)), (Ok(()), vec![8]));
}

#[test]
fn a_round_takes_500_moves_and_then_only_the_fight() {
    let server = TestServer::new();
    let mut ann = server.visit("ann");
    ann.keys("<Enter>").keys(&"f".repeat(500)).lacks("500 moves");
    let full = ann.table();
    assert_eq!(ann.keys("f").shows("at most 500 moves").table(), full);
    ann.keys("<Space> <Enter> f").shows("Round 2").lacks("500 moves");
}

#[test]
fn the_daily_seed_is_the_servers_secret_and_a_guest_plays_another() {
    let mut server = TestServer::new();
    let seed_of = |server: &TestServer, login: &str| server.visit(login).choose("Daily game").table().game().seed();
    let seed = seed_of(&server, "ann");
    server.restart();
    assert_eq!([seed_of(&server, "bo"), seed_of(&server, "guest")], [seed, daily_seed(today())]);
    assert!(seed != daily_seed(today()) && seed != seed_of(&TestServer::new(), "ann"));

    let mut cy = server.visit("cy");
    cy.choose("Daily game")
        .keys(&"<Space> <Enter>".repeat(30))
        .shows("seed secret")
        .keys("y")
        .shows("no challenge code");
    cy.keys("<Esc> <Esc>");
    cy.choose("History").wait_for("secret").keys("<Enter>");
    cy.wait_for("Replay").lacks(&seed.to_string());
    assert_eq!(server.multiplayer.files.progress.rankings(None, GameMode::Classic, today()).unwrap().daily.len(), 3);
}

#[test]
fn a_visit_that_keeps_nothing_makes_no_profile() {
    let server = TestServer::new();
    server.visit("ann").choose("Leaderboard").keys("<Esc>");
    assert_eq!(server.multiplayer.files.profiles(), [""; 0]);
    server.visit("ann").keys("<Enter>");
    assert_eq!(server.multiplayer.files.profiles(), [profile("ann")]);
}
