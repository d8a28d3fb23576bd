//! Any rule file that passes validation can be played.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::Value;

use super::inventions::invent;
use super::seeded;
use crate::bot::Policy;
use crate::combat::{Engine, Fight, Setup};
use crate::game::{Opponent, SeatId};
use crate::rules::augments::{MOST_AUGMENTS, Offer, Perk, Tier};
use crate::rules::shape::{Shape, Shaped};
use crate::rules::{Dice, Difficulty, Element, GameMode, Purpose, RuleSet, Rules, Slug};
use crate::table::Table;

/// Every role at three stars, with enough of each element for every combination.
const FULL_SQUAD: &str = "d4 tank fire+wind+earth, c4 tank earth+lightning+water, d3 healer water+ice+fire, \
    c3 healer wind+lightning+ice, d2 archer lightning+fire+wind, c2 archer ice+earth+water";

/// Moves `share` of the numbers and booleans in `value` to a declared limit, and `high` of those to the upper one.
fn push_to_limits(value: &mut Value, shape: &Shape, dice: &mut Dice, share: i32, high: i32) {
    match shape {
        Shape::Number(range) if dice.chance(share) => {
            let limit = if dice.chance(high) { range.end() } else { range.start() };
            *value = (*limit).into();
        }
        Shape::Boolean if dice.chance(share) => *value = dice.chance(high).into(),
        Shape::List { each, .. } => {
            for entry in value.as_array_mut().unwrap() {
                push_to_limits(entry, each, dice, share, high);
            }
        }
        Shape::Map { each, .. } => {
            for entry in value.as_object_mut().unwrap().values_mut() {
                push_to_limits(entry, each, dice, share, high);
            }
        }
        Shape::Object(keys) => {
            for key in keys {
                push_to_limits(&mut value[key.name], &key.shape, dice, share, high);
            }
        }
        _ => {}
    }
}

fn extreme_rules(mode: GameMode, seed: u64, share: i32, high: i32) -> Rules {
    let mut dice = Dice::new(seed, Purpose::Bot, [0; 3]);
    let mut file = mode.rules().to_value();
    push_to_limits(&mut file, &RuleSet::shape(()), &mut dice, share, high);
    let mut set: RuleSet = serde_json::from_value(file).unwrap();
    satisfy_relations(&mut set);
    // The longest game has thousands of rounds, which would only repeat the first twenty.
    set.game.starting_life = set.game.starting_life.min(8 * set.game.base_damage.iter().min().unwrap());
    if mode == GameMode::Augments {
        let kept = dice.below(set.twists.list.len());
        set.twists.list = set.twists.list.drain(kept..=kept).collect();
        invent(&mut set, &mut dice, high);
        satisfy_relations_of_augments(&mut set);
        empty_some_lists(&mut set, &mut dice);
    }
    Rules::from_value(serde_json::to_value(set).unwrap()).unwrap()
}

fn empty_some_lists(set: &mut RuleSet, dice: &mut Dice) {
    let clearings: [fn(&mut RuleSet); 4] = [
        |set| set.augments.list.clear(),
        |set| set.augments.offers.clear(),
        |set| set.twists.list.clear(),
        |set| set.wilds.bosses.clear(),
    ];
    clearings.iter().filter(|_| dice.chance(5)).for_each(|clear| clear(set));
}

/// The same as [`satisfy_relations`] for what only Augments has. Offers and bosses come early, since games are short.
fn satisfy_relations_of_augments(set: &mut RuleSet) {
    let mut tiers = set.augments.offers[0].tiers;
    tiers[Tier::Minor] = tiers[Tier::Minor].max(1);
    set.augments.offers = (1..).take(MOST_AUGMENTS).map(|round| Offer { round, tiers }).collect();
    let shipped = GameMode::Augments.rules();
    for (round, (key, boss)) in (4..).step_by(2).zip(&mut set.wilds.bosses) {
        boss.round = round;
        boss.creatures = shipped.wilds.bosses[key].creatures.clone();
    }
    for augment in set.augments.list.values_mut() {
        augment.perks.entry(Perk::Places).and_modify(|places| *places = 0.max(*places));
        augment.requires.one_of.clear();
        augment.requires.none_of.clear();
    }
    let powers = set.wilds.creatures.values_mut().flat_map(|body| &mut body.powers).map(|power| &mut power.effects);
    let augments = set.augments.list.values_mut().map(|augment| &mut augment.effects);
    let twists = set.twists.list.values_mut().map(|twist| &mut twist.effects);
    for bounds in powers.chain(augments).chain(twists).flatten().flat_map(|effect| effect.when.values_mut()) {
        bounds.sort_unstable();
    }
    if set.patched_by(&set.twists.list[0]).is_err() {
        set.twists.list[0].rules.clear();
        set.twists.list[0].text = "Acts.".into();
    }
}

/// Makes the numbers agree with each other, and keeps them as extreme as that allows.
fn satisfy_relations(set: &mut RuleSet) {
    let shipped = Rules::shipped();
    set.levels.xp_to_next.truncate(9 - set.levels.first_level);
    set.combat.overtime_ms = set.combat.overtime_ms.min(set.combat.limit_ms);
    let first_tier = set.combat.trait_tiers[0].min(7);
    set.combat.trait_tiers = [first_tier, first_tier + 1, first_tier + 2];
    set.upgrades.star_scale.sort_unstable();
    for slow in &mut set.elements[Element::Ice].team_trait.amounts {
        *slow = 90.min(*slow);
    }
    for body in set.roles.values_mut().map(|role| &mut role.body).chain(set.wilds.creatures.values_mut()) {
        body.long_range = if body.long_range > body.range { body.long_range } else { 0 };
    }
    set.wilds.rounds = shipped.wilds.rounds.clone();
    for style in set.bots.styles.values_mut() {
        style.healer_share = style.healer_share.min(100 - style.tank_share);
    }
    // Larger budgets would only take longer.
    for skill in set.bots.difficulties.values_mut() {
        skill.estimates = skill.estimates.min(1);
        skill.spending_fights = skill.spending_fights.min(1);
        skill.rehearsals = skill.rehearsals.min(16);
    }
}

#[test]
fn the_frailest_avatar_starts_alive() {
    let rules = extreme_rules(GameMode::Classic, 0, 100, 0);
    assert_eq!(Fight::new(&rules, &"a: d4 tank ice; b: d5 wolf".parse().unwrap()).living().count(), 2);
}

fn table_under(rules: Rules, seed: u64) -> Table {
    let against = [Difficulty::Normal, Difficulty::Easy, Difficulty::Normal, Difficulty::Master].map(Policy::Skilled);
    Table::of_bots(Arc::new(rules), seed, &Policy::Random, &against)
}

/// Short games rarely reach three stars and six augments, where the multipliers are largest.
fn largest_duel(rules: &Rules, seed: u64) -> Setup {
    let squad: Setup = format!("a: {FULL_SQUAD}; b: nobody").parse().unwrap();
    let board = || squad.units.iter().map(|unit| (unit.hex, unit.fighter)).filter(|it| rules.home().contains(it.0));
    let mut augments: Vec<Slug> = rules.augments.list.keys().rev().copied().collect();
    augments.truncate(2 * MOST_AUGMENTS);
    let (first, second) = augments.split_at(augments.len() / 2);
    Setup::duel(seed, board(), board()).in_game(rules, [first, second])
}

fn is_sound_at_its_end(rules: &Rules, duel: &Setup) -> bool {
    let fight = Fight::at(rules, duel, u32::MAX);
    fight.units().all(|(_, unit)| (0..=unit.stats.life).contains(&unit.life) && unit.shield >= 0)
}

/// How many of the numbers go to a limit, and how many of those to the upper one.
fn shares() -> impl Strategy<Value = (i32, i32)> {
    (prop::sample::select(&[10, 50, 100][..]), prop::sample::select(&[0, 50, 50, 90, 100][..]))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_valid_rules_play_a_game_to_its_end(seed: u64, (share, high) in shares()) {
        let mut table = table_under(extreme_rules(GameMode::Classic, seed, share, high), seed);
        for _ in 0..100 {
            table.play_round(Fight::resolve);
            prop_assert_eq!(table.game().audit(), Ok(()));
        }
        prop_assert_eq!(table.game().living().count(), 0);
        let rules = table.game().rules();
        prop_assert!(is_sound_at_its_end(rules, &largest_duel(rules, seed)));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// Perks can make a loss cost a single life, so this does not wait for the end, but sees that it comes nearer.
    #[test]
    fn any_valid_augments_and_twists_play(seed: u64, (share, high) in shares()) {
        let mut table = table_under(extreme_rules(GameMode::Augments, seed, share, high), seed);
        for round in 1..=16 {
            table.play_round(Fight::resolve);
            let game = table.game();
            prop_assert_eq!(game.audit(), Ok(()));
            let results = SeatId::all().filter_map(|seat| game[seat].last_result);
            let duels = results.filter(|result| result.round == round && result.opponent != Opponent::Wilds);
            prop_assert_ne!(duels.map(|result| result.damage_taken).max(), Some(0));
        }

        let rules = table.game().rules();
        let duel = largest_duel(rules, seed);
        prop_assert!(is_sound_at_its_end(rules, &duel));
        prop_assert!(Engine::Quick.resolve(rules, &duel).units.iter().all(|unit| unit.life >= 0));
        let opening = Fight::new(rules, &duel);
        if let Some((unit, _)) = opening.units().next() {
            prop_assert!(opening.threat_map(unit).peak().is_finite() && opening.heal_map(unit).peak().is_finite());
        }
    }
}
