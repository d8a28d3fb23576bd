//! Whatever is in a rule patch or a plan file, it is taken or refused in printable words.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::rules::tests::{pointers, seeded};
use crate::rules::{GameMode, Problems, document};
use crate::store::{plan_file, rule_file};

const PATCH: &str = include_str!("../../../tests/fixtures/augments.json");
const PLAN: &str = include_str!("../../../docs/examples/recipe.json");

fn any_json() -> impl Strategy<Value = Value> {
    let word = prop_oneof![
        select(&["fire", "tank", "d4", "none", "base", "version", "list"][..]).prop_map(String::from),
        "(?s).{0,8}"
    ];
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        (-2..12).prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        word.clone().prop_map(Value::from),
    ];
    leaf.prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            prop::collection::vec((word.clone(), inner), 0..3).prop_map(Value::from_iter),
        ]
    })
}

/// A sound file in which a few characters have given way to others.
fn with_a_slip(text: &'static str) -> impl Strategy<Value = String> {
    let inserted = prop_oneof![r#"[0-9{}\[\]":,/*\\e -]{0,3}"#, "(?s).{0,6}"];
    (any::<Index>(), 0..6_usize, inserted).prop_map(move |(place, removed, inserted)| {
        let start = place.index(text.chars().count());
        text.chars().take(start).chain(inserted.chars()).chain(text.chars().skip(start + removed)).collect()
    })
}

/// The one part of `whole` that holds a place, with `value` in that place.
fn part_with(mut whole: Value, place: Index, value: Value) -> Value {
    let (pointer, _) = place.get(&pointers(&whole)).clone();
    *whole.pointer_mut(&pointer).unwrap() = value;
    let key = pointer.split('/').nth(1).unwrap();
    json!({ key: whole[key] })
}

fn assert_printable(problems: &Problems) {
    assert!(!problems.0.is_empty());
    for problem in problems.0.iter().map(ToString::to_string) {
        assert!(!problem.contains(char::is_control), "{problem:?}");
    }
}

fn check_patch(file: Result<Value, Problems>) {
    match file.and_then(rule_file::from_document) {
        Ok(rules) => assert!(rule_file::from_document(rules.to_value()).is_ok_and(|exported| exported == rules)),
        Err(problems) => assert_printable(&problems),
    }
}

fn check_plan(file: Result<Value, Problems>) {
    match file.and_then(plan_file::from_document) {
        Ok(plan) => assert_eq!(plan_file::from_document(json!(plan)).unwrap(), plan),
        Err(problems) => assert_printable(&problems),
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_patch_with_any_value_in_any_place(place: Index, value in any_json()) {
        let mut patch = part_with(GameMode::Augments.document().clone(), place, value);
        patch["base"] = "augments".into();
        check_patch(Ok(patch));
    }

    #[test]
    fn a_patch_with_a_slip_of_the_hand(text in with_a_slip(PATCH)) {
        check_patch(document::parse(&text));
    }

    #[test]
    fn any_json_as_a_patch(mut file in any_json()) {
        if file.is_object() {
            file["base"] = "classic".into();
        }
        check_patch(Ok(file));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_plan_with_any_value_in_any_place(place: Index, value in any_json()) {
        let plan = plan_file::from_document(document::parse(PLAN).unwrap()).unwrap();
        check_plan(Ok(part_with(json!(plan), place, value)));
    }

    #[test]
    fn any_text_as_a_plan(text in prop_oneof![with_a_slip(PLAN), any_json().prop_map(|json| json.to_string()), "(?s).{0,20}"]) {
        check_plan(document::parse(&text));
    }
}
