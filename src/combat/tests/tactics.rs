//! Whom units target and how they walk.

use super::stage::{Stage, hex, plain};
use crate::combat::TargetReason;

#[test]
fn a_unit_walks_one_hex_a_step_and_attacks_on_arrival() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 wolf; b: e1 wolf", &["a1"]);
    stage.play(31);
    assert_eq!((stage.ticks_of("a1 steps"), stage.ticks_of("a1 rolls")), (vec![1, 11, 21], vec![31]));
}

/// Stored rule sets with slower steps have always played so.
#[test]
fn no_step_takes_longer_than_63_ticks() {
    let rules = plain(|set| set.combat.step_ms = 10_000);
    let mut stage = Stage::new(&rules, "a: a1 wolf; b: e1 wolf", &["a1"]);
    stage.play(200);
    assert_eq!(stage.ticks_of("a1 steps"), [1, 64, 127]);
}

#[test]
fn a_unit_targets_the_enemy_nearest_by_walking() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: c1 wolf, b1 boar, a2 boar; b: a1 wolf, g1 wolf", &["c1"]);
    let aim = stage.fight.aim(stage.id("c1")).unwrap();
    assert_eq!((aim.target, aim.reason, aim.path.len()), (stage.id("g1"), TargetReason::ShortestWalk, 3));
    stage.play(31);
    assert_eq!(stage.ticks_of("c1 rolls attack at g1"), [31]);
}

#[test]
fn a_unit_walks_around_obstacles() {
    let rules = plain(|_| {});
    let events = Stage::new(&rules, "a: a1 wolf, b1 boar; b: c1 wolf", &["a1"]).play(21);
    assert_eq!(events[..3], ["a1 steps to a2", "a1 steps to b2", "a1 rolls attack at c1"]);
}

#[test]
fn a_unit_keeps_its_target_while_it_is_in_range() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 archer ice; b: d1 boar, a6 wolf", &["a1", "a6"]);
    stage.play(81);
    assert_eq!(stage.unit("a6").hex.distance(hex("a1")), 1);
    assert_eq!(stage.ticks_of("a1 rolls attack at d1"), [1, 21, 41, 61, 81]);
}

#[test]
fn an_archer_shoots_at_long_range_and_steps_closer_between_shots() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 archer ice; b: f1 wolf", &["a1"]);
    stage.play(61);
    assert_eq!((stage.ticks_of("a1 rolls"), stage.ticks_of("a1 steps")), (vec![1, 21, 41, 61], vec![11, 31]));
    let long: Vec<bool> = stage.attacks().iter().map(|(terms, _)| terms.situation.long_range).collect();
    assert_eq!(long, [true, true, false, false]);
}

#[test]
fn a_blocked_unit_sets_off_when_the_way_opens() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 wolf, b1 boar, a2 boar; b: g8 wolf", &["a1", "b1"]);
    stage.unit("b1").stunned_until = 30;
    stage.play(35);
    assert_eq!((stage.ticks_of("a1 is blocked"), stage.ticks_of("a1 steps to b1")), (vec![1], vec![31]));
}

#[test]
fn a_unit_that_has_just_turned_back_does_so_again_only_if_it_must() {
    let rules = plain(|_| {});
    let first_step = |wall: &str, turned_back: bool| {
        let mut stage = Stage::new(&rules, &format!("a: a1 wolf{wall}; b: c1 wolf"), &["a1"]);
        stage.unit("a1").came_from = Some(hex("b1"));
        stage.unit("a1").turned_back = turned_back;
        stage.play(1).remove(0)
    };
    assert_eq!([first_step("", false), first_step("", true)], ["a1 steps to b1", "a1 steps to a2"]);
    assert_eq!(first_step(", a2 boar", true), "a1 steps to b1");
}
