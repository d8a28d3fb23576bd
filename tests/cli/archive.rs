//! The archive as `sim`, `learn` and `history` meet it.

use std::fs;
use std::process::Stdio;

use rusqlite::Connection;
use rusqlite::types::Value as Cell;

use crate::support::{Home, assert_contains};
use crate::tools::{json_of, tables, words};

const USERS: [&str; 3] = ["sim --games 1 --db games.db", "learn --db games.db", "history"];

fn with_one_game() -> Home {
    let home = Home::new();
    home.run(&words(USERS[0]));
    home
}

/// Every command that uses `games.db` names it and the cause, and leaves it as it is.
#[track_caller]
fn assert_refused(home: &Home, cause: &str) {
    let bytes = fs::read(home.path("games.db")).unwrap();
    for command in USERS {
        let message = home.fails(1, &words(command));
        assert!(message.contains("games.db") && message.matches(cause).count() == 1, "{command}: {message}");
        assert!(fs::read(home.path("games.db")).unwrap() == bytes, "{command}");
    }
}

#[test]
fn it_is_created_on_first_use_and_holds_each_game_once_with_its_seed_and_rules() {
    let home = Home::new();
    let report = json_of(&home, &words("sim --games 2 --seed 18446744073709551614 --db new/games.db"));
    home.run(&words("sim --games 2 --seed 18446744073709551615 --db new/games.db"));
    let [games, seats] = tables(&home, "new/games.db");
    assert_eq!([games.len(), seats.len()], [3, 24]);
    let expected = [u64::MAX.to_string(), report["batch"]["fingerprint"].as_str().unwrap().into()].map(Cell::Text);
    assert!(games.iter().any(|game| game[1..3] == expected), "{games:?}");
}

#[test]
fn processes_that_create_and_write_it_at_once_lose_nothing() {
    let (home, batch) = (Home::new(), "sim --engine quick --against easy --jobs 1");
    let start = |seed: u64| {
        let line = format!("{batch} --games 40 --seed {seed} --db shared.db");
        home.command(&words(&line)).stdout(Stdio::null()).spawn().unwrap()
    };
    assert_eq!([1, 1, 21].map(start).map(|mut child| child.wait().unwrap().success()), [true; 3]);
    home.run(&words(&format!("{batch} --games 60 --db alone.db")));
    assert!(tables(&home, "shared.db") == tables(&home, "alone.db"));
}

#[test]
fn a_game_that_cannot_be_stored_whole_is_not_stored_at_all() {
    let home = with_one_game();
    let before = tables(&home, "games.db");
    let trap = "CREATE TRIGGER trap BEFORE INSERT ON seats WHEN new.seat = 5 BEGIN SELECT raise(FAIL, 'no room'); END";
    Connection::open(home.path("games.db")).unwrap().execute_batch(trap).unwrap();
    assert_contains(&home.fails(1, &words("sim --games 1 --seed 2 --db games.db")), "games.db: no room");
    assert_eq!(tables(&home, "games.db"), before);
}

#[test]
fn one_from_a_newer_version_is_refused_and_untouched() {
    let home = with_one_game();
    Connection::open(home.path("games.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    assert_refused(&home, "newer version");
}

#[test]
fn a_damaged_file_or_another_programs_database_is_refused_and_untouched() {
    let home = Home::new();
    Connection::open(home.path("games.db")).unwrap().execute_batch("CREATE TABLE recipes (name)").unwrap();
    assert_refused(&home, "other program");
    home.write("games.db", "Once upon a time. ".repeat(50));
    assert_refused(&home, "not a database");
}

#[test]
fn history_leaves_out_simulated_games_and_creates_no_file() {
    let empty = Home::new();
    for home in [&empty, &with_one_game()] {
        assert_contains(&home.run(&["history"]), "No finished game yet");
        assert_eq!(json_of(home, &["history"])["games"], serde_json::json!([]));
    }
    assert_eq!(fs::read_dir(empty.root()).unwrap().count(), 0);
}
