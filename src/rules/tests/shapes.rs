//! Every kind of key that `sections!` can declare, in a file that is a patch over defaults.

use serde_json::{Value, json};

use crate::rules::fingerprint::fingerprint;
use crate::rules::shape::{List, Shaped, sections};
use crate::rules::{Element, Problems, check, document};

sections! {
    pub struct Example {
        pub greedy: bool; neutral(false),
        pub likes: Vec<Element> = List { length: 1.., each: () },
        pub later: Later,
    }

    pub struct Later {
        pub steps: Vec<u8> = List { length: 0.., each: 1..=9 }; neutral([1]),
    }
}

fn defaults() -> Value {
    json!({ "greedy": false, "likes": ["fire"], "later": { "steps": [1] } })
}

fn read(patch: Value) -> Result<Example, Problems> {
    let mut whole = defaults();
    document::merge(&mut whole, patch);
    check::read(whole, &defaults(), |_, _| {})
}

#[test]
fn booleans_names_and_lists_of_any_length_are_read() {
    let example = read(json!({ "greedy": true, "likes": vec!["Ice"; 500] })).unwrap();
    assert_eq!(example, Example { greedy: true, likes: vec![Element::Ice; 500], later: Later { steps: vec![1] } });
}

#[test]
fn each_has_its_own_message() {
    let problems = read(json!({ "greedy": 1, "likes": [], "later": { "steps": [1, 10], "stpes": [] } })).unwrap_err();
    let expected = [
        "greedy: expected true or false, without quotes",
        "likes: this list has 0 entries; it needs at least 1",
        "later.stpes: unknown key \"stpes\"; did you mean \"steps\"?",
        "later.steps[1]: 10 is not a whole number from 1 to 9",
    ];
    assert_eq!(problems.to_string(), expected.join("\n"));
}

#[test]
fn neutral_values_and_sections_of_nothing_else_are_outside_the_fingerprint() {
    let shape = Example::shape(());
    let of = |patch: Value| fingerprint(&json!(read(patch).unwrap()), &shape);
    assert_eq!(of(json!({})), crate::rules::Checksum::of(br#"{"likes":["fire"]}"#));
    assert_ne!(of(json!({ "greedy": true })), of(json!({})));
    assert_ne!(of(json!({ "later": { "steps": [] } })), of(json!({})));
}
