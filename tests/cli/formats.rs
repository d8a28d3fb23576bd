//! Version 1 of every stored format opens through the binary. The fixtures are never regenerated.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Home, assert_contains};

fn fixture(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name).to_str().unwrap().to_owned()
}

fn home_with(names: &[&str]) -> Home {
    let home = Home::new();
    names.iter().for_each(|name| home.write(name, std::fs::read(fixture(name)).unwrap()));
    home
}

#[test]
fn a_version_1_rule_file_is_read_whole() {
    let printed: Value =
        serde_json::from_str(&Home::new().run(&["rules", "--json", "--rules", &fixture("rules.json")])).unwrap();
    assert_eq!(printed, home_with(&["rules.json"]).json("rules.json"));
}

#[test]
fn a_version_1_archive_gives_its_history_and_its_boards() {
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
}

#[cfg(unix)]
#[test]
fn a_version_1_save_continues_with_its_draft_under_version_1_settings() {
    let home = home_with(&["save.json", "settings.json"]);
    let mut terminal = crate::support::pty::Terminal::open(&home, &["play", "--continue"]);
    terminal.wait_for("An unfinished upgrade").wait_for("Round 2").wait_for("First").send("\x1b");
    terminal.wait_for("F5 roll").quit_after("");
}
