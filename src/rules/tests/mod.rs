//! Tests of the rule file, and the settings that every property test shares.

mod augment_files;
mod descriptions;
mod extremes;
mod fingerprints;
mod inventions;
mod mixes;
mod shapes;
mod shipped;
mod twists;
mod validation;

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub use mixes::{Mix, any_mix};

use crate::rules::{Problems, Rules, Slug, document};

pub fn slug(word: &str) -> Slug {
    word.parse().unwrap()
}

/// What a rule file with this patch makes of `base`.
pub fn patched(base: &Rules, patch: Value) -> Result<Rules, Problems> {
    let mut whole = base.to_value();
    document::merge(&mut whole, patch);
    Rules::from_value(whole)
}

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

/// The JSON pointer of every value within a document, with the key nearest to it.
pub fn pointers(value: &Value) -> Vec<(String, String)> {
    fn walk(value: &Value, pointer: &str, key: &str, found: &mut Vec<(String, String)>) {
        let members = value.as_object().into_iter().flatten().map(|(name, item)| (name.clone(), name.as_str(), item));
        let items = value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (at.to_string(), key, item));
        for (step, key, item) in members.chain(items) {
            let pointer = format!("{pointer}/{step}");
            walk(item, &pointer, key, found);
            found.push((pointer, key.to_owned()));
        }
    }
    let mut found = Vec::new();
    walk(value, "", "", &mut found);
    found
}
