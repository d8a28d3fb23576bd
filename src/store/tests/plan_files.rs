//! A plan file holds what differs from the plain plan, and its mistakes are named.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::rules::plan::{ElementCards, Side};
use crate::rules::tests::{pointers, seeded};
use crate::rules::{Element, document};
use crate::store::plan_file::{from_document, read, write};

fn problems(file: Value) -> String {
    from_document(file).unwrap_err().to_string()
}

#[test]
fn the_example_is_read_with_its_comments_and_is_the_same_once_written_again() {
    let plan = read(&std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/examples/recipe.json")).unwrap();
    assert_eq!((plan.spending.element_cards, plan.formation.side), (ElementCards::Never, Side::Alternating));
    assert_eq!(plan.squad.builds[0].elements, [Element::Wind, Element::Lightning, Element::Earth]);
    assert_eq!(plan.mistakes, from_document(json!({})).unwrap().mistakes);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.json");
    write(&path, &plan).unwrap();
    assert_eq!(read(&path).unwrap(), plan);
}

#[test]
fn every_mistake_is_named_with_its_path() {
    let found = problems(json!({ "spending": { "saving": 10, "element_cards": "nevr" }, "squad": { "core": 5 } }));
    for part in ["spending.saving: ", "\"savings\"", "spending.element_cards: ", "\"never\"", "squad.core: "] {
        assert!(found.contains(part), "no {part} in {found}");
    }
    assert!(problems(json!([])).contains("object"));
}

#[test]
fn an_empty_file_is_not_taken_for_the_plain_plan() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert!(read(file.path()).unwrap_err().to_string().ends_with("is empty"));
}

#[test]
fn a_plan_from_a_newer_version_says_so() {
    assert!(from_document(json!({ "version": 1 })).is_ok());
    assert!(problems(json!({ "version": 2 })).contains("newer version"));
    assert!(problems(json!({ "version": "one" })).starts_with("version: "));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_strange_value_anywhere_is_taken_or_refused_without_a_panic(
        place: prop::sample::Index,
        strange in prop::sample::select(&["null", "-1", "1e99", "0", "\"fire\"", "[]", "[[]]", "{}", "true"][..]),
    ) {
        let mut file = json!(from_document(json!({})).unwrap());
        let (pointer, _) = place.get(&pointers(&file)).clone();
        *file.pointer_mut(&pointer).unwrap() = document::parse(strange).unwrap();
        match from_document(file.clone()) {
            // An empty object changes nothing.
            Ok(plan) => prop_assert!(json!(plan) == file || strange == "{}", "{file}"),
            Err(problems) => prop_assert!(!problems.0[0].path.is_empty(), "{problems}"),
        }
    }
}
