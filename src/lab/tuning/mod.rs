//! Fitting a rule set's numbers: traits and combinations to their targets, and the quick estimate to the engine.

mod bonuses;
mod estimate;

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::balance::arena::{Arena, Seeds, Stopped, Watcher};
use super::balance::survey::{Surveyed, boards_of, survey};
use crate::bot::Policy;
use crate::rules::{Difficulty, RuleSet, Rules};

/// How much work a fit does.
#[derive(Debug, Clone, Copy)]
pub struct Workload {
    /// Between bots, for real boards and fights to fit on.
    pub games: u64,
    pub passes: u32,
    /// For each measurement of each pass.
    pub fights: u64,
}

impl Workload {
    pub const USUAL: Self = Self { games: 120, passes: 8, fights: 4000 };
}

/// The rule set with its numbers fitted, and whether the fit got to its end. One that is stopped keeps what it has.
pub fn fit(rules: &Arc<Rules>, workload: Workload, seed: u32, watcher: &dyn Watcher) -> (RuleSet, Result<(), Stopped>) {
    let mut set = RuleSet::clone(rules);
    let result = fit_in_place(Arena { rules, watcher }, &mut set, workload, &mut Seeds::of_run(seed));
    (set, result)
}

fn fit_in_place(arena: Arena<'_>, set: &mut RuleSet, workload: Workload, seeds: &mut Seeds) -> Result<(), Stopped> {
    arena.watcher.begin("Fitting traits and combinations");
    let boards = boards_of(&games(arena, Difficulty::Hard, workload, seeds)?);
    if boards.is_empty() {
        return Ok(());
    }
    bonuses::fit(arena, set, &boards, workload, seeds)?;

    arena.watcher.begin("Fitting the quick estimate");
    let rules = Arc::new(Rules::compile(set.clone()));
    let arena = Arena { rules: &rules, ..arena };
    estimate::fit(arena, set, &games(arena, Difficulty::Normal, workload, seeds)?)
}

fn games(
    arena: Arena<'_>,
    difficulty: Difficulty,
    workload: Workload,
    seeds: &mut Seeds,
) -> Result<Vec<Surveyed>, Stopped> {
    survey(arena, seeds.take(workload.games), &[Policy::Skilled(difficulty)])
}
