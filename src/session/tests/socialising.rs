//! Chat, pauses, onlookers, names and linked keys.

use std::time::{Duration, Instant};

use insta::assert_snapshot;

use super::test_server::{TestServer, play_until, profile};
use crate::game::Phase;
use crate::table::Name;

#[test]
fn a_line_reaches_the_others_and_takes_none_of_their_keys() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.lobby(["ann", "bo"]);
    bo.keys("; hi <Space> q <Enter>");
    ann.wait_for("<bo> hi q").keys("<Enter>");
    bo.wait_for("1-5 buy");
    ann.wait_for("1-5 buy").keys("<F2>");
    bo.wait_for("<ann> Good luck!").keys("f").shows("FROZEN").keys("<wait 6000>").lacks("Good luck");
}

#[test]
fn what_is_being_typed_outlasts_the_phase_and_never_reaches_the_game() {
    let server = TestServer::new();
    let [mut ann, _bo] = server.game(["ann", "bo"]);
    ann.keys("<F5>");
    ann.catch_up().keys("; x1");
    let game = ann.shared_game();
    play_until(&game, |table| table.game().round() == 2);
    let before = ann.catch_up().table();
    assert_eq!(ann.keys("1 d <Space> e").shows("> x11d e_").table().game(), before.game());
    let panel: Vec<String> = ann.screen().lines().skip(14).map(String::from).collect();
    assert_snapshot!("chat", panel.join("\n"));
    ann.keys("<Esc>").lacks("x11d").keys(";").shows("> x11d e_").keys("<Enter> ;").shows("> _");
}

#[test]
fn the_muted_are_not_heard_and_a_fifth_line_at_once_is_not_sent() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.lobby(["ann", "bo"]);
    bo.keys("<F2>");
    ann.wait_for("Good luck").keys("; <Tab> <Enter>").shows("bo is muted").keys("<Esc>");
    bo.keys("<F3>");
    ann.catch_up().lacks("<bo>");
    bo.keys(&"<F3>".repeat(20)).shows("not sent");
    server.visit("cy").keys(";").shows("Chat is for lobbies");
}

#[test]
fn the_clock_stops_only_while_all_ask_for_a_pause() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.game(["ann", "bo"]);
    let game = ann.shared_game();
    ann.catch_up().keys("p");
    ann.choose("Ask for a pause").shows("also needs bo");
    bo.wait_for("asked for by ann").keys("p");
    bo.choose("Ask for a pause").shows("Paused by all");
    game.change(|table| Ok(table.advance(10_000_000).unwrap_or_default())).unwrap();
    assert_eq!(game.snapshot().game().phase(), Phase::Planning);
    ann.catch_up().keys("p");
    ann.choose("Stop asking");
    assert!(!game.snapshot().is_clock_stopped());
}

#[test]
fn an_onlooker_needs_leave_and_sees_a_board_only_once_it_has_fought() {
    let server = TestServer::new();
    let mut ann = server.visit("ann");
    ann.keys("<Enter> 15 w");
    server.visit("guest").choose("Play together").lacks("Watch ann");
    ann.keys("p");
    ann.choose("Onlookers").keys("<Esc>");
    let mut onlooker = server.visit("guest");
    onlooker.choose("Play together").choose("Watch ann").shows("Watching ann").lacks("Ea★1").lacks("Gold");
    ann.keys("<Space> <Enter> 16 w");
    assert_snapshot!("onlooker", onlooker.wait_for("Ea★1").keys("<wait 1500>").screen());
    onlooker.keys("<Enter>").shows("Round 2").shows("Ea★1").lacks("Ic★1").keys("<Tab>").lacks("Watching ann");
    ann.keys("p");
    ann.choose("Onlookers");
    onlooker.wait_for("no longer open").keys("<Esc>").shows("Play together");
}

#[test]
fn a_shared_game_is_open_only_if_all_of_its_players_allow_it() {
    let server = TestServer::new();
    let mut visits = server.game(["ann", "bo"]);
    for visit in &mut visits {
        server.visit("cy").choose("Play together").lacks("Watch ");
        visit.keys("p");
        visit.choose("Onlookers");
    }
    server.visit("cy").choose("Play together").shows("2 players, Classic, round 1");
}

#[test]
fn names_that_look_alike_are_numbered_and_a_key_keeps_its_own() {
    let server = TestServer::new();
    let name = |login: &str, key: Option<&str>| {
        let mut visit = server.visit_as(login, key.map(profile));
        let table = visit.choose("Daily game").table();
        table.occupant(visit.session.table().unwrap().seat).name.to_string()
    };
    let names = [("ann", Some("1")), ("ann", Some("2")), ("Аnn.", Some("3")), ("Ember", Some("4")), ("ANN", None)];
    assert_eq!(names.map(|(login, key)| name(login, key)), ["ann", "2 ann", "3 Аnn.", "2 Ember", "4 ANN"]);
    server.visit_as("ann", Some(profile("2"))).choose("Play together").keys("<Enter>").shows("2 ann");
    let likeness = |name: &str| Name::from(name.to_owned()).likeness();
    assert!(
        likeness("Ian") == likeness("lan") && likeness("B0B") == likeness("bob") && likeness("ann") != likeness("anna")
    );
}

#[test]
fn a_code_links_one_key_once_and_for_five_minutes() {
    let mut server = TestServer::new();
    let mut ann = server.visit("ann");
    ann.keys("<Enter> p kk <Enter>").shows(&format!("Your key is {}", profile("ann")));
    let screen = ann.choose("More").choose("See it").choose("Get a code").screen();
    let code = screen.split_whitespace().find(|word| word.len() == 14 && word.matches('-').count() == 2).unwrap();
    drop(ann);
    let accounts = &server.multiplayer.accounts;
    assert!(accounts.link("late", code, Instant::now() + Duration::from_secs(301)).is_err());
    server
        .visit("phone")
        .choose("More")
        .choose("See it")
        .choose("Enter a code")
        .keys(&format!("{} <Enter>", code.to_lowercase()));
    assert!(accounts.link("third", code, Instant::now()).is_err());
    server.restart();
    server.visit("phone").shows("Continue").keys("");
    server.visit("phone").choose("More").choose("See it").choose("Unlink");
    server.visit("phone").lacks("Continue");
}

#[test]
fn guessing_codes_ends_after_five_and_a_profile_has_eight_more_keys_at_most() {
    let server = TestServer::new();
    let mut guesser = server.visit("bo");
    let dialog = server.visit("cy").choose("More").choose("See it").choose("Enter a code").keys("BCDF").screen();
    assert_snapshot!("link_code", dialog);
    for expected in ["wrong, used", "wrong, used", "wrong, used", "wrong, used", "wrong, used", "too many wrong codes"]
    {
        guesser.choose("More").choose("See it").choose("Enter a code").keys("BCDF <Enter>").shows(expected);
    }
    let accounts = &server.multiplayer.accounts;
    let links = |key: &usize| {
        accounts.link(&key.to_string(), &accounts.new_code("ann", Instant::now()), Instant::now()).is_ok()
    };
    assert_eq!((0..12).filter(links).count(), 8);
}
