//! A fingerprint follows what decides play, and nothing else.

use serde_json::{Value, json};

use super::{patched, pointers};
use crate::rules::fingerprint::fingerprint;
use crate::rules::shape::Shaped;
use crate::rules::{Checksum, Element, GameMode, Role, RuleSet, Rules, Style};

#[test]
fn every_number_counts_except_the_version_and_those_of_the_bots_and_the_estimate() {
    let rules = Rules::shipped();
    let shape = RuleSet::shape(());
    let whole = rules.to_value();
    for (pointer, _) in pointers(&whole) {
        let Some(number) = whole.pointer(&pointer).and_then(Value::as_i64) else { continue };
        let mut changed = whole.clone();
        *changed.pointer_mut(&pointer).unwrap() = (number + 1).into();
        let is_outside = ["/version", "/bots/", "/estimate/"].iter().any(|start| pointer.starts_with(start));
        assert_eq!(fingerprint(&changed, &shape) == rules.fingerprint(), is_outside, "{pointer}");
    }
}

#[test]
fn names_and_texts_change_only_the_checksum() {
    let renamed = Rules::edited(|set| {
        set.bots.styles[Style::Saver].name = "Scrooge".into();
        set.roles[Role::Tank].body.passives[0].name = "Phalanx".into();
        set.elements[Element::Fire].ability_names[Role::Tank] = "Bonfire".into();
        set.abilities.tank.texts[0] = "Shields.".into();
    });
    assert_eq!(renamed.fingerprint(), Rules::shipped().fingerprint());
    assert_ne!(renamed.checksum(), Rules::shipped().checksum());
}

#[test]
fn a_choice_among_names_counts() {
    let edited = Rules::edited(|set| set.combinations.values_mut().for_each(|rules| rules.elements.reverse()));
    assert_ne!(edited.fingerprint(), Rules::shipped().fingerprint());
}

#[test]
fn classics_fingerprint_is_the_same_without_the_keys_of_augments() {
    let mut older = Rules::shipped().to_value();
    let added = ["mode", "attuning", "augments", "twists", "scarce_tokens", "rare_cards", "bosses", "powers"];
    for (pointer, key) in pointers(&older).into_iter().filter(|(_, key)| added.contains(&key.as_str())) {
        let parent = pointer.rsplit_once('/').unwrap().0;
        older.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(&key);
    }
    assert_ne!(older, Rules::shipped().to_value());
    assert_eq!(fingerprint(&older, &RuleSet::shape(())), Rules::shipped().fingerprint());
    assert_eq!(Rules::from_value(older).unwrap().checksum(), Rules::shipped().checksum());
}

#[test]
fn of_the_augments_rules_every_number_counts_but_advice_and_no_name_or_text_does() {
    let shape = RuleSet::shape(());
    let mut whole = GameMode::Augments.rules().to_value();
    // A few augments stand for all, which would take long.
    let augments = whole["augments"]["list"].as_object_mut().unwrap();
    *augments = augments.clone().into_iter().step_by(8).collect();
    let original = fingerprint(&whole, &shape);
    let parts = ["/augments/", "/twists/", "/attuning/", "/wilds/bosses/", "/shop/rare_cards/"];
    let is_new = |pointer: &str| parts.iter().any(|part| pointer.starts_with(part)) || pointer.contains("/powers/");
    for (pointer, key) in pointers(&whole).into_iter().filter(|(pointer, _)| is_new(pointer)) {
        let (changed, is_outside) = match whole.pointer(&pointer).unwrap() {
            Value::Number(number) => (json!(number.as_i64().unwrap() + 1), pointer.contains("/advice/")),
            Value::String(word) => (json!(format!("{word}s")), ["name", "text", "chosen"].contains(&key.as_str())),
            _ => continue,
        };
        let kept = std::mem::replace(whole.pointer_mut(&pointer).unwrap(), changed);
        assert_eq!(fingerprint(&whole, &shape) == original, is_outside, "{pointer}");
        *whole.pointer_mut(&pointer).unwrap() = kept;
    }
}

#[test]
fn opinions_and_the_twist_in_force_are_outside_it() {
    let rules = GameMode::Augments.rules();
    let opinionated = patched(&rules, json!({ "bots": { "opinions": { "ratings": { "anything": 7 } } } })).unwrap();
    assert_eq!(opinionated.fingerprint(), rules.fingerprint());
    for twist in rules.twists.list.keys().copied().map(Some).chain([None]) {
        assert_eq!(rules.with_twist(twist).fingerprint(), rules.fingerprint(), "{twist:?}");
    }
}

#[test]
fn of_a_twists_patch_only_what_decides_play_counts_in_any_order() {
    let of = |rules: Value| -> Checksum {
        let twist = json!({ "name": "Twist", "text": "Twists.", "rules": rules });
        patched(&Rules::shipped(), json!({ "twists": { "list": { "twist": twist } } })).unwrap().fingerprint()
    };
    let original = of(json!({ "economy": { "income": 9, "win_gold": 2 } }));
    let reworded = json!({
        "forms": { "fire": { "text": "Burns." } },
        "bots": { "life_gold": 1 },
        "economy": { "win_gold": 2, "income": 9 },
    });
    assert_eq!(of(reworded), original);
    assert_ne!(of(json!({ "economy": { "income": 9, "win_gold": 3 } })), original);
    assert_ne!(of(json!({ "economy": { "income": 9, "win_gold": 2 }, "attuning": { "per_round": 0 } })), original);
}
