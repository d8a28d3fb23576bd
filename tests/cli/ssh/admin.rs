//! `elements admin`, on a running server and on a stopped one.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::time::{Duration, SystemTime};

use russh::keys::HashAlg;
use serde_json::json;

use super::together::{finish, gather, logins};
use crate::support::client::{Client, Ending, Login};
use crate::support::server::{Server, json_files, new_key};
use crate::support::{Home, assert_contains};
use crate::tools::json_of;

#[test]
fn the_status_names_who_is_online_and_a_notice_reaches_them_without_taking_a_key() {
    let (home, key) = (Home::new(), new_key());
    assert_contains(&home.fails(1, &["admin", "status"]), "no server has run");
    let server = Server::start(&home);
    assert_eq!(fs::metadata(home.path("server/admin")).unwrap().permissions().mode() & 0o777, 0o700);
    let ann = Client::playing(&server, Login::keyed("ann", &key));
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    let status = json_of(&home, &["admin", "status"]);
    let facts = [&status["players"][0]["fingerprint"], &status["games"][0]["players"], &status["load"]["players"]];
    assert_eq!(json!(facts), json!([fingerprint, ["ann"], 1]));
    assert_contains(&home.run(&["admin", "status"]), &fingerprint);
    home.run(&["admin", "say", "Back", "soon"]);
    ann.wait_for("Server: Back soon").send("f").wait_for("FROZEN");
    server.stop("TERM");
    assert_contains(&home.fails(1, &["admin", "say", "Hello"]), "no server is running");
}

#[test]
fn a_kicked_player_can_come_back_and_a_banned_one_only_once_unbanned() {
    let (home, key) = (Home::new(), new_key());
    let login = Login::keyed("ann", &key);
    let server = Server::start(&home);
    for (order, reason) in [("kick", "disconnected you. Your game is saved."), ("ban", "banned you")] {
        let mut ann = Client::playing(&server, login.clone());
        home.run(&["admin", order, "Ann"]);
        assert_eq!(ann.ending(), Ending::Status(0));
        assert_contains(&ann.text(), reason);
    }
    let mut guest = Client::at_title(&server, Login::guest());
    assert_contains(&home.fails(1, &["admin", "ban", "guest"]), "has no key");
    assert_contains(&home.fails(1, &["admin", "kick", "bo"]), "nobody is called");
    home.run(&["admin", "kick", "guest"]);
    guest.ending();
    server.stop("KILL");
    let server = Server::start(&home);
    assert!(!login.clone().connect(server.port).gets_in());
    home.run(&["admin", "unban", &key.fingerprint(HashAlg::Sha256).to_string()]);
    assert!(login.connect(server.port).gets_in());
}

#[test]
fn a_name_that_two_people_have_hits_neither_and_an_address_tells_them_apart() {
    let home = Home::new();
    let server = Server::start(&home);
    let mut first = Client::playing(&server, Login::keyed("ann", &new_key()));
    let second_key = new_key();
    let mut second = Client::at_title(&server, Login::keyed("Ann", &second_key));
    let fingerprint = second_key.fingerprint(HashAlg::Sha256).to_string();
    for order in ["kick", "ban"] {
        assert_contains(&home.fails(1, &["admin", order, "Ann"]), &fingerprint);
    }
    first.send("f").wait_for("FROZEN");
    let status = json_of(&home, &["admin", "status"]);
    home.run(&["admin", "kick", status["players"][0]["address"].as_str().unwrap()]);
    first.ending();
    crate::support::waiting::eventually(|| {
        (json_of(&home, &["admin", "status"])["load"]["players"] == 1).then_some(())
    });
    assert_contains(&home.fails(1, &["admin", "ban", "Ann"]), "several players");
    home.run(&["admin", "kick", "Ann"]);
    second.ending();
}

#[test]
fn a_backup_of_a_running_server_is_restored_whole() {
    let (home, keys) = (Home::new(), [new_key(), new_key()]);
    let server = Server::start(&home);
    finish(&server, gather(&server, &keys, false));
    let _playing = gather(&server, &keys, false);
    server.wait_for_save(crate::support::waiting::eventually(|| server.tables().pop()).unwrap(), 1);
    home.run(&["admin", "backup", "copy.tar"]);
    assert_eq!(fs::metadata(home.path("copy.tar")).unwrap().permissions().mode() & 0o077, 0);

    let other = Home::new();
    tar::Archive::new(File::open(home.path("copy.tar")).unwrap()).unpack(other.root()).unwrap();
    let restored = Server::start(&other);
    assert_eq!((restored.greeting.lines().nth(1), other.read("log")), (server.greeting.lines().nth(1), String::new()));
    let [ann, _] = logins(&keys).map(|login| login.connect(restored.port));
    ann.wait_for_round(1).send("pkk\r").choose("History").wait_for("Mean place").send("\r").wait_for("ROUNDS");
    other.run(&["admin", "unrank", "bo"]);
    let board = Client::at_title(&restored, Login::guest()).choose("Leaderboard").wait_for("  ann ").text();
    assert!(!board.contains("  bo "), "{board}");
}

#[test]
fn pruning_leaves_a_damaged_game_as_it_is_and_stops_at_a_newer_one() {
    let home = Home::new();
    let _server = Server::start(&home);
    let game = home.path("server/tables/game.json");
    let prune = ["admin", "prune", "--older-than", "30", "--yes"];
    fs::create_dir_all(home.path("server/tables")).unwrap();
    for damage in [&b"{"[..], b"\xc0\xc0"] {
        fs::write(&game, damage).unwrap();
        assert_contains(&home.run(&prune), "0 profiles and 0 replays");
        assert_eq!(fs::read(&game).unwrap(), damage);
    }
    fs::write(&game, json!({ "format": "elements-save", "version": 999 }).to_string()).unwrap();
    assert_contains(&home.fails(1, &prune), "cannot tell who has a part in a shared game");
}

#[test]
fn pruning_lists_first_and_spares_what_is_new_or_in_use() {
    let (home, keys) = (Home::new(), [new_key(), new_key()]);
    let server = Server::start(&home);
    finish(&server, gather(&server, &keys, false));
    assert_contains(&home.run(&["admin", "prune", "--older-than", "30", "--yes"]), "0 profiles and 0 replays");
    let [ann, _] = logins(&keys);
    let _online = Client::at_title(&server, ann);
    for folder in keys.each_ref().map(|key| server.folder(key)) {
        let entries = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        for path in entries.chain(json_files(folder.join("replays"))).chain([folder]) {
            File::open(path).unwrap().set_modified(SystemTime::now() - Duration::from_secs(31 * 24 * 3600)).unwrap();
        }
    }
    assert_contains(&home.run(&["admin", "prune", "--older-than", "30"]), "would remove 1 profile and 1 replay");
    assert!(server.folder(&keys[1]).exists());
    home.run(&["admin", "prune", "--older-than", "30", "--yes"]);
    assert_eq!(keys.each_ref().map(|key| server.folder(key).exists()), [true, false]);
    assert_eq!(json_files(server.folder(&keys[0]).join("replays")).len(), 0);
}
