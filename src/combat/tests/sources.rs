//! How effects are shown: in events, beside a unit, and on the board of a player who is choosing.

use serde_json::{Value, json};

use super::stage::{Stage, gifted, hex, setup};
use crate::combat::{Event, Hex, helped_by};
use crate::rules::Fighter;
use crate::rules::effects::Mechanism;
use crate::rules::tests::slug;

#[test]
fn a_source_is_named_once_for_each_unit_and_is_first_once_for_each_side() {
    let rules = gifted(json!([{ "kind": "life", "amount": 10 }, { "kind": "damage", "amount": 10 }]), |_| {});
    let mut stage = Stage::with_gift(&rules, "a: d4 boar, c4 boar; b: d5 wolf; augments b: gift", &["d4", "c4", "d5"]);
    stage.play(100);
    assert_eq!(["d4", "c4", "d5"].map(|name| stage.ticks_of(&format!("{name} uses Gift"))), [[1], [1], [1]]);
    let firsts = stage.events.iter().filter(|timed| matches!(timed.event, Event::SourceActs { is_first: true, .. }));
    assert_eq!(firsts.count(), 2);
}

#[test]
fn a_source_is_not_named_before_it_acts() {
    let rules = gifted(json!([{ "kind": "damage", "amount": 10, "when": { "seconds": [2, 1000] } }]), |_| {});
    let mut stage = Stage::with_gift(&rules, "a: d4 boar; b: d5 wolf", &["d4"]);
    stage.play(100);
    assert_eq!(stage.ticks_of("d4 uses Gift"), [41]);
}

#[test]
fn an_effect_that_asks_about_another_unit_acts_only_with_one() {
    let rules = gifted(json!([{ "kind": "damage", "amount": 10, "when": { "other_life_share": [0, 50] } }]), |_| {});
    let mut stage = Stage::with_gift(&rules, "a: d4 boar; b: d5 wolf, d6 wolf", &[]);
    stage.hurt("d5", 500);
    let acts = |other: Option<&str>| stage.fight.sources_on(stage.id("d4"), other.map(|name| stage.id(name)))[0].1;
    assert_eq!([Some("d5"), Some("d6"), None].map(acts), [true, false, false]);
    let unit = &stage.fight[stage.id("d4")];
    assert_eq!([Mechanism::Damage, Mechanism::DamageTaken].map(|kind| stage.fight.total_now(unit, kind)), [0, 0]);
}

/// Whom an effect of so much damage on these terms would help.
fn helped(amount: i32, mut terms: Value, squad: &str) -> Vec<Hex> {
    terms["kind"] = json!("damage");
    terms["amount"] = json!(amount);
    let units = setup(&format!("a: {squad}; b: nobody")).units;
    let board: Vec<(Hex, Fighter)> = units.iter().map(|unit| (unit.hex, unit.fighter)).collect();
    helped_by(&gifted(json!([terms]), |_| {}), slug("gift"), &board).iter().collect()
}

#[test]
fn an_augment_helps_those_who_meet_its_terms_as_they_stand() {
    let squad = "a1 archer water, c4 tank water, d4 tank wind";
    assert_eq!(helped(10, json!({ "roles": ["archer"] }), squad), [hex("a1")]);
    assert_eq!(helped(10, json!({ "when": { "adjacent_allies": [0, 0] } }), squad), [hex("a1")]);
    assert_eq!(helped(10, json!({ "per": "adjacent_allies" }), squad), ["c4", "d4"].map(hex));
    assert_eq!(helped(10, json!({ "per": "fallen_allies" }), squad).len(), 3);
    assert_eq!(helped(10, json!({ "per": "healers" }), squad), []);
    assert_eq!(helped(-10, json!({}), squad), []);
}

#[test]
fn an_augment_helps_nobody_if_the_squad_cannot_bring_its_condition_about() {
    let helps = |count: &str, main: &str| !helped(10, json!({ "per": count }), &format!("d4 tank {main}")).is_empty();
    assert_eq!(["fire", "ice", "earth"].map(|main| helps("other_burning", main)), [true, false, false]);
    assert_eq!(["fire", "ice", "earth"].map(|main| helps("other_hindered", main)), [false, true, true]);
    // In plain rules no element beats another.
    assert!(!helps("other_counters", "fire"));
}
