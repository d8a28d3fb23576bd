//! What each mechanism does, with numbers of its own.

use serde_json::json;

use super::stage::{Stage, gifted, hex, passive};
use crate::combat::{Action, RollMode, TargetReason};
use crate::rules::schema::EffectKind;
use crate::rules::{Combination, Creature, Element, RuleSet, Rules, Tick};

const DUEL: &str = "a: d4 boar; b: d5 wolf";

fn gift(kind: &str, amount: i32) -> Rules {
    gift_under(kind, amount, |_| {})
}

fn gift_under(kind: &str, amount: i32, edit: impl FnOnce(&mut RuleSet)) -> Rules {
    gifted(json!([{ "kind": kind, "amount": amount }]), edit)
}

/// Gives one avatar of an element its trait, at this strength.
fn with_trait(set: &mut RuleSet, element: Element, amount: i32) {
    set.combat.trait_tiers[0] = 1;
    set.elements[element].team_trait.amounts = [amount; 3];
}

/// Whether the first tick tells a sentence.
fn opens_with(stage: &mut Stage<'_>, sentence: &str) -> bool {
    stage.play(1).iter().any(|told| told == sentence)
}

#[test]
fn life_raises_life_and_the_shield_that_is_a_share_of_it() {
    let rules = gift_under("life", 30, |set| with_trait(set, Element::Earth, 10));
    let mut stage = Stage::with_gift(&rules, "a: d4 tank earth; b: d5 tank earth", &[]);
    assert_eq!(["d4", "d5"].map(|name| (stage.unit(name).life, stage.unit(name).shield)), [(1300, 130), (1000, 100)]);
}

#[test]
fn attack_speed_shortens_the_time_between_attacks() {
    for (amount, ticks) in [(100, vec![1, 11, 21, 31, 41]), (-50, vec![1, 41])] {
        let rules = gift("attack_speed", amount);
        let mut stage = Stage::with_gift(&rules, DUEL, &["d4"]);
        stage.play(41);
        assert_eq!(stage.ticks_of("d4 rolls"), ticks);
    }
}

#[test]
fn support_raises_heals_and_shields() {
    let rules = gift("support", 50);
    let stage = |role: &str| Stage::with_gift(&rules, &format!("a: d4 {role} water, d3 boar; b: d5 wolf"), &["d4"]);
    assert!(opens_with(stage("healer").charge("d4").hurt("d3", 900), "d4 heals d3 300"));
    assert!(opens_with(stage("tank").charge("d4"), "d4 shields d4 150"));
}

#[test]
fn starting_mana_is_a_share_of_what_a_cast_takes_and_creatures_get_none() {
    let code = "a: d4 tank water, a1 boar; b: d5 wolf";
    let rules = gift("starting_mana", 40);
    let mut stage = Stage::with_gift(&rules, code, &[]);
    assert_eq!(["d4", "a1"].map(|name| stage.unit(name).mana(0)), [40_000, 0]);
    assert!(opens_with(&mut Stage::with_gift(&gift("starting_mana", 100), code, &["d4"]), "d4 casts at d5"));
}

#[test]
fn mana_gain_raises_the_mana_of_attacks_and_of_the_water_trait() {
    let rules = gift_under("mana_gain", 50, |set| {
        set.combat.attack_mana = 10;
        with_trait(set, Element::Water, 20);
    });
    let mut stage = Stage::with_gift(&rules, "a: d4 tank fire, a1 tank water; b: d5 wolf", &["d4"]);
    stage.play(20);
    assert_eq!(["d4", "a1"].map(|name| stage.unit(name).mana(20)), [1500, 3000]);
}

#[test]
fn a_starting_shield_is_a_share_of_life_and_at_most_all_of_it() {
    let shields =
        [25, 500].map(|amount| Stage::with_gift(&gift("starting_shield", amount), DUEL, &[]).unit("d4").shield);
    assert_eq!(shields, [250, 1000]);
}

#[test]
fn range_lengthens_attacks_and_abilities_within_1_and_10() {
    for (amount, expected) in [(1, [4, 6, 4]), (-4, [1, 1, 1]), (9, [10, 10, 10])] {
        let rules = gift("range", amount);
        let archer = *Stage::with_gift(&rules, "a: d4 archer fire; b: d8 wolf", &[]).unit("d4");
        let attack = archer.reach(Action::Attack);
        assert_eq!([attack.normal_range, attack.range, archer.reach(Action::Ability).range], expected);
    }
    let rules = gift("range", 1);
    assert!(opens_with(&mut Stage::with_gift(&rules, "a: d4 tank fire; b: d6 wolf", &["d4"]), "d4 rolls attack at d6"));
}

#[test]
fn aura_range_lets_an_aura_reach_a_unit_from_further_away() {
    let bonus = |amount: i32| {
        let aura = passive(EffectKind::AttackBonus, 4, 1);
        let rules = gift_under("aura_range", amount, |set| set.wilds.creatures[&Creature::BOAR].passives.push(aura));
        Stage::with_gift(&rules, "a: d4 wolf, d1 boar; b: d5 wolf", &["d4"]).first_terms().situation.attack_bonus
    };
    assert_eq!([1, 2].map(bonus), [0, 4]);
}

#[test]
fn crit_faces_adds_faces_and_crit_damage_adds_to_the_multiplier() {
    let effects = json!([{ "kind": "crit_faces", "amount": 5 }, { "kind": "crit_damage", "amount": 50 }]);
    let rules = gifted(effects, |set| set.combat.crit_faces = 2);
    let mut stage = Stage::with_gift(&rules, DUEL, &["d4"]);
    assert_eq!(stage.fortify("d5").first_terms().crit_from, 14);
    assert_eq!(stage.blows(1000), [100, 250]);
}

#[test]
fn trait_strength_raises_traits_and_a_slow_stays_below_100() {
    let rules = gift_under("trait_strength", 150, |set| {
        with_trait(set, Element::Fire, 10);
        with_trait(set, Element::Ice, 50);
    });
    let mut stage = Stage::with_gift(&rules, "a: d4 tank fire, a1 tank ice; b: d5 wolf", &["d4"]);
    assert_eq!(stage.blows(100), [125]);
    assert_eq!(stage.unit("a1").stats.slow_on_hit, 90);
}

#[test]
fn aim_at_weakest_follows_the_least_life_in_normal_range_unless_taunted() {
    let rules = gift("aim_at_weakest", 0);
    let mut stage = Stage::with_gift(&rules, "a: d4 archer fire; b: d5 wolf, e6 wolf, d8 wolf", &["d4"]);
    stage.hurt("e6", 1).hurt("d8", 900);
    let aim = stage.fight.aim(stage.id("d4")).unwrap();
    assert_eq!((aim.target, aim.reason), (stage.id("e6"), TargetReason::Weakest));
    stage.play(1);
    stage.hurt("d5", 500).play(21);
    stage.unit("d4").target = stage.id("e6");
    stage.unit("d4").taunted_until = Tick::MAX;
    stage.play(41);
    assert_eq!(["e6", "d5"].map(|at| stage.ticks_of(&format!("d4 rolls attack at {at}"))), [vec![1, 41], vec![21]]);
}

#[test]
fn damage_raises_attacks_abilities_and_burns() {
    let rules = gift("damage", 40);
    let mut stage = Stage::with_gift(&rules, "a: d4 archer fire; b: d6 wolf", &["d4"]);
    let told = stage.fortify("d6").charge("d4").play(20);
    for sentence in ["d4 deals d6 210 by ability", "d4 deals d6 14 by burn"] {
        assert!(told.contains(&sentence.into()), "{told:?}");
    }
    assert_eq!(stage.blows(100), [140]);
}

#[test]
fn damage_taken_changes_attacks_and_abilities_on_its_unit_alone() {
    let rules = gift("damage_taken", -30);
    let code = "a: d4 boar; b: d5 archer water";
    assert_eq!(Stage::with_gift(&rules, code, &["d5"]).blows(100), [70]);
    assert_eq!(Stage::with_gift(&rules, code, &["d4"]).blows(100), [100]);
    assert!(opens_with(Stage::with_gift(&rules, code, &["d5"]).charge("d5"), "d5 deals d4 105 by ability"));
}

#[test]
fn the_percentages_on_one_attack_add_up_and_leave_at_least_a_tenth() {
    for (dealt, taken, blow) in [(50, -30, 120), (-60, -60, 10)] {
        let effects = json!([{ "kind": "damage", "amount": dealt }, { "kind": "damage_taken", "amount": taken }]);
        let rules = gifted(effects, |_| {});
        assert_eq!(Stage::with_gift(&rules, &format!("{DUEL}; augments b: gift"), &["d4"]).blows(100), [blow]);
    }
}

#[test]
fn attack_bonus_and_armour_move_the_face_that_an_attack_needs() {
    let needs = |kind: &str| {
        let rules = gift_under(kind, 3, |set| set.wilds.creatures.values_mut().for_each(|body| body.armour_class = 12));
        ["d4", "d5"].map(|actor| Stage::with_gift(&rules, DUEL, &[actor]).first_terms().needs())
    };
    assert_eq!([needs("attack_bonus"), needs("armour")], [[9, 12], [12, 15]]);
}

#[test]
fn advantage_is_on_its_units_own_attacks() {
    let rules = gift("advantage", 0);
    let modes = ["d4", "d5"].map(|actor| Stage::with_gift(&rules, DUEL, &[actor]).first_terms().mode());
    assert_eq!(modes, [RollMode::Advantage, RollMode::Normal]);
}

#[test]
fn lifesteal_heals_a_wounded_attacker_by_a_share_of_its_hit() {
    let rules = gift("lifesteal", 40);
    let mut stage = Stage::with_gift(&rules, DUEL, &["d4"]);
    assert_eq!(stage.next_hit(), ["d4 deals d5 100 by attack"]);
    assert_eq!(stage.hurt("d4", 50).next_hit(), ["d4 deals d5 100 by attack", "d4 uses Gift", "d4 heals d4 40"]);
    assert_eq!(stage.next_hit(), ["d4 deals d5 100 by attack", "d4 heals d4 10"]);
}

#[test]
fn thorns_return_a_share_of_an_attack_but_not_of_an_ability_or_of_thorns() {
    let rules = gift_under("thorns", 25, |set| set.combat.hurt_mana = 10);
    let mut stage = Stage::with_gift(&rules, "a: d4 boar; b: d6 archer water; augments b: gift", &["d6"]);
    assert_eq!(stage.charge("d6").play(1), ["d6 casts at d4", "d6 deals d4 150 by ability"]);
    assert_eq!(stage.next_hit(), ["d6 deals d4 100 by attack", "d4 uses Gift", "d4 deals d6 25 by thorns"]);
    assert_eq!(stage.unit("d6").mana(0), 0);
}

#[test]
fn splash_hits_the_enemies_beside_the_target() {
    let rules = gift("splash", 60);
    let mut stage = Stage::with_gift(&rules, "a: d4 boar, c4 boar; b: d5 wolf, c6 wolf, d6 wolf, d7 wolf", &["d4"]);
    let expected =
        ["d4 deals d5 100 by attack", "d4 uses Gift", "d4 deals c6 60 by splash", "d4 deals d6 60 by splash"];
    assert_eq!(stage.next_hit(), expected);
}

#[test]
fn overheal_turns_a_share_of_the_excess_on_the_nearest_enemy() {
    let rules = gift("overheal", 50);
    let hits = |wound: i32| {
        let mut stage = Stage::with_gift(&rules, "a: d4 healer water, d3 boar; b: d7 wolf, d8 wolf", &["d4"]);
        let mut told = stage.charge("d4").hurt("d3", wound).play(1);
        told.retain(|sentence| sentence.contains("deals"));
        told
    };
    assert_eq!(hits(50), ["d4 deals d7 75 by overheal"]);
    assert_eq!(hits(200), [""; 0]);
}

#[test]
fn an_explosion_hits_adjacent_enemies_for_a_share_of_full_life() {
    let rules = gift("explode", 30);
    let mut stage = Stage::with_gift(&rules, "a: d4 tank fire+ice, c4 boar; b: d5 wolf, e5 wolf, d6 wolf", &[]);
    let expected = ["d4 uses Gift", "d4 deals d5 600 by explosion", "d4 deals e5 600 by explosion", "d4 dies"];
    assert_eq!(stage.fell("d4").play(1), expected);
}

#[test]
fn explosions_set_each_other_off_within_the_tick() {
    let rules = gift("explode", 100);
    let mut stage = Stage::with_gift(&rules, "a: d4 boar, d6 boar; b: d5 wolf, d7 wolf; augments b: gift", &[]);
    stage.fell("d4").play(1);
    assert_eq!((stage.fight.living().count(), stage.fight.outcome().winner), (0, None));
}

#[test]
fn a_unit_revives_once_and_explodes_only_when_it_stays_down() {
    let rules = gifted(json!([{ "kind": "revive", "amount": 40 }, { "kind": "explode", "amount": 10 }]), |_| {});
    let mut stage = Stage::with_gift(&rules, DUEL, &[]);
    assert_eq!(stage.fell("d4").play(1), ["d4 uses Gift", "d4 revives with 400"]);
    assert_eq!(stage.fell("d4").play(2), ["d4 deals d5 100 by explosion", "d4 dies"]);
}

#[test]
fn regenerate_heals_a_share_of_full_life_with_each_pulse() {
    let rules = gift("regenerate", 5);
    let mut stage = Stage::with_gift(&rules, DUEL, &[]);
    assert_eq!(stage.hurt("d4", 70).play(100), ["d4 uses Gift", "d4 heals d4 50", "d4 heals d4 20"]);
    assert_eq!(stage.ticks_of("d4 heals"), [20, 40]);
}

#[test]
fn scorch_takes_a_share_of_full_life_with_each_pulse_and_gives_no_mana() {
    let rules = gift_under("scorch", 40, |set| set.combat.hurt_mana = 10);
    let mut stage = Stage::with_gift(&rules, "a: d4 tank fire; b: d5 wolf", &[]);
    stage.play(100);
    assert_eq!((stage.ticks_of("d4 deals d4 400 by scorch"), stage.ticks_of("d4 dies")), (vec![20, 40, 60], vec![60]));
    let unit = stage.unit("d4");
    assert_eq!((unit.totals.taken, unit.totals.dealt, unit.mana(60)), (1000, 0, 0));
}

#[test]
fn the_shock_of_a_shield_that_scorch_breaks_is_damage_dealt() {
    let rules = gift_under("scorch", 40, |set| {
        set.combat.combination_avatars = 1;
        set.combinations[Combination::MagnetStorm].amount = 35;
    });
    let mut stage = Stage::with_gift(&rules, "a: d4 tank earth, a1 tank lightning; b: d5 wolf", &[]);
    stage.unit("d4").shield = 10;
    stage.play(20);
    assert_eq!(stage.unit("d4").totals.dealt, 35);
}

#[test]
fn a_leap_comes_once_with_the_first_pulse_and_goes_for_the_furthest_enemy() {
    let rules = gift("leap", 0);
    let mut stage = Stage::with_gift(&rules, "a: d4 boar; b: d5 wolf, a8 wolf", &["d4"]);
    stage.play(61);
    assert_eq!((stage.ticks_of("d4 steps"), stage.unit("d4").hex), (vec![20], hex("b8")));
    assert_eq!(stage.ticks_of("d4 rolls attack at a8"), [21, 41, 61]);
}

#[test]
fn a_stunned_unit_leaps_later() {
    let rules = gift("leap", 0);
    let mut stage = Stage::with_gift(&rules, "a: d4 boar; b: a8 wolf", &[]);
    stage.unit("d4").stunned_until = 30;
    stage.play(100);
    assert_eq!(stage.ticks_of("d4 steps"), [40]);
}
