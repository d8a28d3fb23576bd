//! Each combination, seen to act with two avatars of both its elements and not with fewer.

use super::stage::{Stage, plain};
use crate::combat::{Cause, Event, RollMode, TimedEvent, Traits};
use crate::rules::{Avatar, Combination, Element, Role, RuleSet, Rules};

fn combining() -> Rules {
    combining_with(|_| {})
}

fn combining_with(edit: impl FnOnce(&mut RuleSet)) -> Rules {
    plain(|set| {
        set.combat.combination_avatars = Rules::shipped().combat.combination_avatars;
        set.combat.crit_faces = 9;
        set.forms.fire.radius = 0;
        set.forms.water.radius = 0;
        for combination in set.combinations.values_mut() {
            combination.amount = 7;
            combination.duration_ms = 1500;
            combination.burn_damage = 0;
            combination.least_face = 0;
        }
        edit(set);
    })
}

/// An archer of the `main` element on d4, in a squad with two of that element and `partners` of the other.
fn stage<'r>(rules: &'r Rules, [main, other]: [&str; 2], partners: usize, enemies: &str) -> Stage<'r> {
    let partners: String = ('b'..).take(partners).map(|file| format!(", {file}1 tank {other}")).collect();
    Stage::new(rules, &format!("a: d4 archer {main}, a1 tank {main}{partners}; b: {enemies}"), &["d4"])
}

#[test]
fn a_combination_needs_two_avatars_of_both_its_elements() {
    use Element::{Earth, Fire, Ice, Lightning, Water, Wind};
    let rules = Rules::shipped();
    for (combination, first, second) in [
        (Combination::Firestorm, Fire, Wind),
        (Combination::Frost, Water, Ice),
        (Combination::MagnetStorm, Lightning, Earth),
        (Combination::Magma, Fire, Earth),
        (Combination::StormFront, Wind, Lightning),
        (Combination::Steam, Fire, Water),
    ] {
        let active = |mains: &[Element]| -> Vec<Combination> {
            Traits::of(mains.iter().map(|&main| Avatar::new(Role::Tank, main))).combinations(&rules).collect()
        };
        assert_eq!(active(&[first, first, second, second]), [combination]);
        assert_eq!([active(&[first, first, second]), active(&[first, second, second])], [[], []]);
    }
}

#[test]
fn firestorm_spreads_a_burn_to_a_neighbour() {
    let rules = combining();
    let first_pulse = |partners: usize| {
        let mut stage = stage(&rules, ["fire", "wind"], partners, "d5 wolf, d6 wolf, g8 wolf");
        stage.charge("d4").play(19);
        stage.play(20)
    };
    assert_eq!(first_pulse(2), ["d4 deals d5 10 by burn", "d4 invokes firestorm", "d4 leaves d6 burning 41"]);
    assert_eq!(first_pulse(1), ["d4 deals d5 10 by burn"]);
}

#[test]
fn frost_stuns_a_slowed_enemy_that_an_ability_hits() {
    let rules = combining();
    let after_the_shot = |partners: usize, slowed_until: u32| {
        let mut stage = stage(&rules, ["water", "ice"], partners, "d5 wolf");
        stage.unit("d5").slowed_until = slowed_until;
        stage.charge("d4").play(1).split_off(2)
    };
    assert_eq!(after_the_shot(2, 100), ["d4 invokes frost", "d4 leaves d5 stunned 30"]);
    assert!(after_the_shot(2, 0).is_empty() && after_the_shot(1, 100).is_empty());
}

#[test]
fn magnet_storm_shocks_adjacent_enemies_when_a_shield_breaks() {
    let rules = combining();
    let after_the_shot = |second_earth: &str, shield: i32| {
        let squad = format!("d5 tank lightning, a8 tank lightning, b8 tank earth, c8 {second_earth}");
        let mut stage = Stage::new(&rules, &format!("a: d4 archer water, d6 wolf, d7 wolf; b: {squad}"), &["d4"]);
        stage.unit("d5").shield = shield;
        stage.charge("d4").play(1).split_off(2)
    };
    let shocks = ["d5 invokes magnet_storm", "d5 deals d6 7 by shock", "d5 deals d4 7 by shock"];
    assert_eq!(after_the_shot("tank earth", 150), shocks);
    for (second_earth, shield) in [("tank earth", 151), ("tank earth", 0), ("wolf", 150)] {
        assert!(after_the_shot(second_earth, shield).is_empty());
    }
}

#[test]
fn magma_lowers_the_armour_of_enemies_while_they_burn() {
    let rules = combining();
    let armour = |partners: usize| -> Vec<i32> {
        let mut stage = stage(&rules, ["fire", "earth"], partners, "d5 wolf");
        stage.charge("d4").play(61);
        stage.attacks().iter().map(|(terms, _)| terms.armour_class).collect()
    };
    assert_eq!([armour(2), armour(1)], [[-7, -7, 0], [0, 0, 0]]);
}

#[test]
fn storm_front_follows_each_crit_with_one_extra_attack() {
    let rules = combining();
    for partners in [2, 1] {
        let mut stage = stage(&rules, ["wind", "lightning"], partners, "d5 wolf");
        stage.fortify("d5").play(600);
        let crits = stage.ticks_of("d4 deals d5 200 by attack");
        assert!(!crits.is_empty());
        assert_eq!(stage.ticks_of("d4 rolls extra_attack at d5"), if partners == 2 { crits } else { Vec::new() });
    }
}

#[test]
fn storm_front_waits_for_its_least_face() {
    let rules = combining_with(|set| set.combinations[Combination::StormFront].least_face = 18);
    let mut stage = stage(&rules, ["wind", "lightning"], 2, "d5 wolf");
    stage.fortify("d5").play(600);
    let high_roll_at = |timed: &TimedEvent| match timed.event {
        Event::Attack { cause: Cause::Attack, roll, .. } if roll.face >= 18 => Some(timed.tick),
        _ => None,
    };
    let high_rolls: Vec<_> = stage.events.iter().filter_map(high_roll_at).collect();
    assert!(!high_rolls.is_empty() && high_rolls.len() < stage.ticks_of("d4 deals d5 200 by attack").len());
    assert_eq!(stage.ticks_of("d4 rolls extra_attack at d5"), high_rolls);
}

#[test]
fn firestorm_lights_a_burn_of_its_own_with_each_crit() {
    let rules = combining_with(|set| set.combinations[Combination::Firestorm].burn_damage = 13);
    for partners in [2, 1] {
        let mut stage = stage(&rules, ["wind", "fire"], partners, "d5 wolf");
        stage.fortify("d5").play(400);
        let crits = stage.ticks_of("d4 deals d5 200 by attack");
        assert!(!crits.is_empty());
        assert_eq!(stage.ticks_of("d4 leaves d5 burning 30"), if partners == 2 { crits } else { Vec::new() });
        assert_eq!(stage.ticks_of("d4 deals d5 13 by burn").is_empty(), partners == 1);
    }
}

#[test]
fn magma_lights_a_burn_of_its_own_with_each_cast() {
    let rules = combining_with(|set| set.combinations[Combination::Magma].burn_damage = 13);
    let burning = |partners: usize| {
        let mut stage = stage(&rules, ["earth", "fire"], partners, "d5 wolf");
        let mut log = stage.charge("d4").play(20);
        log.retain(|line| line.contains("magma") || line.contains("burn"));
        log
    };
    assert_eq!(burning(2), ["d4 invokes magma", "d4 leaves d5 burning 30", "d4 deals d5 13 by burn"]);
    assert!(burning(1).is_empty());
}

#[test]
fn steam_gives_attacks_on_a_caster_disadvantage_for_a_while() {
    let rules = combining();
    let later_modes = |second_fire: &str| -> Vec<RollMode> {
        let code = format!("a: d4 archer water, a1 tank water, b1 tank fire, c1 {second_fire}; b: d5 wolf");
        let mut stage = Stage::new(&rules, &code, &["d4", "d5"]);
        stage.charge("d4").play(41);
        let wolf = stage.id("d5");
        let mut modes = Vec::new();
        for timed in stage.events.iter().filter(|timed| timed.tick > 1) {
            match timed.event {
                Event::Attack { unit, terms, .. } if unit == wolf => modes.push(terms.mode()),
                _ => {}
            }
        }
        modes
    };
    assert_eq!(later_modes("tank fire"), [RollMode::Disadvantage, RollMode::Normal]);
    assert_eq!(later_modes("wolf"), [RollMode::Normal, RollMode::Normal]);
}
