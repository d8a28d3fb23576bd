//! Each shipped passive, and each condition that a passive can have.

use super::stage::{Stage, plain, restore_passives};
use crate::combat::{AttackTerms, RollMode};
use crate::rules::schema::{Condition, EffectKind, Passive, PassiveEffect};
use crate::rules::{Creature, Role, Rules, ticks};

fn effect(name: &str) -> PassiveEffect {
    let rules = Rules::shipped();
    rules.bodies().flat_map(|body| &body.passives).find(|passive| passive.name == name).unwrap().effects[0].clone()
}

/// The terms of the first attack by the unit on d4.
fn terms(code: &str) -> AttackTerms {
    Stage::new(&plain(restore_passives), code, &["d4"]).first_terms()
}

#[test]
fn shield_wall_armours_adjacent_allies_only() {
    let bonus = |others: &str| terms(&format!("a: d4 boar; b: d5 boar; {others}")).situation.armour_bonus;
    let amount = effect("Shield Wall").amount;
    assert_eq!(bonus("b: d6 tank ice"), amount);
    assert_eq!(bonus("b: d6 tank ice, c6 tank ice"), 2 * amount);
    assert_eq!([bonus("b: d8 tank ice"), bonus("a: d6 tank ice")], [0, 0]);
    assert_eq!(terms("a: d4 boar; b: d5 tank ice").situation.armour_bonus, 0);
}

#[test]
fn auras_change_the_face_that_hits() {
    let rules = plain(|set| {
        restore_passives(set);
        set.wilds.creatures[&Creature::BOAR].armour_class = 10;
    });
    let needs = |code: &str| i32::from(Stage::new(&rules, code, &["d4"]).first_terms().needs());
    assert_eq!(needs("a: d4 boar; b: d5 boar, d6 tank ice"), 10 + effect("Shield Wall").amount);
    assert_eq!(needs("a: d4 boar, d3 healer ice; b: d5 boar"), 10 - effect("Blessing").amount);
}

#[test]
fn blessing_helps_allies_within_its_aura() {
    let PassiveEffect { amount, aura, .. } = effect("Blessing");
    let bonus = |group: &str, distance: u8| {
        let code = format!("a: a1 boar; b: a2 boar; {group}: {}1 healer ice", char::from(b'a' + distance));
        Stage::new(&plain(restore_passives), &code, &["a1"]).first_terms().situation.attack_bonus
    };
    assert_eq!([bonus("a", aura), bonus("a", aura + 1), bonus("b", aura)], [amount, 0, 0]);
}

#[test]
fn a_tank_ripostes_melee_misses_once_in_its_cooldown() {
    let rules = plain(|set| {
        restore_passives(set);
        set.roles[Role::Tank].body.armour_class = 40;
    });
    let mut stage = Stage::new(&rules, "a: d4 boar; b: d5 tank ice", &["d4"]);
    stage.fortify("d4").play(600);
    let hits = stage.ticks_of("d4 deals");
    let mut expected = Vec::new();
    for miss in stage.ticks_of("d4 rolls").into_iter().filter(|tick| !hits.contains(tick)) {
        if expected.last().is_none_or(|last| miss >= last + ticks(effect("Riposte").cooldown_ms)) {
            expected.push(miss);
        }
    }
    assert!(expected.len() > 1);
    assert_eq!(stage.ticks_of("d5 rolls riposte at d4"), expected);

    for (attacker, stunned_until) in [("archer ice", 0), ("boar", 9999)] {
        let mut stage = Stage::new(&rules, &format!("a: d4 {attacker}; b: d5 tank ice"), &["d4"]);
        stage.unit("d5").stunned_until = stunned_until;
        stage.play(200);
        assert_eq!((stage.ticks_of("d4 rolls").len(), stage.ticks_of("d5 rolls").len()), (10, 0), "{attacker}");
    }
}

#[test]
fn an_archer_deals_more_to_the_stunned_and_other_rules_may_name_the_slowed() {
    let raised = 100 + effect("Opportunist").amount;
    for (condition, expected) in [
        (effect("Opportunist").condition, [100, raised, 100]),
        (Condition::TargetSlowed, [100, 100, raised]),
        (Condition::TargetStunnedOrSlowed, [100, raised, raised]),
    ] {
        let rules = plain(|set| {
            restore_passives(set);
            set.roles[Role::Archer].body.passives[0].effects[0].condition = condition;
        });
        let blow = |(stunned_until, slowed_until): (u32, u32)| {
            let mut stage = Stage::new(&rules, "a: d4 archer ice; b: d6 boar", &["d4"]);
            stage.unit("d6").stunned_until = stunned_until;
            stage.unit("d6").slowed_until = slowed_until;
            stage.blows(61)[0]
        };
        assert_eq!([(0, 0), (999, 0), (0, 999)].map(blow), expected);
    }
}

#[test]
fn an_archer_has_disadvantage_with_an_enemy_adjacent() {
    assert_eq!(terms("a: d4 archer ice; b: d5 boar").mode(), RollMode::Disadvantage);
    assert_eq!(terms("a: d4 archer ice, d5 boar; b: d6 boar").mode(), RollMode::Normal);
}

#[test]
fn pack_tactics_needs_an_ally_beside_the_target_that_is_not_stunned() {
    assert_eq!(terms("a: d4 wolf, d6 boar; b: d5 boar").mode(), RollMode::Advantage);
    for code in
        ["a: d4 wolf, d3 wolf; b: d5 boar", "a: d4 wolf; b: d5 boar, d6 wolf", "a: d4 boar, d6 wolf; b: d5 boar"]
    {
        assert_eq!(terms(code).mode(), RollMode::Normal, "{code}");
    }
    let rules = plain(restore_passives);
    let mut stage = Stage::new(&rules, "a: d4 wolf, d6 boar; b: d5 boar", &["d4"]);
    stage.unit("d6").stunned_until = 100;
    assert_eq!(stage.first_terms().mode(), RollMode::Normal);
}

#[test]
fn passives_are_data() {
    for (condition, on_stunned, on_slowed) in
        [(Condition::TargetStunned, 150, 100), (Condition::TargetSlowed, 100, 150)]
    {
        let kind = EffectKind::DamageBonus;
        let effects =
            vec![PassiveEffect { text: "Gores.".into(), kind, amount: 50, aura: 0, condition, cooldown_ms: 0 }];
        let passive = Passive { name: "Tusks".into(), effects };
        let rules = plain(|set| set.wilds.creatures[&Creature::BOAR].passives.push(passive));
        for (statuses, expected) in [((999, 0), on_stunned), ((0, 999), on_slowed)] {
            let mut stage = Stage::new(&rules, "a: d4 boar; b: d5 wolf", &["d4"]);
            (stage.unit("d5").stunned_until, stage.unit("d5").slowed_until) = statuses;
            assert_eq!(stage.blows(61), [expected]);
        }
    }
}
