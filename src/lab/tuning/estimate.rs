//! Fits the quick estimate's weights, so that it names the likelier winner of real fights as often as it can.

use std::ops::RangeInclusive;

use crate::combat::{Engine, Group, Setup};
use crate::lab::balance::arena::Arena;
use crate::lab::balance::survey::{SurveyedGame, duels_of};
use crate::lab::odds::Tally;
use crate::lab::simulation::Stopped;
use crate::rules::schema::Estimate;
use crate::rules::{RuleSet, Rules};

/// The limits of a weight in the rule file.
const WEIGHTS: RangeInclusive<i32> = -50..=300;
/// Each weight in turn is moved by each of these, for as long as that helps.
const STEPS: [i32; 4] = [24, 12, 6, 3];
/// Fights on the full engine, to learn the odds of each line-up.
const RUNS: u64 = 8;

fn weights(estimate: &mut Estimate) -> impl Iterator<Item = &mut i32> {
    (estimate.role_percent.values_mut())
        .chain(&mut estimate.star_percent)
        .chain(estimate.main_percent.values_mut())
        .chain(estimate.tier_percent.values_mut())
        .chain(estimate.combination_percent.values_mut())
        .chain(estimate.defence_percent.values_mut())
}

/// Improves `set` in place, so that a fit that is stopped keeps what it has.
pub fn fit(arena: Arena<'_>, set: &mut RuleSet, games: &[SurveyedGame]) -> Result<(), Stopped> {
    let setups: Vec<&Setup> = duels_of(games).map(|duel| &duel.setup).collect();
    let indices = 0..setups.len() as u64;
    let tallies =
        arena.each(indices.clone(), |index| Tally::of(arena.rules, setups[index as usize], Engine::Full, RUNS))?;
    // Of all the runs of the full engine, those that the estimate's winner won.
    let agreement = |set: &RuleSet| {
        let rules = Rules::compile(set.clone());
        let won = |index: u64| {
            let winner: Option<Group> = Engine::Quick.resolve(&rules, setups[index as usize]).winner;
            winner.map_or(0, |group| tallies[index as usize].wins[group])
        };
        Ok(arena.each(indices.clone(), won)?.iter().sum::<u64>())
    };

    let mut best = agreement(set)?;
    for step in STEPS {
        for weight in 0..weights(&mut set.estimate).count() {
            for change in [step, -step] {
                while let Some(changed) = with_weight_changed(set, weight, change) {
                    let agreed = agreement(&changed)?;
                    if agreed <= best {
                        break;
                    }
                    *set = changed;
                    best = agreed;
                }
            }
        }
    }
    Ok(())
}

/// None if that would take the weight beyond its limits.
fn with_weight_changed(set: &RuleSet, weight: usize, change: i32) -> Option<RuleSet> {
    let mut set = set.clone();
    let value = weights(&mut set.estimate).nth(weight)?;
    *value += change;
    WEIGHTS.contains(value).then_some(set)
}
