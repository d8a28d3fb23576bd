//! Tests of the stored formats, most of them on the files of version 1. Those files are never edited.

mod archiving;
mod chains;
mod new_rule_key;
mod plan_files;
mod rule_files;
mod settings;
mod version_1;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).unwrap()
}

fn fixture_json(name: &str) -> Value {
    serde_json::from_str(&fixture(name)).unwrap()
}
