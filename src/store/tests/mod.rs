//! Tests of the stored formats. `tests/fixtures` has the files of each release, which are never edited.

mod arbitrary_text;
mod archiving;
mod augments;
mod chains;
mod new_rule_key;
mod plan_files;
mod progress;
mod rule_files;
mod saves;
mod settings;
mod version_1;
mod version_2;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::rules::Rules;
use crate::rules::tests::pointers;
use crate::store::format::{self, Stored};
use crate::store::{learned, rule_file};
use crate::table::Table;

/// A file of the first release.
pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

/// Augments, with one entry of each kind added.
pub fn patched_augments() -> Rules {
    rule_file::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/augments.json")).unwrap()
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).unwrap()
}

fn fixture_json(name: &str) -> Value {
    serde_json::from_str(&fixture(name)).unwrap()
}

/// Every value of a stored file is in `now`, at the same place. Only versions may differ.
#[track_caller]
fn assert_holds_all_of(then: &Value, now: &Value) {
    for (pointer, key) in pointers(then) {
        let value = then.pointer(&pointer).unwrap();
        if !value.is_object() && !value.is_array() && key != "version" {
            assert_eq!(now.pointer(&pointer), Some(value), "{pointer}");
        }
    }
}

#[track_caller]
fn open_whole<T: Stored>(path: &Path) -> T {
    let value: T = format::read(path).unwrap();
    let stored = serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap();
    assert_holds_all_of(&stored, &learned::document(&value).unwrap());
    value
}

#[track_caller]
fn assert_plays_to_a_replay_that_verifies(mut table: Table) {
    table.play_out();
    assert_eq!(table.game().audit(), Ok(()));
    let (seat, _) = table.people().next().unwrap();
    assert_eq!(table.replay(seat).verify(), Ok(()));
}
