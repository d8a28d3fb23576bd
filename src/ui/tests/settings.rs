//! The settings file, as people write it and as the game keeps it.

use std::fs;

use super::player::{Player, dice};
use crate::rules::Difficulty;
use crate::store::folder::Folder;
use crate::store::settings;

const HAND_WRITTEN: &str = "{\n  \"difficulty\": \"hard\",\n  \"theme\": 256,\n  \"keys\": { \"reroll\": \"y\" }\n}\n";

fn with_file(contents: &[u8]) -> Player {
    let mut player = Player::with("d4 tank fire");
    fs::write(player.home().join("settings.json"), contents).unwrap();
    player.restart();
    player
}

fn refusal(json: &str) -> String {
    settings::from_json(json).unwrap_err().to_string()
}

#[test]
fn settings_mean_the_same_however_they_were_saved() {
    let expected = settings::from_json(HAND_WRITTEN).unwrap();
    assert_eq!(expected.difficulty, Difficulty::Hard);
    let windows = format!("\u{feff}{}", HAND_WRITTEN.replace('\n', "\r\n"));
    let files: [Vec<u8>; 6] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        HAND_WRITTEN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        HAND_WRITTEN.to_uppercase().into(),
        format!("\n\t{}\n", HAND_WRITTEN.replace(' ', " \u{a0}").replace("hard", " hard ")).into(),
    ];
    for file in files {
        assert_eq!(with_file(&file).lacks("mistake").session.settings(), &expected, "{file:?}");
    }
}

#[test]
fn a_rebound_key_works_and_shows_in_the_key_bar_and_the_help() {
    let mut player = with_file(HAND_WRITTEN.as_bytes());
    player.shows("Y roll").keys("d").shows("D does nothing here").shows("Gold 20").keys("Y").lacks("Gold 20");
    let help = player.keys("?").screen();
    assert!(help.lines().any(|line| line.starts_with("│ Y ") && line.contains("Reroll")), "{help}");
}

#[test]
fn a_clash_names_the_key_and_both_actions() {
    assert_eq!(refusal(r#"{"keys": {"reroll": "E"}}"#), r#"keys.reroll: E would mean both "reroll" and "sell""#);
    assert_eq!(refusal(r#"{"keys": {"reroll": "C-c"}}"#), "keys.reroll: C-c is reserved");
    assert_eq!(refusal(r#"{"keys": {"back": []}}"#), "keys.back: needs at least one key");
    assert!(settings::from_json(r#"{"keys": {"reroll": "e", "sell": "d"}}"#).is_ok(), "a swap is no clash");
}

#[test]
fn a_mistake_is_reported_with_its_place() {
    let mistakes = [
        (r#"{"dificulty": "hard"}"#, "difficulty"),
        (r#"{"difficulty": "hardd"}"#, "difficulty: "),
        (r#"{"volume": 101}"#, "volume: "),
        (r#"{"speed": 3}"#, "speed: "),
        (r#"{"clock": 0}"#, "clock: "),
        (r#"{"keys": {"sell": "Entr"}}"#, "keys.sell"),
        (r#"{"version": 99}"#, "newer version"),
        ("{\n\"mouse\": false,,\n}", "line 2"),
        (&"[".repeat(100_000), "recursion limit"),
    ];
    for (json, place) in mistakes {
        assert!(refusal(json).contains(place), "{}", refusal(json));
    }
}

#[test]
fn every_mistake_is_reported_at_once() {
    let file = r#"{"speed": "fast", "mouse": 1, "volume": -1, "name": [], "keys": {"sell": [true], "freeze": "x"}}"#;
    let expected = [
        "speed: expected a number, without quotes",
        "mouse: expected true or false, without quotes",
        "volume: the volume is 0 to 100",
        "name: expected text in quotes",
        "keys.sell: expected a key in quotes",
        r#"keys.freeze: X would mean both "freeze" and "buy_xp""#,
    ];
    assert_eq!(refusal(file), expected.join("\n"));
    with_file(file.as_bytes()).shows(expected[1]).shows(expected[5]);
}

#[test]
fn a_mistaken_newer_or_oversized_file_is_named_and_never_overwritten() {
    let files: [Vec<u8>; 4] =
        [b"{\"volume\": 40,".into(), b"{\"version\": 99}".into(), b"{\"name\": \"\xe9\"}".into(), vec![b' '; 2 << 20]];
    for file in files {
        let mut player = with_file(&file);
        player.shows("The settings have a mistake").shows("settings.json").keys("<Enter> o").shows("Round 1");
        player.restart();
        assert!(fs::read(player.home().join("settings.json")).unwrap() == file);
    }
}

#[test]
fn a_file_that_is_mended_during_play_is_not_reset_by_the_next_change() {
    let mut player = with_file(b"{\"difficulty\": \"hard\",,}");
    fs::write(player.home().join("settings.json"), HAND_WRITTEN).unwrap();
    player.keys("<Enter> o").restart();
    assert_eq!(player.session.settings().difficulty, Difficulty::Hard);
}

#[test]
fn a_change_in_the_game_keeps_the_rest_of_the_file() {
    let mut player = with_file(HAND_WRITTEN.as_bytes());
    player.keys("o").restart();
    let mut expected = settings::from_json(HAND_WRITTEN).unwrap();
    expected.turned = true;
    assert_eq!(Folder::at(player.home().into()).load_settings().unwrap(), expected);
}

#[test]
fn arbitrary_settings_are_refused_or_survive_being_stored() {
    let fields: Vec<&str> =
        "version name difficulty clock theme glyphs board speed mouse volume keys x".split(' ').collect();
    let values =
        r#"null true 0 1 -1 16 0.25 1e400 99999999999 "" "off" "Hard" "字\u0000" "İ" "ß" "f13" "c-" [] [[7]] {} } ""#;
    let values: Vec<&str> = values.split(' ').collect();
    let mut accepted = 0;
    for seed in 0..20_000 {
        let mut dice = dice(seed);
        let mut entry = || match (dice.pick(&fields).unwrap(), dice.pick(&values).unwrap()) {
            ("keys", value) if dice.chance(80) => format!(r#""keys": {{"sell": {value}}}"#),
            (field, value) => format!(r#""{field}": {value}"#),
        };
        let json = format!("{{{}, {}}}", entry(), entry());
        match settings::from_json(&json) {
            Ok(settings) => {
                assert_eq!(settings::from_json(&settings.to_json()), Ok(settings), "{json}");
                accepted += 1;
            }
            // Serde's own messages start with this word, and name Rust's types.
            Err(problems) => assert!(!problems.to_string().contains(": invalid "), "{json}: {problems}"),
        }
    }
    assert!((100..19_000).contains(&accepted), "both outcomes must be tried, but {accepted} parsed");
}

#[test]
fn a_key_that_terminals_cannot_send_is_refused_with_the_reason_and_the_rest_still_counts() {
    for (key, twin) in [("C-h", "Backspace"), ("C-i", "Tab"), ("C-j", "Enter"), ("C-m", "Enter")] {
        let file = format!(r#"{{"difficulty": "hard", "keys": {{"reroll": "{key}", "freeze": "F6"}}}}"#);
        let mut player = with_file(file.as_bytes());
        player.shows(&format!("keys.reroll: {key} cannot be bound")).shows(twin);
        player.keys("<Enter>").shows("D roll").shows("F6 freeze").shows("Space fight");
        assert_eq!(player.session.settings().difficulty, Difficulty::Hard);
    }
}
