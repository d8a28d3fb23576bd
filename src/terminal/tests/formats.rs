//! Version 1 of every stored JSON format is read whole: written out again, nothing of it is missing.

use std::path::Path;

use serde_json::Value;

use crate::lab::leaderboard::Leaderboard;
use crate::lab::learn::Strengths;
use crate::table::format::{self, Stored};
use crate::table::{Replay, Table};
use crate::ui::settings::Settings;

fn fixture(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)).unwrap()
}

fn parsed(text: &[u8]) -> Value {
    serde_json::from_slice(text).unwrap()
}

#[track_caller]
fn open_whole<T: Stored>(name: &str) -> T {
    let value: T = format::decode(&fixture(name)).unwrap();
    assert!(
        parsed(&format::encode(&value)) == parsed(fixture(name).as_bytes()),
        "{name} has changed on its way through"
    );
    value
}

#[test]
fn a_save_opens_whole_and_plays_to_its_end() {
    for (name, people) in [("save.json", 1), ("table.json", 2)] {
        let mut lobby: Table = open_whole(name);
        assert_eq!(lobby.people().count(), people);
        lobby.play_out();
        assert_eq!(lobby.game().audit(), Ok(()));
    }
}

#[test]
fn a_replay_opens_whole() {
    let replay: Replay = open_whole("replay.json");
    assert_eq!((replay.seed, replay.players[replay.seat].name.as_str()), (7, "First"));
}

#[test]
fn learned_strengths_and_a_leaderboard_open_whole() {
    assert_eq!(open_whole::<Strengths>("strengths.json").boards, 32);
    assert_eq!(open_whole::<Leaderboard>("leaderboard.json").rankings(None, "2026-12-25").daily.len(), 3);
}

#[test]
fn settings_open_whole() {
    let settings = Settings::from_json(&fixture("settings.json")).unwrap();
    assert_eq!(parsed(settings.to_json().as_bytes()), parsed(fixture("settings.json").as_bytes()));
}
