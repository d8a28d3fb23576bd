//! A rehearsal of the next version of the rules: the schema gets a key, and the chain gets its step.

use serde_json::{Value, json};

use super::{fixture, fixture_json};
use crate::rules::fingerprint::fingerprint;
use crate::rules::shape::{RuleKey, Shape, Shaped};
use crate::rules::{Problems, RuleSet, check};
use crate::store::chain::{Chain, Edit, Step};
use crate::store::format::{self, Stored};
use crate::store::{rule_file, versions};
use crate::table::{Replay, Table};

const STEP: Step = &[Edit::Add { path: "economy.loss_gold", json: "0" }];

fn next_chain() -> Chain {
    Chain([versions::RULES.0, &[STEP]].concat().leak())
}

/// The schema with `pub loss_gold: Gold = 0..=9; neutral(0)` at the top of `Economy`, and the next version.
fn next_shape() -> Shape {
    let version = next_chain().current_version() as i64;
    let Shape::Object(mut sections) = RuleSet::shape(()) else { panic!("a rule set is an object") };
    for section in &mut sections {
        match (section.name, &mut section.shape) {
            ("version", shape) => *shape = Shape::Number(version..=version),
            ("economy", Shape::Object(keys)) => keys.insert(0, RuleKey::new("loss_gold", i32::shape(0..=9)).neutral(0)),
            _ => {}
        }
    }
    Shape::Object(sections)
}

fn problems_under_next_schema(rules: &Value) -> String {
    let mut problems = Problems::default();
    check::check(&mut rules.clone(), &next_shape(), &Value::Null, "", &mut problems);
    problems.to_string()
}

/// Opens a file as the next version would. Today's engine then plays it without the key, as a neutral value means.
fn open_in_next_version<T: Stored>(name: &str) -> T {
    let rules_at = T::RULES_AT.unwrap();
    let stored = fixture_json(name);
    assert!(problems_under_next_schema(stored.pointer(rules_at).unwrap()).contains("loss_gold: this key is missing"));

    let mut upgraded = format::upgrade::<T>(&fixture(name), next_chain()).unwrap();
    let rules = upgraded.pointer_mut(rules_at).unwrap();
    assert_eq!(problems_under_next_schema(rules), "");
    assert_eq!(rules["economy"].as_object_mut().unwrap().shift_remove("loss_gold"), Some(json!(0)));
    rules["version"] = versions::RULES.current_version().into();
    format::decode(&upgraded.to_string()).unwrap()
}

#[test]
fn old_saves_still_play_to_their_end_and_an_old_replay_still_verifies() {
    for name in ["save.json", "table.json"] {
        let mut table: Table = open_in_next_version(name);
        table.play_out();
        assert_eq!(table.game().audit(), Ok(()));
    }
    assert_eq!(open_in_next_version::<Replay>("replay.json").verify(), Ok(()));
}

#[test]
fn an_old_rule_file_keeps_both_its_fingerprints_until_the_new_key_is_used() {
    let today = rule_file::from_document(fixture_json("rules.json")).unwrap().fingerprint();
    let archived = fixture_json("strengths.json")["fingerprint"].take();
    let mut rules = fixture_json("rules.json");
    next_chain().upgrade(&mut rules).unwrap();
    assert_eq!(problems_under_next_schema(&rules), "");
    assert_eq!(fingerprint(&rules, &next_shape()), today);
    assert_eq!(json!(rule_file::version_1_fingerprint(&rules, next_chain(), &next_shape())), archived);

    rules["economy"]["loss_gold"] = 1.into();
    assert_ne!(fingerprint(&rules, &next_shape()), today);
    assert_eq!(rule_file::version_1_fingerprint(&rules, next_chain(), &next_shape()), None);
}
