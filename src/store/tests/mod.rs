//! Tests of the stored formats, most of them on the files of version 1. Those files are never edited.

mod arbitrary_text;
mod archiving;
mod augments;
mod chains;
mod new_rule_key;
mod plan_files;
mod progress;
mod rule_files;
mod settings;
mod version_1;

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::rules::Rules;
use crate::store::rule_file;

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
