//! Lobbies: their leader's choices, quick play, rematches, and each one's share of the games.

use super::test_server::{TestServer, play_until};
use crate::game::Phase;
use crate::rules::Difficulty;
use crate::session::multiplayer::GameLimits;
use crate::table::Clock;

#[test]
fn only_the_leader_sets_the_terms_and_the_clock_is_never_off() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.lobby(["ann", "bo"]);
    bo.keys("jj l").shows("Only the leader");
    ann.keys("jj l j h h");
    bo.catch_up().shows("Hard").shows("60 s");
    ann.keys("<Home> <Enter>");
    let table = ann.wait_for("1-5 buy").table();
    assert_eq!((table.options().difficulty, table.options().clock), (Difficulty::Hard, Clock::Seconds(60)));
}

#[test]
fn somebody_who_is_removed_is_told_and_cannot_come_back() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.lobby(["ann", "bo"]);
    ann.catch_up().keys("<End> <Enter>").lacks("removes them");
    bo.wait_for("has removed you");
    drop(bo);
    server.visit("bo").choose("Play together").keys("jjj <Enter>").shows("You were removed");
}

#[test]
fn one_key_joins_a_quick_game_which_starts_by_itself_even_for_one() {
    for logins in [&["ann", "guest"][..], &["ann"]] {
        let server = TestServer::new();
        let mut visits: Vec<_> = logins.iter().map(|login| server.visit(login)).collect();
        for visit in &mut visits {
            visit.keys("p").shows("The game starts in");
        }
        while server.multiplayer.count_down() {}
        for visit in &mut visits {
            let table = visit.wait_for("1-5 buy").table();
            assert!(table.is_shared() && table.people().count() == logins.len());
        }
    }
}

#[test]
fn a_rematch_gathers_the_same_people() {
    let server = TestServer::new();
    let [mut ann, mut bo] = server.game(["ann", "bo"]);
    let first = ann.shared_game();
    play_until(&first, |table| table.game().phase() == Phase::Over);
    ann.wait_for("rematch").keys("n").shows("Private lobby");
    bo.wait_for("waiting for a rematch").keys("n").shows("Waiting for ann");
    ann.catch_up().keys("<Enter>");
    assert_ne!(bo.wait_for("1-5 buy").table().id(), first.snapshot().id());
}

#[test]
fn the_sixth_wrong_lobby_code_has_to_wait() {
    let server = TestServer::new();
    let ann = server.visit("ann");
    let client = ann.session.client.as_ref().unwrap();
    let has_to_wait = |_| client.join_lobby(ann.session.name(), "AAAAA").unwrap_err().contains("too many tries");
    assert_eq!([(); 6].map(has_to_wait), [false, false, false, false, false, true]);
}

#[test]
fn the_fifth_line_of_chat_has_to_wait() {
    let server = TestServer::new();
    let ann = server.visit("ann");
    let client = ann.session.client.as_ref().unwrap();
    assert_eq!([(); 5].map(|()| client.spend_on_chat().is_ok()), [true, true, true, true, false]);
}

#[test]
fn a_key_holds_one_seat_until_it_resigns() {
    let server = TestServer::new();
    let [mut ann, _bo] = server.game(["ann", "bo"]);
    ann.keys("p kk <Enter>");
    ann.choose("Play together").keys("<Enter>").shows("a seat already").keys("p").shows("a seat already").keys("<Esc>");
    ann.choose("Rejoin").resign().choose("Play together").keys("<Enter>").shows("Open lobby");
}

#[test]
fn past_the_share_of_an_address_or_of_all_no_game_starts_and_none_is_ended() {
    let cases = [
        (GameLimits { in_all: 9, for_an_address: 1 }, "Your address"),
        (GameLimits { in_all: 1, for_an_address: 9 }, "no room"),
    ];
    for (limits, refusal) in cases {
        let server = TestServer::with(limits);
        drop(server.game(["ann", "bo"]));
        let [mut cy, _di] = server.lobby(["cy", "di"]);
        cy.keys("<Enter>").shows(refusal);
        server.visit("ann").shows("Round 1");
    }
}
