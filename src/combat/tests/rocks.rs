//! Rocks block steps and leaps on both halves, and do not block shots.

use serde_json::{Value, json};

use super::stage::{Stage, gifted, hex};
use crate::combat::{Event, HexSet};
use crate::rules::Rules;
use crate::rules::tests::patched;

/// Plain rules with the twist `rocky`, and a gift of leaping.
fn rocky(rocks: Value) -> Rules {
    let twist = json!({ "name": "Rocky", "text": "Rocks.", "rocks": rocks });
    patched(&gifted(json!([{ "kind": "leap" }]), |_| {}), json!({ "twists": { "list": { "rocky": twist } } })).unwrap()
}

fn wall() -> Rules {
    rocky(json!(["a4", "b4", "c4", "d4", "e4", "f4", "g4"]))
}

#[test]
fn a_unit_walks_round_the_rocks_of_both_halves() {
    let rules = rocky(json!(["c4", "d4"]));
    let mut stage = Stage::new(&rules, "twist: rocky; a: d3 boar; b: d7 wolf", &["d3"]);
    let rocks: HexSet = ["c4", "d4", "d5", "e5"].map(hex).into_iter().collect();
    assert_eq!(stage.fight.rules().rocks(), rocks);
    stage.next_hit();
    assert!(!stage.events.iter().any(|timed| matches!(timed.event, Event::Step { to, .. } if rocks.contains(to))));
    // Without the rocks it would take three.
    assert_eq!(stage.ticks_of("d3 steps").len(), 4);
}

#[test]
fn a_wall_stops_a_tank_but_not_a_shot() {
    let rules = wall();
    let mut stage = Stage::new(&rules, "twist: rocky; a: c3 tank fire, d3 archer fire; b: d6 wolf", &["c3", "d3"]);
    stage.play(21);
    assert_eq!((stage.ticks_of("c3"), stage.ticks_of("c3 is blocked")), (vec![1], vec![1]));
    assert_eq!(stage.ticks_of("d3 rolls attack at d6"), [1, 21]);
}

#[test]
fn a_blocked_unit_leaps_over_a_wall_and_fights_on() {
    let rules = wall();
    let mut stage = Stage::with_gift(&rules, "twist: rocky; a: d3 boar; b: d6 wolf", &["d3"]);
    stage.play(21);
    assert_eq!((stage.ticks_of("d3 steps"), stage.ticks_of("d3 rolls")), (vec![20], vec![21]));
}

#[test]
fn a_leap_does_not_land_on_a_rock() {
    let rules = rocky(json!(["f1"]));
    let mut stage = Stage::with_gift(&rules, "twist: rocky; a: d4 boar; b: a8 wolf", &[]);
    stage.play(20);
    assert_eq!(stage.unit("d4").hex, hex("b7"));
}
