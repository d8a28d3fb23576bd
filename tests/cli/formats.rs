//! Version 1 of every stored format opens through the binary. The fixtures are never regenerated.

use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Home, assert_contains};
use crate::tools::{json_of, words};

fn fixture(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name).to_str().unwrap().to_owned()
}

fn home_with(names: &[&str]) -> Home {
    let home = Home::new();
    names.iter().for_each(|name| home.write(name, std::fs::read(fixture(name)).unwrap()));
    home
}

/// How many boards `learn` counts under the fixture's rules.
fn boards_learned(home: &Home, archives: &str) -> Value {
    json_of(home, &words(&format!("learn --rules rules.json {archives}")))["boards"].take()
}

#[test]
fn a_version_1_rule_file_that_is_exported_again_still_finds_its_boards() {
    let home = home_with(&["rules.json", "games.db"]);
    home.write("rules.json", home.run(&words("rules --json --rules rules.json")));
    assert_eq!(boards_learned(&home, "--db games.db"), 32);
}

#[test]
fn a_version_1_replay_verifies() {
    assert_contains(&Home::new().run(&["replay", &fixture("replay.json"), "--verify"]), "play as recorded");
}

#[test]
fn writing_upgrades_a_version_1_archive_and_keeps_its_games() {
    let home = home_with(&["rules.json", "games.db"]);
    home.run(&words("sim --games 1 --seed 50 --rules rules.json --db games.db"));
    assert_eq!(boards_learned(&home, "--db games.db"), 40);
    let archive = Connection::open(home.path("games.db")).unwrap();
    let revision_of = |seed: &str| -> Option<u32> {
        archive.query_row("SELECT bot_revision FROM games WHERE seed = ?", [seed], |row| row.get(0)).unwrap()
    };
    assert_eq!([revision_of("7"), revision_of("1")], [None, Some(1)]);
    assert!(revision_of("50").is_some());
}

#[test]
fn a_game_that_two_versions_archived_under_different_ids_counts_once() {
    let home = home_with(&["rules.json", "games.db"]);
    let fingerprint = json_of(&home, &words("rules --check rules.json"))["fingerprint"].take();
    home.write("new.db", std::fs::read(fixture("games.db")).unwrap());
    let edit = format!(
        "PRAGMA foreign_keys = off; UPDATE games SET id = id || 'x', rules = '{}'; UPDATE seats SET game = game || 'x'",
        fingerprint.as_str().unwrap()
    );
    Connection::open(home.path("new.db")).unwrap().execute_batch(&edit).unwrap();
    assert_eq!(boards_learned(&home, "--db new.db"), 32);
    assert_eq!(boards_learned(&home, "--db games.db --db new.db"), 32);
}

#[test]
fn games_by_bots_with_other_numbers_are_other_games_under_the_same_rules() {
    let home = Home::new();
    home.write("rules.json", r#"{"base": "classic", "bots": {"difficulties": {"normal": {"overlook_share": 99}}}}"#);
    home.run(&words("sim --games 1 --db games.db"));
    home.run(&words("sim --games 1 --db games.db --rules rules.json"));
    assert_eq!(boards_learned(&home, "--db games.db"), 16);
}

#[test]
fn learned_files_from_a_newer_version_are_refused_and_untouched() {
    let home = home_with(&["rules.json", "games.db"]);
    home.run(&words("learn --rules rules.json"));
    let strengths = format!("learned/{}", home.json("learned/latest.json")["file"].as_str().unwrap());
    for name in ["learned/latest.json", &strengths] {
        let newer = r#"{"version": 99}"#;
        home.write(name, newer);
        let message = home.fails(1, &words("learn --rules rules.json"));
        assert!(message.contains("newer version") && message.contains(name), "{message}");
        assert_eq!(home.read(name), newer);
    }
}

#[cfg(unix)]
#[test]
fn a_version_1_archive_in_a_read_only_folder_is_read() {
    use std::os::unix::fs::PermissionsExt;
    let home = home_with(&["rules.json"]);
    let set_mode = |name: &str, mode: u32| std::fs::set_permissions(home.path(name), PermissionsExt::from_mode(mode));
    std::fs::create_dir(home.path("old")).unwrap();
    home.write("old/games.db", std::fs::read(fixture("games.db")).unwrap());
    set_mode("old/games.db", 0o444).unwrap();
    set_mode("old", 0o555).unwrap();
    assert_eq!(boards_learned(&home, "--db old/games.db"), 32);
    set_mode("old", 0o755).unwrap();
}

#[test]
fn a_version_1_archive_gives_its_history_and_its_boards_and_stays_as_it_is() {
    let home = home_with(&["games.db"]);
    let history: Value = serde_json::from_str(&home.run(&["history", "--json"])).unwrap();
    let game = &history["games"][0];
    assert_eq!(
        [&history["statistics"]["games"], &game["seed"], &game["difficulty"]],
        [&json!(1), &json!(7), &json!("easy")]
    );
    assert_contains(game["board"].as_str().unwrap(), "fire");
    let learned = home.run(&["learn", "--rules", &fixture("rules.json")]);
    assert_contains(&learned, "32 boards under the rules");
    assert_contains(&learned, "0 from other rules, 0 with unknown names");
    assert!(std::fs::read(home.path("games.db")).unwrap() == std::fs::read(fixture("games.db")).unwrap());
}

#[cfg(unix)]
#[test]
fn a_version_1_save_continues_with_its_draft_under_version_1_settings() {
    let home = home_with(&["save.json", "settings.json"]);
    let mut terminal = crate::support::pty::Terminal::open(&home, &["play", "--continue"]);
    terminal.wait_for("An unfinished upgrade").wait_for("Round 2").wait_for("First").send("\x1b");
    terminal.wait_for("F5 roll").quit_after("");
}
