//! What the second release stores opens whole. Its files are from games of Augments on a server.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use rusqlite::types::Value as Cell;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{assert_holds_all_of, assert_plays_to_a_replay_that_verifies, open_whole};
use crate::lab::learn::Strengths;
use crate::lab::progress::FirstAttempt;
use crate::lab::progress::tests::day;
use crate::rules::{GameMode, document};
use crate::store::archive::Archive;
use crate::store::progress::ProgressFile;
use crate::store::{plan_file, rule_file, settings};
use crate::table::{Replay, Table};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2").join(name)
}

fn text(name: &str) -> String {
    fs::read_to_string(path(name)).unwrap()
}

fn stored_json(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

/// Opening a database may upgrade it, so tests open a copy.
fn folder_with(name: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::copy(path(name), folder.path().join(name)).unwrap();
    folder
}

fn rows(database: &Path, query: &str) -> Vec<Vec<Cell>> {
    let connection = Connection::open(database).unwrap();
    let mut statement = connection.prepare(query).unwrap();
    let columns = statement.column_count();
    let rows = statement.query_map([], |row| (0..columns).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// Each table of a fixture has rows, and the opened copy in `folder` has them all, in the same columns.
fn assert_keeps_every_row(name: &str, folder: &TempDir) {
    let untouched = folder_with(name);
    let [then, now] = [untouched.path(), folder.path()].map(|folder| folder.join(name));
    let queries = "SELECT 'SELECT ' || group_concat(columns.name) || ' FROM ' || tables.name
        FROM sqlite_master tables, pragma_table_info(tables.name) columns WHERE tables.type = 'table' GROUP BY tables.name";
    for query in rows(&then, queries).concat() {
        let Cell::Text(query) = query else { panic!("{query:?}") };
        assert!(!rows(&then, &query).is_empty(), "{query}");
        assert_eq!(rows(&now, &query), rows(&then, &query), "{query}");
    }
}

#[test]
fn a_ranked_save_at_an_offer_and_a_shared_game_open_whole_and_play_to_their_ends() {
    for (name, people, rank) in [("save.json", 1, Some(1)), ("table.json", 3, None)] {
        let table: Table = open_whole(&path(name));
        assert_eq!((table.people().count(), table.options().rank), (people, rank));
        assert_plays_to_a_replay_that_verifies(table);
    }
}

#[test]
fn a_replay_opens_whole_and_verifies() {
    let replay: Replay = open_whole(&path("replay.json"));
    assert_eq!((replay.rules.mode, replay.players[replay.seat].name.as_str()), (GameMode::Augments, "ann"));
    assert_eq!(replay.verify(), Ok(()));
}

#[test]
fn settings_a_plan_and_learned_strengths_open_whole() {
    assert_holds_all_of(&stored_json("settings.json"), &json!(settings::from_json(&text("settings.json")).unwrap()));
    assert_holds_all_of(&stored_json("plan.json"), &json!(plan_file::read(&path("plan.json")).unwrap()));
    assert!(open_whole::<Strengths>(&path("strengths.json")).opinions.is_some());
}

#[test]
fn a_rule_file_and_a_patch_open_whole_and_the_fingerprint_never_changes() {
    let rules = rule_file::read(&path("rules.json")).unwrap();
    assert_holds_all_of(&stored_json("rules.json"), &rules.to_value());
    assert_eq!(rules.fingerprint().to_string(), "c95507eea5277f23");

    let mut patch = document::parse(&text("patch.json")).unwrap();
    patch.as_object_mut().unwrap().remove("base");
    assert_holds_all_of(&patch, &rule_file::read(&path("patch.json")).unwrap().to_value());
}

#[test]
fn an_archive_opens_whole() {
    let folder = folder_with("games.db");
    let database = folder.path().join("games.db");
    Archive::create(&database).unwrap();
    assert_keeps_every_row("games.db", &folder);
    let newest = &Archive::history(&database).unwrap().games[0];
    assert_eq!(json!([newest.twist, newest.augments]), json!(["travellers", ["ambush", "mortgage"]]));
}

#[test]
fn a_progress_database_opens_whole() {
    let folder = folder_with("progress.db");
    let file = ProgressFile::of_server(folder.path());
    let profile_of = |name: &str| file.profile_named(&name.to_owned().into()).unwrap().unwrap();
    let progress = file.load(&profile_of("ann")).unwrap();
    assert_keeps_every_row("progress.db", &folder);

    assert_eq!(progress.ratings[GameMode::Augments].rounded(), 647);
    assert_eq!([progress.results.len(), progress.solved.len(), progress.own_puzzles.len()], [2, 1, 1]);
    let daily = progress.dailies[&(day("2026-12-29"), GameMode::Augments)];
    assert_eq!(daily.first, FirstAttempt::Finished { placement: 8, rounds: 10, life: -12 });
    assert_eq!(Vec::from_iter(file.links().unwrap().into_values()), [profile_of("bo")]);
    assert_eq!(Vec::from_iter(file.bans().unwrap()), [profile_of("cy")]);
}
