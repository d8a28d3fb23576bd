//! Rule files as patches, and the fingerprints that archives hold.

use serde_json::{Value, json};

use super::fixture_json;
use crate::rules::{Checksum, Rules};
use crate::store::rule_file::{archived_fingerprints, from_document};

fn refusal(file: Value) -> Vec<String> {
    from_document(file).unwrap_err().0.iter().map(ToString::to_string).collect()
}

#[test]
fn a_patch_merges_objects_and_replaces_lists() {
    let patch = json!({ "base": "Classic", "economy": { "income": 61, "streak_gold": [9] } });
    let expected = Rules::edited(|set| {
        set.economy.income = 61;
        set.economy.streak_gold = vec![9];
    });
    assert_eq!(from_document(patch).unwrap(), expected);
    assert_eq!(from_document(json!({ "base": "classic", "version": 1 })).unwrap(), *Rules::shipped());
}

#[test]
fn every_problem_of_a_patch_is_named_with_its_path() {
    let patch = json!({ "base": "clasic", "economy": { "incme": 6, "win_gold": null }, "shop": [] });
    let expected = [
        r#"base: unknown mode "clasic"; did you mean "classic"?"#,
        r#"economy.incme: unknown key "incme"; did you mean "income"?"#,
        "economy.win_gold: expected a number, without quotes",
        "shop: expected an object in { }",
    ];
    assert_eq!(refusal(patch), expected);
    assert_eq!(refusal(json!({ "base": 1 })), ["base: expected the name of a mode in quotes"]);
    assert!(refusal(json!({ "economy": { "income": 6 } }))[0].ends_with(r#"needs "base": "classic""#));
    assert_eq!(refusal(json!([])), ["expected an object in { }"]);
}

#[test]
fn a_newer_file_or_patch_says_so_and_nothing_else() {
    for file in [json!({ "version": 99, "unheard_of": 1 }), json!({ "version": 99, "base": "unheard_of" })] {
        let [problem] = refusal(file).try_into().unwrap();
        assert!(problem.contains("newer version of Elements"), "{problem}");
    }
}

/// Archives hold these fingerprints. If this fails, a step's value is not its key's neutral value, or the keys of
/// version 1 have changed their order in the schema.
#[test]
fn the_fingerprints_of_a_version_1_rule_file_never_change() {
    let rules = from_document(fixture_json("rules.json")).unwrap();
    let exported_again = from_document(rules.to_value()).unwrap();
    for rules in [rules, exported_again] {
        assert_eq!(archived_fingerprints(&rules), [Checksum(0xe6c5_6fc2_a89f_8074), Checksum(0x4b76_1365_31f6_9907)]);
    }
}

#[test]
fn games_under_the_first_shipped_rules_count_whatever_the_bots_are_called() {
    // Apart from one text, this is all that the fixture changes in those rules.
    let mut file = fixture_json("rules.json");
    file["game"]["starting_life"] = 100.into();
    file["bots"]["styles"]["saver"]["name"] = "Scrooge".into();
    assert!(archived_fingerprints(&from_document(file).unwrap()).contains(&Checksum(0x002c_d5a3_7313_3e80)));
}
