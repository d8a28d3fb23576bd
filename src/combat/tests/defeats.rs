//! Each cause of "why you lost", on a fight that is built to show it.

use super::stage::{plain, restore_passives, setup};
use crate::combat::{Fight, Finding, Group, LossReason, diagnose};
use crate::rules::{Element, Role, RuleSet, Rules};

/// What group a is told about a fight that it must have lost.
#[track_caller]
fn findings(rules: &Rules, code: &str) -> Vec<Finding> {
    let (outcome, events) = Fight::record(rules, &setup(code));
    assert_eq!(outcome.winner, Some(Group::B), "{code}");
    diagnose(&Fight::new(rules, &setup(code)), &events, &outcome, Group::A)
}

#[track_caller]
fn main_cause(edit: fn(&mut RuleSet), code: &str) -> LossReason {
    findings(&plain(edit), code)[0].reason
}

#[test]
fn fewer_stars_are_named_and_so_is_an_empty_board() {
    assert_eq!(main_cause(|_| {}, "a: d4 tank fire; b: d5 tank fire+ice+wind"), LossReason::Outgrown { stars: [1, 3] });
    assert_eq!(main_cause(|_| {}, "a: nobody; b: d5 tank fire"), LossReason::Outgrown { stars: [0, 1] });
}

#[test]
fn weaker_traits_are_named() {
    let edit = |set: &mut RuleSet| set.elements[Element::Fire].team_trait.amounts = [200; 3];
    assert_eq!(
        main_cause(edit, "a: d4 tank ice, e4 tank wind; b: d5 tank fire, e5 tank fire"),
        LossReason::WeakerTraits
    );
}

#[test]
fn a_countering_element_is_named_with_its_victims_and_its_extra_damage() {
    let rules = plain(|set| set.combat.element_counter_share = 50);
    let found = findings(&rules, "a: d4 tank fire; b: d5 tank water");
    // Seven hits of 150 fell 1000 life, and a third of each is the counter's.
    assert_eq!(
        found[0],
        Finding { reason: LossReason::ElementCounter { by: Element::Water, victims: 1, of: 1 }, size: 350 }
    );
    let found = findings(
        &rules,
        "a: d4 tank fire, e4 tank fire, a1 tank water; b: d5 tank water, e5 tank water, f5 tank water",
    );
    assert_eq!(found[0].reason, LossReason::ElementCounter { by: Element::Water, victims: 2, of: 3 });
}

#[test]
fn a_countering_role_is_named() {
    let edit = |set: &mut RuleSet| set.combat.role_counter_share = 50;
    assert_eq!(main_cause(edit, "a: d4 archer fire; b: d5 tank fire"), LossReason::RoleCounter { by: Role::Tank });
}

#[test]
fn a_healer_with_nobody_in_reach_is_named() {
    let edit = |set: &mut RuleSet| {
        let healer = &mut set.roles[Role::Healer];
        healer.body.range = 10;
        healer.body.flat_damage = 0;
        healer.mana_to_cast = 10;
        set.combat.attack_mana = 10;
        set.abilities.healer.heal_power = 150;
    };
    let cause = main_cause(edit, "a: g8 boar, a1 healer fire; b: f8 wolf, g7 wolf");
    assert!(matches!(cause, LossReason::Stranded { ticks: 60..=140 }), "{cause:?}");
}

fn stunning(set: &mut RuleSet) {
    set.combat.attack_mana = 10;
    set.combat.repeated_stun_share = 90;
    set.roles[Role::Tank].mana_to_cast = 10;
    set.abilities.tank.shield_power = 0;
    set.forms.earth.stun_ms = 5000;
}

#[test]
fn stuns_are_named_and_those_that_overlap_count_once() {
    let rules = plain(stunning);
    let code = "a: d4 boar; b: d5 tank earth";
    let (outcome, _) = Fight::record(&rules, &setup(code));
    let stunned_at = |&tick: &u32| {
        let fight = Fight::at(&rules, &setup(code), tick);
        fight.living().any(|(_, unit)| unit.stunned_until > tick)
    };
    let ticks = (0..outcome.ticks).filter(stunned_at).count() as u32;
    assert_eq!(findings(&rules, code)[0].reason, LossReason::Stunned { ticks });
}

#[test]
fn a_long_walk_is_named() {
    let edit = |set: &mut RuleSet| {
        set.roles[Role::Healer].body.range = 10;
        set.combat.step_ms = 1000;
    };
    assert_eq!(main_cause(edit, "a: d1 tank fire; b: d8 healer fire"), LossReason::Delayed { ticks: 120 });
}

#[test]
fn shots_at_long_range_are_named() {
    let rules = plain(|set| {
        let archer = &mut set.roles[Role::Archer].body;
        archer.range = 1;
        archer.long_range = 10;
        archer.life = 10_000;
        let healer = &mut set.roles[Role::Healer].body;
        healer.range = 10;
        healer.armour_class = 11;
        healer.life = 10_000;
        for body in set.wilds.creatures.values_mut() {
            body.flat_damage = 0;
        }
    });
    // Two harmless, neutral boars hem the archer into its corner.
    let found = findings(&rules, "a: a1 archer fire; c: b1 boar, a2 boar; allies: a+c, b+c; b: a8 healer fire");
    assert!(matches!(found[0].reason, LossReason::LongShots { attacks: 100.. }), "{found:?}");
}

#[test]
fn attacks_made_in_a_crowd_are_named() {
    let edit = |set: &mut RuleSet| {
        restore_passives(set);
        set.roles[Role::Archer].body.life = 10_000;
        for body in set.wilds.creatures.values_mut() {
            body.armour_class = 11;
            body.life = 10_000;
        }
    };
    assert!(matches!(main_cause(edit, "a: d4 archer fire; b: d5 boar"), LossReason::Hampered { attacks: 100.. }));
}

#[test]
fn more_healing_is_named() {
    let edit = |set: &mut RuleSet| {
        set.combat.attack_mana = 10;
        set.roles[Role::Healer].mana_to_cast = 40;
        set.abilities.healer.heal_power = 500;
    };
    assert_eq!(main_cause(edit, "a: d4 tank water; b: d5 healer water"), LossReason::Outhealed);
}

#[test]
fn an_archer_that_falls_first_is_named() {
    let edit = |set: &mut RuleSet| set.roles[Role::Archer].body.life = 100;
    let found = findings(&plain(edit), "a: a4 archer fire, g4 tank fire; b: a5 wolf, g5 wolf");
    assert!(
        matches!(found[0].reason, LossReason::Exposed { fighter, tick: ..=21 } if fighter.to_string() == "archer fire")
    );
}

#[test]
fn in_a_mirror_match_only_the_dice_are_to_blame() {
    let rules = plain(|set| set.roles[Role::Tank].body.armour_class = 11);
    let codes = (0..40).map(|seed| format!("seed: {seed}; a: d4 tank fire; b: d5 tank fire"));
    let lost: Vec<_> = codes.filter(|code| Fight::resolve(&rules, &setup(code)).winner == Some(Group::B)).collect();
    assert!(!lost.is_empty());
    for code in lost {
        assert_eq!(findings(&rules, &code).iter().map(|it| it.reason).collect::<Vec<_>>(), [LossReason::Dice]);
    }
}

#[test]
fn at_most_three_causes_are_named_the_largest_first() {
    let rules = plain(|set| {
        set.combat.element_counter_share = 30;
        set.combat.role_counter_share = 30;
        set.elements[Element::Earth].team_trait.amounts = [50; 3];
    });
    let code = "a: d4 archer fire, e4 archer fire; b: d5 tank water+earth, e5 tank water+earth";
    let found = findings(&rules, code);
    assert!(found.len() == 3 && found.is_sorted_by_key(|finding| -finding.size), "{found:?}");
}
