//! Shared games: gathering, finishing, being recorded, and outliving connections and servers.

use std::thread;
use std::time::Duration;

use russh::keys::PrivateKey;

use crate::support::client::{Client, Ending, Login};
use crate::support::server::{Server, json_files, new_key};
use crate::support::waiting::eventually;
use crate::support::{Home, assert_contains};

pub fn logins(keys: &[PrivateKey; 2]) -> [Login; 2] {
    [Login::keyed("ann", &keys[0]), Login::keyed("bo", &keys[1])]
}

/// Ann and Bo in round 1 of a game whose clock no test outlasts.
pub fn gather(server: &Server<'_>, keys: &[PrivateKey; 2], by_code: bool) -> [Client; 2] {
    server.settle(&keys[0], r#"{"clock": 3600}"#);
    let [ann, bo] = logins(keys).map(|login| Client::at_title(server, login));
    ann.choose("Play together");
    if by_code {
        let text = ann.choose("Create a private lobby").wait_for("Pass on the code").text();
        let code = text.split_once("Code  ").unwrap().1[..5].to_lowercase();
        bo.choose("Play together").wait_for("No lobby is open").send("jj\rAAAAA\r").wait_for("No lobby has that code");
        bo.send(format!("\r{code}\r"));
    } else {
        bo.choose("Play together").wait_for("No lobby is open");
        ann.choose("Create an open lobby");
        bo.wait_for("Join ann").send("jjj\r");
    }
    bo.wait_for("Waiting for ann to start");
    ann.wait_for("starts the game").send("\r");
    both_reach(&[&ann, &bo], 1);
    [ann, bo]
}

/// The line of the roster that names a player.
fn roster(text: &str, name: &str) -> String {
    text.lines().skip(1).find_map(|line| Some(line.rsplit_once(&format!(" {name} "))?.1.into())).unwrap_or_default()
}

fn both_reach(clients: &[&Client; 2], round: u32) {
    clients.iter().for_each(|client| _ = client.wait_for_round(round));
}

fn play_round(clients: &[&Client; 2], next: u32) {
    clients.iter().for_each(|client| _ = client.send(" "));
    clients.iter().for_each(|client| _ = client.wait_for("Enter skip").send("\r"));
    both_reach(clients, next);
}

/// Plays until both are out and have left, and returns once the game is recorded.
pub fn finish(server: &Server<'_>, mut clients: [Client; 2]) {
    let is_out = |client: &&Client| ["STANDINGS", "Spectating"].iter().any(|part| client.text().contains(part));
    let ended = eventually(|| {
        // The pause keeps the keys within the server's rate.
        thread::sleep(Duration::from_millis(10));
        let playing: Vec<&Client> = clients.iter().filter(|client| !is_out(client)).collect();
        playing.iter().for_each(|client| _ = client.send(" \r"));
        playing.is_empty().then_some(())
    });
    assert!(ended.is_some(), "{}\n{}", clients[0].text(), clients[1].text());
    for client in &mut clients {
        client.send("q");
        assert_eq!(client.ending(), Ending::Status(0));
    }
    assert!(eventually(|| server.tables().is_empty().then_some(())).is_some(), "the game was never recorded");
}

#[test]
fn two_people_finish_a_game_that_is_recorded_and_ranked_for_both() {
    for by_code in [true, false] {
        let (home, keys) = (Home::new(), [new_key(), new_key()]);
        let server = Server::start(&home);
        finish(&server, gather(&server, &keys, by_code));
        for key in &keys {
            let replays = json_files(server.folder(key).join("replays"));
            assert_eq!(replays.len(), 1);
            home.run(&["replay", "--verify", replays[0].to_str().unwrap()]);
        }
        let [ann, _] = logins(&keys);
        Client::at_title(&server, ann).choose("Leaderboard").wait_for("  ann ").wait_for("  bo ");
    }
}

#[test]
fn a_recorded_game_is_not_saved_again_when_the_server_stops() {
    let home = Home::new();
    let server = Server::start(&home);
    finish(&server, gather(&server, &[new_key(), new_key()], false));
    assert!(server.stop("TERM").success());
    assert_eq!(json_files(home.path("server/tables")).len(), 0);
}

#[test]
fn a_bot_holds_the_seat_of_somebody_who_is_cut_off_until_they_return() {
    let (home, keys) = (Home::new(), [new_key(), new_key()]);
    let server = Server::start(&home);
    let [ann, bo] = gather(&server, &keys, false);
    ann.send(" ").wait_for("Waiting for bo.");
    drop(bo);
    ann.wait_for("Enter skip").send("\r").wait_for_round(2);
    assert_contains(&roster(&ann.text(), "bo"), "bot");
    let bo = Login::keyed("bo", &keys[1]).connect(server.port);
    assert!(!bo.wait_for_round(2).text().contains("Squad 0/"), "{}", bo.text());
    play_round(&[&ann, &bo], 3);
}

#[test]
fn a_shared_game_outlives_a_killed_server_and_a_terminated_one() {
    for signal in ["KILL", "TERM"] {
        let (home, keys) = (Home::new(), [new_key(), new_key()]);
        let server = Server::start(&home);
        let [ann, bo] = gather(&server, &keys, true);
        play_round(&[&ann, &bo], 2);
        if signal == "KILL" {
            server.wait_for_save(eventually(|| server.tables().pop()).unwrap(), 2);
        }
        server.stop(signal);
        let server = Server::start(&home);
        let [ann, bo] = logins(&keys).map(|login| login.connect(server.port));
        both_reach(&[&ann, &bo], 2);
        play_round(&[&ann, &bo], 3);
    }
}

#[test]
fn a_shared_game_has_the_mode_of_its_creator() {
    let home = Home::new();
    let server = Server::start(&home);
    let keys = [new_key(), new_key()];
    server.settle(&keys[0], r#"{"clock": 3600, "mode": "augments"}"#);
    let [ann, bo] = logins(&keys).map(|login| Client::at_title(&server, login));
    ann.choose("Play together").choose("Create an open lobby").wait_for("Augments, any twist");
    bo.wait_for("‹ Classic ›").choose("Play together").wait_for("Augments, any twist").send("jjj\r");
    ann.wait_for("starts the game").send("\r").wait_for("This game's twist");
    bo.wait_for("This game's twist");
}

#[test]
fn a_seat_holds_its_place_on_a_full_server() {
    let (home, keys) = (Home::new(), [new_key(), new_key()]);
    let server = Server::with(&home, &["--max-players", "2"]);
    let [_ann, bo] = gather(&server, &keys, false);
    drop(bo);
    server.logs(&["leave", "\"bo\""]);
    let _guest = eventually(|| Some(Login::guest().connect(server.port)).filter(|guest| guest.gets_in())).unwrap();
    Login::keyed("bo", &keys[1]).connect(server.port).wait_for_round(1);
}
