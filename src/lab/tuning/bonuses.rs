//! Fits the strength of each trait tier and each combination, by measuring and nudging in turn.

use std::sync::Arc;

use enum_map::EnumMap;

use super::Workload;
use crate::game::Lineup;
use crate::lab::balance::arena::{Arena, Seeds, Stopped};
use crate::lab::balance::elements::{Bonus, Duels};
use crate::rules::{Combination, Element, RuleSet, Rules};

/// The points of win rate that each tier should add. The first adds most, so that a board of many elements can keep up
/// with one that has three top tiers.
const TIER_POINTS: [f64; 3] = [8.0, 7.0, 5.5];
/// The same for a combination. A triple has from none to two, so more would pull the triples apart.
const COMBINATION_POINTS: f64 = 6.3;
/// A number this near its target is left alone. The next whole number might overshoot it.
const NEAR_ENOUGH: f64 = 1.0;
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

    /// Moves every knob part of the way to where its measurement says that it belongs.
    fn nudge(&mut self, duels: &Duels<'_>, fights: u64, pull: f64, seeds: &mut Seeds) -> Result<(), Stopped> {
        for bonus in Bonus::all() {
            let (knob, target) = match bonus {
                Bonus::Tier(element, tier) => {
                    let index = usize::from(tier) - 1;
                    (&mut self.tier_steps[element][index], TIER_POINTS[index])
                }
                Bonus::Combination(combination) => (&mut self.combinations[combination], COMBINATION_POINTS),
            };
            let added = duels.added_by(seeds.take(fights), bonus)?.value;
            if (added - target).abs() > NEAR_ENOUGH {
                let factor = (target / added.max(1.0)).clamp(0.5, 1.8);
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
    shapes: &[Lineup],
    workload: Workload,
    seeds: &mut Seeds,
) -> Result<(), Stopped> {
    let mut knobs = Knobs::of(set);
    for pass in 0..workload.passes {
        let rules = Arc::new(Rules::compile(knobs.applied_to(set)));
        let duels = Duels { arena: Arena { rules: &rules, ..arena }, shapes };
        knobs.nudge(&duels, workload.fights, 3.0 / f64::from(3 + pass), seeds)?;
        *set = knobs.applied_to(set);
    }
    Ok(())
}
