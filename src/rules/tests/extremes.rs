//! Any rule file that passes validation can be played.

use std::sync::Arc;

use proptest::prelude::*;
use serde_json::Value;

use super::seeded;
use crate::bot::Policy;
use crate::combat::{Fight, Setup};
use crate::rules::shape::{Shape, Shaped};
use crate::rules::{Dice, Difficulty, Element, Purpose, RuleSet, Rules};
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
        Shape::Object(keys) => {
            for key in keys {
                push_to_limits(&mut value[key.name], &key.shape, dice, share, high);
            }
        }
        _ => {}
    }
}

fn extreme_rules(seed: u64, share: i32, high: i32) -> Rules {
    let mut file = Rules::shipped().to_value();
    push_to_limits(&mut file, &RuleSet::shape(()), &mut Dice::new(seed, Purpose::Bot, [0; 3]), share, high);
    let mut set: RuleSet = serde_json::from_value(file).unwrap();
    satisfy_relations(&mut set);
    // The longest game has thousands of rounds, which would only repeat the first twenty.
    set.game.starting_life = set.game.starting_life.min(8 * set.game.base_damage.iter().min().unwrap());
    Rules::from_value(serde_json::to_value(set).unwrap()).unwrap()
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
    let rules = extreme_rules(0, 100, 0);
    assert_eq!(Fight::new(&rules, &"a: d4 tank ice; b: d5 wolf".parse().unwrap()).living().count(), 2);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_valid_rules_play_a_game_to_its_end(
        seed: u64,
        share in prop::sample::select(&[10, 50, 100][..]),
        high in prop::sample::select(&[0, 50, 50, 90, 100][..]),
    ) {
        let rules = Arc::new(extreme_rules(seed, share, high));
        let against = [Difficulty::Normal, Difficulty::Easy, Difficulty::Normal, Difficulty::Master].map(Policy::Skilled);
        let mut table = Table::of_bots(Arc::clone(&rules), seed, &Policy::Random, &against);
        for _ in 0..100 {
            table.play_round(Fight::resolve);
            prop_assert_eq!(table.game().audit(), Ok(()));
        }
        prop_assert_eq!(table.game().living().count(), 0);

        // Short games rarely reach three stars, where the multipliers are largest.
        let squad: Setup = format!("a: {FULL_SQUAD}; b: nobody").parse().unwrap();
        let board = || squad.units.iter().map(|unit| (unit.hex, unit.fighter));
        let fight = Fight::at(&rules, &Setup::duel(seed, board(), board()), u32::MAX);
        prop_assert!(fight.units().all(|(_, unit)| (0..=unit.stats.life).contains(&unit.life) && unit.shield >= 0));
    }
}
