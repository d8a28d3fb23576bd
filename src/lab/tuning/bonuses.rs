//! Fits the strength of each trait tier and each combination, by measuring and nudging in turn.

use std::ops::RangeInclusive;
use std::sync::Arc;

use enum_map::EnumMap;

use super::FitWorkload;
use crate::game::Lineup;
use crate::lab::balance::arena::{Arena, Seeds};
use crate::lab::balance::elements::{Bonus, ElementDuels};
use crate::lab::simulation::Stopped;
use crate::rules::{Combination, Element, RuleSet, Rules};

/// The points of win rate that a bonus is moved towards.
const AIM: f64 = 7.0;
/// A bonus that may well lie within this is left alone. The differences that remain are what keeps the triples level.
const ACCEPTED: RangeInclusive<f64> = 5.0..=9.5;
/// Times are kept to whole tenths of a second, so that the texts read well.
const TIME_STEP: u32 = 100;

/// The numbers under fit, before rounding.
struct Knobs {
    /// What each tier adds to the one below.
    tier_steps: EnumMap<Element, [f64; 3]>,
    combinations: EnumMap<Combination, f64>,
}

impl Knobs {
    fn of(set: &RuleSet) -> Self {
        let steps = |element: Element| {
            let [first, second, third] = set.elements[element].team_trait.amounts;
            [first, second - first, third - second].map(|step| f64::from(step.max(1)))
        };
        let combination = |combination: Combination| {
            let rules = &set.combinations[combination];
            match combination {
                Combination::Firestorm | Combination::Magma => f64::from(rules.burn_damage),
                Combination::MagnetStorm => f64::from(rules.amount),
                Combination::Frost | Combination::Steam => f64::from(rules.duration_ms),
                Combination::StormFront => 0.0,
            }
        };
        Self { tier_steps: EnumMap::from_fn(steps), combinations: EnumMap::from_fn(|each| combination(each).max(1.0)) }
    }

    fn applied_to(&self, set: &RuleSet) -> RuleSet {
        let whole = |knob: f64, most: i32| (knob.round() as i32).clamp(1, most);
        let time = |knob: f64| (knob / f64::from(TIME_STEP)).round().clamp(1.0, 600.0) as u32 * TIME_STEP;
        let mut set = set.clone();
        for (element, steps) in self.tier_steps {
            let most = if element == Element::Ice { 30 } else { 150 };
            let [first, second, third] = steps.map(|step| whole(step, most));
            set.elements[element].team_trait.amounts = [first, first + second, first + second + third];
        }
        for (combination, knob) in self.combinations {
            let rules = &mut set.combinations[combination];
            match combination {
                Combination::Firestorm | Combination::Magma => rules.burn_damage = whole(knob, 500),
                Combination::MagnetStorm => rules.amount = whole(knob, 500),
                Combination::Frost | Combination::Steam => rules.duration_ms = time(knob),
                // One face of the d20 more or less doubles or halves it, which is too coarse a step to fit.
                Combination::StormFront => {}
            }
        }
        set
    }

    /// Moves each knob that is clearly wrong part of the way to where its measurement says that it belongs.
    fn nudge(&mut self, duels: &ElementDuels<'_>, fights: u64, pull: f64, seeds: &mut Seeds) -> Result<(), Stopped> {
        for bonus in Bonus::all() {
            let knob = match bonus {
                Bonus::Tier(element, tier) => &mut self.tier_steps[element][usize::from(tier) - 1],
                Bonus::Combination(combination) => &mut self.combinations[combination],
            };
            let added = duels.added_by(seeds.take(fights), bonus)?;
            let is_too_weak = added.value + added.ci95 < *ACCEPTED.start();
            let is_too_strong = added.value - added.ci95 > *ACCEPTED.end();
            if is_too_weak || is_too_strong {
                let factor = (AIM / added.value.max(1.0)).clamp(0.5, 1.8);
                *knob *= 1.0 + pull * (factor - 1.0);
            }
        }
        Ok(())
    }
}

/// Improves `set` in place, so that a fit that is stopped keeps what it has. Later passes take smaller steps.
pub fn fit(
    arena: Arena<'_>,
    set: &mut RuleSet,
    boards: &[Lineup],
    workload: FitWorkload,
    seeds: &mut Seeds,
) -> Result<(), Stopped> {
    let mut knobs = Knobs::of(set);
    for pass in 0..workload.passes {
        let rules = Arc::new(Rules::compile(knobs.applied_to(set)));
        let duels = ElementDuels { arena: Arena { rules: &rules, ..arena }, boards };
        knobs.nudge(&duels, workload.fights, 3.0 / f64::from(3 + pass), seeds)?;
        *set = knobs.applied_to(set);
    }
    Ok(())
}
