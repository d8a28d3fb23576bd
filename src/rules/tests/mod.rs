//! Tests of the rule file, and the settings that every property test shares.

mod descriptions;
mod extremes;
mod fingerprints;
mod shapes;
mod validation;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run, and no files left behind.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 200, ..Config::default() }
}

/// The JSON pointer of every value within a document, with the key nearest to it.
pub fn pointers(value: &serde_json::Value) -> Vec<(String, String)> {
    fn walk(value: &serde_json::Value, pointer: &str, key: &str, found: &mut Vec<(String, String)>) {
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
