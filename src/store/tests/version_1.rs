//! Version 1 of every stored format goes through its chain, and nothing of it is lost.

use std::fs;

use tempfile::TempDir;

use super::{
    assert_holds_all_of, assert_plays_to_a_replay_that_verifies, fixture, fixture_json, fixture_path, open_whole,
};
use crate::lab::learn::Strengths;
use crate::store::chain::Newer;
use crate::store::folder::Folder;
use crate::store::format::{self, Stored};
use crate::store::progress::FirstLeaderboard;
use crate::store::{learned, rule_file, settings};
use crate::table::{ENGINE_REVISION, Replay, Table};

#[test]
fn a_save_opens_whole_plays_to_its_end_and_leaves_a_replay_that_verifies() {
    for (name, people) in [("save.json", 1), ("table.json", 2)] {
        let table: Table = open_whole(&fixture_path(name));
        assert_eq!(table.people().count(), people);
        assert_plays_to_a_replay_that_verifies(table);
    }
}

#[test]
fn a_replay_opens_whole_and_verifies() {
    let replay: Replay = open_whole(&fixture_path("replay.json"));
    assert_eq!((replay.seed, replay.players[replay.seat].name.as_str()), (7, "First"));
    assert!(replay.rounds.iter().all(|round| round.engine_revision == 1));
    assert_eq!(replay.verify(), Ok(()));
}

#[test]
fn learned_strengths_and_a_leaderboard_open_whole() {
    assert_eq!(open_whole::<Strengths>(&fixture_path("strengths.json")).boards, 32);
    open_whole::<FirstLeaderboard>(&fixture_path("leaderboard.json"));
}

#[test]
fn settings_and_a_rule_file_open_whole() {
    let settings = settings::from_json(&fixture("settings.json")).unwrap();
    assert_holds_all_of(&fixture_json("settings.json"), &serde_json::json!(settings));
    assert_holds_all_of(&fixture_json("rules.json"), &rule_file::read(&fixture_path("rules.json")).unwrap().to_value());
}

#[test]
fn a_game_that_spans_two_engine_revisions_keeps_that_of_each_round() {
    let mut save = learned::document(&open_whole::<Table>(&fixture_path("save.json"))).unwrap();
    save["record"]["engine_revision"] = 0.into();
    save["record"]["rounds"][0]["engine_revision"] = 0.into();
    let mut table: Table = format::decode(&save.to_string()).unwrap();
    assert_eq!(table.game().round(), 2);
    table.play_out();
    let revisions: Vec<u32> = table.rounds().iter().map(|round| round.engine_revision).collect();
    assert_eq!(revisions[..4], [0, 0, ENGINE_REVISION, ENGINE_REVISION]);
}

#[test]
fn newer_rules_inside_a_file_make_it_newer_and_not_damaged() {
    fn with_newer_rules<T: Stored>(name: &str) -> String {
        let mut file = fixture_json(name);
        let rules = file.pointer_mut(T::RULES_AT.unwrap()).unwrap();
        *rules = serde_json::json!({ "version": 99, "unheard_of": true });
        assert_eq!(format::decode::<T>(&file.to_string()).err(), Some(Newer(99).into()));
        file.to_string()
    }
    with_newer_rules::<Replay>("replay.json");
    let save = with_newer_rules::<Table>("save.json");
    let home = TempDir::new().unwrap();
    let folder = Folder::at(home.path().into());
    fs::write(folder.path("save.json"), &save).unwrap();
    let found = folder.find_save();
    assert!(found.untouchable && found.notice.unwrap().contains("newer version"));
    assert!(fs::read_to_string(folder.path("save.json")).unwrap() == save);
}

#[test]
fn a_game_that_version_1_filed_is_not_filed_or_archived_again() {
    for was_archived in [true, false] {
        let home = TempDir::new().unwrap();
        let folder = Folder::at(home.path().into());
        let old_file = folder.path("replays/2026-12-25T051659Z-62c6ce5263c569f1.json");
        fs::create_dir(folder.path("replays")).unwrap();
        fs::write(&old_file, fixture("replay.json")).unwrap();
        if was_archived {
            fs::write(folder.archive_path(), fs::read(fixture_path("games.db")).unwrap()).unwrap();
            fs::write(folder.path("replays/2027-a-later-game.json"), "{}").unwrap();
        }
        let replay: Replay = format::decode(&fixture("replay.json")).unwrap();
        assert_eq!(folder.store_replay(&replay).unwrap(), old_file);
        folder.archive(&replay, &old_file).unwrap();
        assert_eq!(folder.history().unwrap().games.len(), 1);
    }
}
