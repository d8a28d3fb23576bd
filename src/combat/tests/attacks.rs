//! The attack roll, long range, crits and both counter systems.

use super::stage::{Stage, plain};
use crate::combat::{AttackTerms, RollMode};
use crate::rules::{Element, Named, Points, Role, RuleSet, Rules};

fn restore_counters(set: &mut RuleSet) {
    let shipped = &Rules::shipped().combat;
    set.combat.element_counter_share = shipped.element_counter_share;
    set.combat.role_counter_share = shipped.role_counter_share;
}

fn blows(rules: &Rules, attacker: &str, target: &str) -> Vec<Points> {
    Stage::new(rules, &format!("a: d4 {attacker}; b: d5 {target}"), &["d4"]).blows(61)
}

#[test]
fn hit_chance_is_21_less_the_gap_over_20_clamped_to_5_and_95_percent() {
    let base = Stage::new(&plain(|_| {}), "a: d4 wolf; b: d5 wolf", &["d4"]).first_terms();
    for (armour_class, attack_bonus) in (0..=40).flat_map(|armour| (-20..=20).map(move |bonus| (armour, bonus))) {
        let terms = AttackTerms { armour_class, attack_bonus, ..base };
        let faces = (1..=20).filter(|&face| terms.hits(face)).count() as i32;
        assert_eq!(faces, (21 - (armour_class - attack_bonus)).clamp(1, 19));
        assert!(terms.hits(20) && !terms.hits(1));
    }
}

#[test]
fn the_dice_hit_as_often_as_the_terms_say() {
    const ATTACKS: f64 = 3000.0;
    let rules = plain(|set| {
        set.roles[Role::Archer].body.attack_ms = 100;
        for body in set.wilds.creatures.values_mut() {
            body.armour_class = 11;
        }
    });
    for (stunned_until, veiled_until, chance) in [(0, 0, 0.5), (9999, 0, 0.75), (0, 9999, 0.25), (9999, 9999, 0.5)] {
        let mut stage = Stage::new(&rules, "a: d4 archer fire; b: d5 wolf", &["d4"]);
        stage.unit("d5").stunned_until = stunned_until;
        stage.unit("d5").veiled_until = veiled_until;
        stage.fortify("d5").play(6000);
        assert_eq!(stage.attacks().len() as f64, ATTACKS);
        let share = stage.ticks_of("d4 deals").len() as f64 / ATTACKS;
        assert!((share - chance).abs() < 4.0 * (0.25 / ATTACKS).sqrt(), "{share} instead of {chance}");
    }
}

#[test]
fn damage_is_the_dice_plus_the_flat_part() {
    let rules = plain(|set| {
        let body = &mut set.roles[Role::Tank].body;
        body.dice_count = 2;
        body.dice_sides = 3;
        body.flat_damage = 10;
    });
    let mut stage = Stage::new(&rules, "a: d4 tank fire; b: d5 wolf", &["d4"]);
    assert_eq!(stage.fortify("d5").blows(4000), [12, 13, 14, 15, 16]);
}

#[test]
fn a_hit_on_the_top_faces_crits() {
    let rules = plain(|set| {
        set.combat.crit_faces = 3;
        set.combat.crit_scale = 150;
    });
    let mut stage = Stage::new(&rules, "a: d4 wolf; b: d5 wolf", &["d4"]);
    assert_eq!(stage.fortify("d5").blows(4000), [100, 150]);
    let top_faces = stage.attacks().iter().filter(|(_, roll)| roll.face >= 18).count();
    assert_eq!(stage.ticks_of("d4 deals d5 150").len(), top_faces);
}

#[test]
fn long_range_gives_disadvantage() {
    let rules = plain(|_| {});
    let mode = |at: &str| Stage::new(&rules, &format!("a: a1 archer ice; b: {at} wolf"), &["a1"]).first_terms().mode();
    assert_eq!(["d1", "e1", "f1"].map(mode), [RollMode::Normal, RollMode::Disadvantage, RollMode::Disadvantage]);
}

#[test]
fn stars_scale_life_and_damage() {
    let rules = plain(|_| {});
    for (elements, scale) in [("ice", 1), ("ice+fire", 2), ("ice+fire+wind", 3)] {
        let mut stage = Stage::new(&rules, &format!("a: d4 tank {elements}; b: d5 wolf"), &["d4"]);
        assert_eq!((stage.unit("d4").life, stage.blows(61)), (1000 * scale, vec![100 * scale]));
    }
}

#[test]
fn elements_deal_20_percent_more_along_the_ring_and_20_less_against_it() {
    use Element::{Earth, Fire, Ice, Lightning, Water, Wind};
    let rules = plain(restore_counters);
    let ring = [Water, Fire, Ice, Wind, Earth, Lightning];
    for (index, attacker) in ring.iter().enumerate() {
        for (steps, expected) in [100, 120, 100, 100, 100, 80].into_iter().enumerate() {
            let target = ring[(index + steps) % ring.len()];
            let dealt = blows(&rules, &format!("tank {attacker}"), &format!("tank {target}"));
            assert_eq!(dealt, [expected], "{attacker} on {target}");
        }
    }
}

#[test]
fn only_the_main_element_counters() {
    let rules = plain(restore_counters);
    assert_eq!(blows(&rules, "tank water", "tank earth+fire"), [100]);
    assert_eq!(blows(&rules, "tank earth+water", "tank fire"), [200]);
}

#[test]
fn roles_deal_15_percent_more_along_the_ring_and_15_less_against_it() {
    let rules = plain(restore_counters);
    for (winner, loser) in [(Role::Tank, Role::Archer), (Role::Archer, Role::Healer), (Role::Healer, Role::Tank)] {
        let winner = format!("{} ice", winner.name());
        let loser = format!("{} ice", loser.name());
        assert_eq!([blows(&rules, &winner, &loser), blows(&rules, &loser, &winner)], [[115], [85]]);
    }
}

#[test]
fn counters_multiply_apply_to_abilities_and_spare_the_wilds() {
    let rules = plain(restore_counters);
    assert_eq!(blows(&rules, "tank water", "archer fire"), [138]);
    assert_eq!(blows(&rules, "archer fire", "tank water"), [68]);
    assert_eq!([blows(&rules, "tank water", "wolf"), blows(&rules, "wolf", "archer fire")], [[100], [100]]);
    let events = Stage::new(&rules, "a: d4 tank water; b: d5 archer fire", &["d4"]).charge("d4").play(1);
    assert_eq!(events.last().unwrap(), "d4 deals d5 69 by ability");
}
