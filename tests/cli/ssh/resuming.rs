//! A solo game outlives its connection and its server.

use crate::support::client::{Client, Ending, Login};
use crate::support::server::Server;
use crate::support::{Home, assert_contains};

/// The screen, once an unbound key's message shows that every key has been dealt with.
fn settled(client: &Client) -> String {
    client.send("g1~").wait_for("~ does nothing").text()
}

#[test]
fn a_dropped_connection_loses_nothing_and_another_key_sees_none_of_it() {
    let home = Home::new();
    let server = Server::start(&home);
    let login = Login::keyed("ann", &server.patient_key());
    let before = settled(Client::playing(&server, login.clone()).send("11w22wf"));
    server.logs(&["leave"]);
    assert_eq!(settled(Client::at_title(&server, login).choose("Continue")), before);
    let other = Client::at_title(&server, Login::keyed("ann", &server.patient_key()));
    assert_contains(&other.text(), "» New game");
}

#[test]
fn a_second_connection_takes_over_the_game_and_the_first_is_told() {
    let home = Home::new();
    let server = Server::start(&home);
    let login = Login::keyed("ann", &server.patient_key());
    let mut first = Client::playing(&server, login.clone());
    let before = settled(first.send("11w22wf"));
    let second = Client::at_title(&server, login);
    assert_eq!(first.ending(), Ending::Status(0));
    assert_contains(&first.text(), "Another connection with your key has taken over.");
    assert_eq!(settled(second.choose("Continue")), before);
}

#[test]
fn a_killed_server_resumes_a_solo_game() {
    let home = Home::new();
    let server = Server::start(&home);
    let key = server.patient_key();
    let client = Client::playing(&server, Login::keyed("ann", &key));
    client.send("11w \r \r");
    server.wait_for_save(server.folder(&key).join("save.json"), 3);
    assert!(!server.stop("KILL").success());
    let server = Server::start(&home);
    Client::at_title(&server, Login::keyed("ann", &key))
        .choose("Continue")
        .wait_for_round(3)
        .send(" \r")
        .wait_for_round(4);
}

#[test]
fn a_terminated_server_saves_the_last_key_and_tells_the_player() {
    let home = Home::new();
    let server = Server::start(&home);
    let login = Login::keyed("ann", &server.patient_key());
    let mut client = Client::playing(&server, login.clone());
    let before = settled(client.send("11w22wf"));
    assert!(server.stop("TERM").success());
    assert_eq!(client.ending(), Ending::Status(0));
    assert_contains(&client.text(), "The server is shutting down. Your game is saved.");
    assert!(!client.screen().alternate_screen());
    assert_eq!(settled(Client::at_title(&Server::start(&home), login).choose("Continue")), before);
}

#[test]
fn only_the_first_daily_attempt_is_ranked_and_it_outlives_the_server() {
    let home = Home::new();
    let server = Server::start(&home);
    let login = Login::keyed("ann", &server.patient_key());
    let first = Client::at_title(&server, login.clone());
    first.choose("Daily game").wait_for_round(1);
    let second = Client::at_title(&server, login);
    second.choose("Daily game").wait_for("Replace it").send("j\r").wait_for_round(1);
    second.send(" \r".repeat(60)).wait_for("STANDINGS");
    server.stop("TERM");
    let server = Server::start(&home);
    let guest = Client::at_title(&server, Login::guest());
    guest.choose("Leaderboard").wait_for("1  ann").send("\t").wait_for("gave up");
}
