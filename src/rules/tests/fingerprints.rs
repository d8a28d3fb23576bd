//! A fingerprint follows what decides play, and nothing else.

use serde_json::Value;

use super::pointers;
use crate::rules::fingerprint::fingerprint;
use crate::rules::shape::Shaped;
use crate::rules::{Element, Role, RuleSet, Rules, Style};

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
