//! What the displays promise is what the engine then does: odds, range maps, threat and healing.

use std::collections::BTreeMap;

use serde_json::json;

use super::stage::{Stage, hex, passive, plain, with_gift};
use crate::combat::{Action, Cause, Event, Hex, ModifierKind, Resolution, Resolutions, RollMode, TimedEvent};
use crate::rules::schema::EffectKind;
use crate::rules::{Creature, Element, Points, Role, RuleSet, Rules, TICKS_PER_SECOND, Tick, WHOLE};

/// The tick before overtime in [`plain`] rules.
const LAST: Tick = 5999;
const DUEL: &str = "a: d4 boar; b: d5 wolf";

/// Ten attacks a second of 2d6+10, at +2 against AC 12, with crits on 18 or more.
fn dicey(edit: impl FnOnce(&mut RuleSet)) -> Rules {
    plain(|set| {
        let roles = set.roles.values_mut().map(|role| &mut role.body);
        for body in roles.chain(set.wilds.creatures.values_mut()) {
            body.dice_count = 2;
            body.dice_sides = 6;
            body.flat_damage = 10;
            body.attack_bonus = 2;
            body.armour_class = 12;
            body.attack_ms = 100;
        }
        set.combat.crit_faces = 3;
        edit(set);
    })
}

fn with_passive(owner: Creature, kind: EffectKind, amount: i32, aura: u8) -> Rules {
    dicey(|set| set.wilds.creatures[&owner].passives.push(passive(kind, amount, aura)))
}

/// The damage of each of d4's attacks, as it came off the target. A miss is 0.
fn blows(stage: &Stage<'_>) -> Vec<Points> {
    let attacker = stage.id("d4");
    let blow = |pair: &[TimedEvent]| match (pair[0].event, pair[1].event) {
        (Event::Attack { unit, .. }, _) if unit != attacker => None,
        (Event::Attack { .. }, Event::Damage { cause: Cause::Attack, amount, .. }) => Some(amount),
        (Event::Attack { .. }, _) => Some(0),
        _ => None,
    };
    stage.events.windows(2).filter_map(blow).collect()
}

/// Explains d4's attack on `target`, lets it make thousands, and holds the one against the other.
#[track_caller]
fn explained_and_observed(rules: &Rules, code: &str, target: &str, prepare: fn(&mut Stage<'_>)) -> Resolution {
    let mut observed = Vec::new();
    let mut explained = None;
    for seed in 0..8 {
        let mut stage = Stage::new(rules, &format!("seed: {seed}; {code}"), &["d4"]);
        prepare(stage.fortify("d4").fortify(target));
        explained = Some(Resolutions::default().resolve(&stage.fight, stage.id("d4"), stage.id(target)));
        stage.fight.run_to(LAST, &mut stage.events);
        observed.extend(blows(&stage));
    }
    let explained = explained.unwrap();
    let total = observed.len() as f64;
    assert!(total > 400.0, "only {total} attacks");
    let mut counts = BTreeMap::<Points, f64>::new();
    for &damage in &observed {
        *counts.entry(damage).or_default() += 1.0;
    }
    let agrees = |count: f64, chance: f64| {
        (count - total * chance).abs() <= 4.5 * (total * chance * (1.0 - chance)).sqrt() + 2.0
    };
    assert!(agrees(total - counts[&0], explained.odds.hit_chance), "{counts:?} against {:?}", explained.odds);
    for &(damage, chance) in &explained.odds.damage {
        let count = counts.remove(&damage).unwrap_or(0.0);
        assert!(agrees(count, chance), "{damage} came {count} times in {total}, at a chance of {chance}");
    }
    assert!(counts.is_empty(), "damage that was said to be impossible: {counts:?}");
    assert!((explained.odds.damage.iter().map(|outcome| outcome.1).sum::<f64>() - 1.0).abs() < 1e-9);
    explained
}

#[track_caller]
fn duel(rules: &Rules) -> Resolution {
    explained_and_observed(rules, DUEL, "d5", |_| {})
}

#[test]
fn a_plain_attack_rolls_as_explained() {
    let odds = duel(&dicey(|_| {})).odds;
    assert_eq!((odds.hit_chance, odds.crit_chance), (0.55, 0.15));
    assert!((odds.expected_damage() - (0.4 * 17.0 + 0.15 * 34.0)).abs() < 1e-9);
}

#[test]
fn advantage_and_disadvantage_roll_as_explained_and_cancel_out() {
    let rules = dicey(|_| {});
    let far = "a: d4 archer fire; b: d8 wolf";
    let stunned = explained_and_observed(&rules, DUEL, "d5", |stage| stage.unit("d5").stunned_until = Tick::MAX);
    let veiled = explained_and_observed(&rules, DUEL, "d5", |stage| stage.unit("d5").veiled_until = Tick::MAX);
    // Its friends wall the archer in, so that it cannot close the distance.
    let wall = hex("d4").neighbours().iter().map(|hex| format!("; a: {hex} boar")).collect::<String>();
    let long = explained_and_observed(&rules, &format!("{far}{wall}"), "d8", |_| {});
    let both = explained_and_observed(&rules, &format!("{far}{wall}"), "d8", |stage| {
        stage.unit("d8").stunned_until = Tick::MAX;
    });
    assert_eq!(
        [stunned, veiled, long, both].map(|it| (it.terms.mode(), it.odds.hit_chance, it.base.odds.hit_chance)),
        [
            (RollMode::Advantage, 0.7975, 0.55),
            (RollMode::Disadvantage, 0.3025, 0.55),
            (RollMode::Disadvantage, 0.3025, 0.55),
            (RollMode::Normal, 0.55, 0.55),
        ]
    );
}

#[test]
fn counters_and_stars_roll_as_explained() {
    let rules = dicey(|set| {
        set.combat.element_counter_share = 20;
        set.combat.role_counter_share = 15;
    });
    let counter = |code: &str| explained_and_observed(&rules, code, "d5", |_| {}).terms.counter * 1000 / WHOLE;
    assert_eq!(counter("a: d4 tank water+wind; b: d5 archer fire"), 1380);
    assert_eq!(counter("a: d4 archer fire; b: d5 tank water"), 680);
}

#[test]
fn each_kind_of_passive_rolls_as_explained() {
    let cases = [
        (Creature::BOAR, EffectKind::Advantage, 0, 0.7975),
        (Creature::BOAR, EffectKind::Disadvantage, 0, 0.3025),
        (Creature::WOLF, EffectKind::AcBonus, 4, 0.35),
        (Creature::BOAR, EffectKind::AttackBonus, 4, 0.75),
        (Creature::BOAR, EffectKind::DamageBonus, 50, 0.55),
        (Creature::WOLF, EffectKind::Reaction, 0, 0.55),
    ];
    for (owner, kind, amount, hit_chance) in cases {
        let rules = with_passive(owner, kind, amount, 0);
        let Resolution { base, terms, odds } = duel(&rules);
        let listed: Vec<_> = terms.situation.modifiers(&rules).iter().map(|it| (it.kind, it.amount)).collect();
        assert_eq!((listed, odds.hit_chance), (vec![(kind.into(), amount)], hit_chance));
        assert_eq!(odds.damage[1].0 > base.odds.damage[1].0, kind == EffectKind::DamageBonus);
    }
}

#[test]
fn each_mechanism_on_an_attack_rolls_as_explained_and_is_named() {
    // The side that has it, what is listed, the chances to hit and to crit, and the least and the most damage.
    let cases = [
        ("a", "damage", (ModifierKind::DamageBonus, 50), (0.55, 0.15), (18, 66)),
        ("b", "damage_taken", (ModifierKind::DamageBonus, -50), (0.55, 0.15), (6, 22)),
        ("a", "attack_bonus", (ModifierKind::AttackBonus, 4), (0.75, 0.15), (12, 44)),
        ("b", "armour", (ModifierKind::AcBonus, 4), (0.35, 0.15), (12, 44)),
        ("a", "advantage", (ModifierKind::Advantage, 0), (0.7975, 0.2775), (12, 44)),
        ("a", "crit_faces", (ModifierKind::CritFaces, 4), (0.55, 0.35), (12, 44)),
        ("a", "crit_damage", (ModifierKind::CritDamage, 100), (0.55, 0.15), (12, 66)),
    ];
    for (side, kind, (listed_as, amount), chances, damage) in cases {
        let rules = with_gift(&dicey(|_| {}), json!([{ "kind": kind, "amount": amount }]));
        let code = format!("{DUEL}; augments {side}: gift");
        let Resolution { terms, odds, .. } = explained_and_observed(&rules, &code, "d5", |_| {});
        let [modifier] = terms.situation.modifiers(&rules).try_into().unwrap();
        assert_eq!((modifier.name.as_str(), modifier.kind, modifier.amount), ("Gift", listed_as, amount));
        assert_eq!((odds.hit_chance, odds.crit_chance), chances, "{kind}");
        assert_eq!((odds.damage[1].0, odds.damage.last().unwrap().0), damage, "{kind}");
    }
}

#[test]
fn an_effect_is_explained_with_its_count_and_only_while_it_acts() {
    let effects = json!([
        { "kind": "attack_bonus", "amount": 2, "per": "adjacent_allies" },
        { "kind": "damage", "amount": 50, "when": { "adjacent_allies": [0, 0] } },
    ]);
    let rules = with_gift(&dicey(|_| {}), effects);
    let code = "a: d4 wolf, c4 boar, e4 boar; b: d5 wolf; augments a: gift";
    let explained = explained_and_observed(&rules, code, "d5", |_| {});
    let [modifier] = explained.terms.situation.modifiers(&rules).try_into().unwrap();
    assert_eq!((modifier.amount, explained.odds.hit_chance), (4, 0.75));
}

#[test]
fn threat_follows_the_effects_of_the_hex_that_a_unit_would_stand_on() {
    let cover = json!([{ "kind": "damage_taken", "amount": -50, "when": { "on_hexes": [1, 1] }, "hexes": ["c4"] }]);
    let rules = with_gift(&plain(|_| {}), cover);
    let stage = Stage::with_gift(&rules, "a: a1 boar; b: d5 wolf", &[]);
    let map = stage.fight.threat_map(stage.id("a1"));
    assert_eq!(["c4", "d4"].map(|name| map.value(hex(name))), [47.5, 95.0]);
}

#[test]
fn stacked_auras_roll_as_explained() {
    let rules = with_passive(Creature::BOAR, EffectKind::AttackBonus, 2, 1);
    let explained = explained_and_observed(&rules, "a: d4 wolf, c4 boar, e4 boar, a1 boar; b: d5 wolf", "d5", |_| {});
    assert_eq!((explained.terms.situation.modifiers(&rules)[0].amount, explained.odds.hit_chance), (4, 0.75));
}

#[test]
fn overtime_is_explained_as_it_is_rolled() {
    let rules = dicey(|set| {
        set.combat.overtime_ms = 1000;
        set.combat.overtime_percent_per_second = 10;
    });
    let mut stage = Stage::new(&rules, DUEL, &["d4"]);
    stage.fortify("d5").play(65);
    let explained = Resolutions::default().resolve(&stage.fight, stage.id("d4"), stage.id("d5")).terms;
    stage.play(70);
    assert_eq!((stage.attacks().last().unwrap().0, explained.situation.overtime_percent), (explained, 30));
}

#[test]
fn range_maps_agree_with_where_the_engine_attacks_for_every_pair_of_hexes() {
    let rules = plain(|_| {});
    for fighter in ["tank fire", "archer fire", "healer fire"] {
        for (from, to) in Hex::all().flat_map(|from| Hex::all().map(move |to| (from, to))).filter(|it| it.0 != it.1) {
            let source = from.to_string();
            let mut stage = Stage::new(&rules, &format!("a: {from} {fighter}; b: {to} boar"), &[&source]);
            let reach = stage.unit(&source).reach(Action::Attack);
            stage.fight.run_to(1, &mut stage.events);
            let promised = match (reach.in_range().contains(to), reach.in_normal_range().contains(to)) {
                (false, _) => None,
                (true, false) => Some(RollMode::Disadvantage),
                (true, true) => Some(RollMode::Normal),
            };
            assert_eq!(stage.attacks().first().map(|it| it.0.mode()), promised, "{fighter} from {from} to {to}");
        }
    }
}

#[test]
fn ability_and_heal_maps_agree_with_where_the_engine_casts_for_every_hex() {
    let rules = plain(|set| set.combat.attack_mana = 10);
    for to in Hex::all().filter(|&to| to != hex("d4") && to != hex("g8")) {
        for (role, others) in [("archer", "b"), ("tank", "b"), ("healer", "b: g8 boar; a")] {
            let mut stage = Stage::new(&rules, &format!("a: d4 {role} fire; {others}: {to} boar"), &["d4"]);
            stage.charge("d4").hurt(&to.to_string(), 500);
            let promised = stage.unit("d4").reach(Action::Ability).in_range().contains(to);
            let healed = stage.fight.heal_map(stage.id("d4")).value(to) > 0.0;
            assert_eq!(stage.play(1).contains(&format!("d4 casts at {to}")), promised, "{role} at {to}");
            assert_eq!(healed, promised && role == "healer", "{role} at {to}");
        }
    }
}

#[test]
fn threat_is_the_sum_of_the_explained_attacks_that_reach_a_hex() {
    let (rules, others) =
        (Rules::shipped(), "a: c4 tank ice; b: d5 tank earth, c6 archer water, f7 healer ice, e5 wolf");
    let start = |at: Hex| Stage::new(&rules, &format!("a: {at} archer fire; {others}"), &[]);
    let first = start(hex("a1"));
    let map = first.fight.threat_map(first.id("a1"));
    for at in Hex::all().filter(|&at| at == hex("a1") || first.fight.unit_at(at).is_none()) {
        let stage = start(at);
        let fight = &stage.fight;
        let subject = stage.id(&at.to_string());
        let threat = |name: &str| {
            let id = stage.id(name);
            let expected = Resolutions::default().resolve(fight, id, subject).odds.expected_damage();
            let reaches = fight[id].hex.distance(at) <= fight[id].stats.range;
            if reaches {
                expected * 100.0 * f64::from(TICKS_PER_SECOND) / f64::from(fight.attack_time(id))
            } else {
                0.0
            }
        };
        let shares = ["d5", "c6", "f7", "e5"].map(threat);
        assert!((map.value(at) - shares.iter().sum::<f64>()).abs() < 1e-9, "{at}");
        assert!((map.largest(at).map_or(0.0, |it| it.1) - shares.into_iter().fold(0.0, f64::max)).abs() < 1e-9, "{at}");
    }
    assert!(map.peak() > 0.0);
}

#[test]
fn threat_is_what_a_unit_that_stands_there_takes() {
    let rules = dicey(|set| set.roles[Role::Archer].body.attack_ms = 250);
    let mut stage = Stage::new(&rules, "a: d4 boar; b: d5 wolf, d7 archer fire", &["d5", "d7"]);
    let promised = stage.fight.threat_map(stage.id("d4")).value(hex("d4"));
    stage.fortify("d4").fight.run_to(LAST, &mut ());
    let observed = per_second(stage.unit("d4").totals.taken);
    assert!((observed / promised - 1.0).abs() < 0.05, "{observed} against {promised}");
}

fn per_second(total: i64) -> f64 {
    total as f64 * f64::from(TICKS_PER_SECOND) / f64::from(LAST)
}

#[test]
fn the_heal_map_gives_the_rate_at_which_a_patient_is_healed() {
    for (element, cost, flow, faster) in
        [("fire", 50, 0, 0), ("fire", 45, 0, 0), ("water", 50, 0, 25), ("water", 60, 4, 25)]
    {
        let rules = plain(|set| {
            set.combat.attack_mana = 10;
            set.roles[Role::Healer].mana_to_cast = cost;
            set.combat.trait_tiers[0] = 1;
            let water = &mut set.elements[Element::Water];
            water.team_trait.amounts = [flow; 3];
            water.profile.mana_percent = faster;
        });
        let mut stage = Stage::new(&rules, &format!("a: d4 healer {element}, d3 boar; b: d6 wolf"), &["d4"]);
        stage.fortify("d6").fortify("d3").hurt("d3", 900_000);
        let promised = stage.fight.heal_map(stage.id("d3")).value(hex("d3"));
        stage.fight.run_to(LAST, &mut ());
        let observed = per_second(stage.unit("d4").totals.healed);
        assert!((observed / promised - 1.0).abs() < 0.03, "{element} {cost} {flow}: {observed} against {promised}");
    }
}
