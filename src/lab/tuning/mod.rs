//! Fitting a rule set's numbers: traits and combinations to their targets, the bots' plans to those, and
//! the quick estimate to the engine.

mod bonuses;
mod estimate;
mod leanings;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::balance::Effort;
use super::balance::arena::{Arena, Seeds};
use super::balance::picks::random_picks;
use super::balance::styles::StyleSearch;
use super::balance::survey::{SurveyedGame, boards_of, survey};
use crate::bot::Policy;
use crate::lab::simulation::{Stopped, Watcher};
use crate::rules::{Difficulty, Named, RuleSet, Rules, named};

/// How much work a fit does.
#[derive(Debug, Clone, Copy)]
pub struct FitWorkload {
    /// Between bots, for real boards and fights to fit on.
    pub games: u64,
    pub passes: u32,
    /// For each measurement of each pass.
    pub fights: u64,
    /// For the bots' plans.
    pub search: Effort,
    /// Between bots that choose augments at random.
    pub augment_games: u64,
}

impl FitWorkload {
    pub const USUAL: Self = Self { games: 120, passes: 8, fights: 4000, search: Effort::Full, augment_games: 30_000 };
}

named!(
    /// What can be fitted. Each depends on those before it.
    Part, "part" { Bonuses = "bonuses", Plans = "plans", Leanings = "leanings", Estimate = "estimate" }
);

/// The rule set with some parts fitted, and whether the fit got to its end. One that is stopped keeps what it has.
pub fn fit(
    rules: &RuleSet,
    parts: &[Part],
    workload: FitWorkload,
    seed: u32,
    watcher: &dyn Watcher,
) -> (RuleSet, Result<(), Stopped>) {
    let mut set = rules.clone();
    let mut seeds = Seeds::of_run(seed);
    for &part in Part::ALL.iter().filter(|part| parts.contains(part)) {
        let rules = Arc::new(Rules::compile(set.clone()));
        let result = fit_part(Arena { rules: &rules, watcher }, part, &mut set, workload, &mut seeds);
        if result.is_err() {
            return (set, result);
        }
    }
    (set, Ok(()))
}

fn fit_part(
    arena: Arena<'_>,
    part: Part,
    set: &mut RuleSet,
    workload: FitWorkload,
    seeds: &mut Seeds,
) -> Result<(), Stopped> {
    match part {
        Part::Bonuses => {
            arena.watcher.begin("Fitting traits and combinations");
            let boards = boards_of(&games(arena, Difficulty::Hard, workload, seeds)?);
            if boards.is_empty() { Ok(()) } else { bonuses::fit(arena, set, &boards, workload, seeds) }
        }
        Part::Plans => {
            let search = StyleSearch::run(arena, &workload.search.workload(), seeds)?;
            *set = search.rules;
            search.gains.map(drop)
        }
        Part::Leanings if !set.has_augments() => Ok(()),
        Part::Leanings => {
            arena.watcher.begin("Fitting when each augment is good");
            leanings::fit(set, &random_picks(arena, seeds.take(workload.augment_games))?);
            Ok(())
        }
        Part::Estimate => {
            arena.watcher.begin("Fitting the quick estimate");
            estimate::fit(arena, set, &games(arena, Difficulty::Normal, workload, seeds)?)
        }
    }
}

fn games(
    arena: Arena<'_>,
    difficulty: Difficulty,
    workload: FitWorkload,
    seeds: &mut Seeds,
) -> Result<Vec<SurveyedGame>, Stopped> {
    survey(arena, seeds.take(workload.games), &[Policy::Skilled(difficulty)])
}
