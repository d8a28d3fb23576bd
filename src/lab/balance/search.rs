//! The search for the best answer to a field of opponents.
//!
//! One game says little, so no plan is ever played twice. The search instead keeps a chance for each option of each
//! choice, and draws a new plan for every seat. After a generation of games, the options that placed well become
//! likelier. Every game thus informs every choice at once, and noise averages out. Optimisers for real numbers, such as
//! CMA-ES, do not fit choices like "which element".

use super::arena::{Arena, Seeds, TESTED_SEATS, draw_opponents};
use super::chances::Chances;
use super::space::{Choice, PlanKind};
use crate::bot::Policy;
use crate::lab::simulation::{Stopped, search_dice};
use crate::rules::RuleSet;
use crate::rules::plan::{LookAhead, Plan};

/// How hard to search for each plan.
#[derive(Debug, Clone, Copy)]
pub struct SearchLength {
    pub generations: u32,
    /// Plans tried in each generation.
    pub trials: u64,
}

#[derive(Clone)]
pub struct Search {
    /// Supplies what no choice sets.
    start: Plan,
    choices: Vec<Choice>,
    /// One for each choice.
    chances: Vec<Chances>,
}

/// A plan that was drawn, and how it placed.
struct TriedPlan {
    /// The index of the search that drew it.
    search: usize,
    /// The option of each choice.
    options: Vec<usize>,
    place: f64,
}

impl Search {
    /// A search in which every option is as likely as the next.
    pub fn new(rules: &RuleSet, kind: PlanKind, start: Plan) -> Self {
        let choices = kind.choices(rules);
        let chances = choices.iter().map(|choice| Chances::even(choice.options)).collect();
        Self { start, choices, chances }
    }

    /// Moves a share of each choice's chance to the option that `plan` has, where it has one.
    pub fn lean_towards(&mut self, plan: &Plan, share: f64) {
        for (choice, chances) in self.choices.iter().zip(&mut self.chances) {
            let changes_nothing = |&option: &usize| {
                let mut changed = plan.clone();
                choice.apply(&mut changed, option);
                changed == *plan
            };
            if let Some(own) = (0..choice.options).find(changes_nothing) {
                chances.favour(own, share);
            }
        }
    }

    /// Spreads a share of each choice's chance evenly again.
    pub fn reopen(&mut self, share: f64) {
        for chances in &mut self.chances {
            chances.reopen(share);
        }
    }

    pub fn look_ahead_by(&mut self, look_ahead: LookAhead) {
        self.start.look_ahead = look_ahead;
    }

    /// The plan with the likeliest option of each choice.
    pub fn best(&self) -> Plan {
        self.plan_with(&self.chances.iter().map(Chances::likeliest).collect::<Vec<_>>())
    }

    fn plan_with(&self, options: &[usize]) -> Plan {
        let mut plan = self.start.clone();
        for (choice, &option) in self.choices.iter().zip(options) {
            choice.apply(&mut plan, option);
        }
        plan
    }

    fn learn(&mut self, trials: &[&TriedPlan]) {
        for (index, (choice, chances)) in self.choices.iter().zip(&mut self.chances).enumerate() {
            let results: Vec<(usize, f64)> = trials.iter().map(|trial| (trial.options[index], trial.place)).collect();
            chances.learn(&results, choice.is_ordered);
        }
    }
}

/// Advances several searches in the same games, against opponents drawn from `field`.
pub fn run(
    arena: Arena<'_>,
    searches: &mut [Search],
    field: &[Policy],
    length: SearchLength,
    seeds: &mut Seeds,
) -> Result<(), Stopped> {
    let games = (length.trials * searches.len() as u64).div_ceil(TESTED_SEATS as u64);
    for _ in 0..length.generations {
        let trials = arena.each(seeds.take(games), |seed| play(arena, searches, field, seed))?;
        for (index, search) in searches.iter_mut().enumerate() {
            let own: Vec<&TriedPlan> = trials.iter().flatten().filter(|trial| trial.search == index).collect();
            search.learn(&own);
        }
    }
    Ok(())
}

fn play(arena: Arena<'_>, searches: &[Search], field: &[Policy], seed: u64) -> Vec<TriedPlan> {
    let mut dice = search_dice(seed);
    let opponents = draw_opponents(field, &mut dice);
    let mut trials = Vec::new();
    let mut tested = Vec::new();
    for _ in 0..TESTED_SEATS {
        let search = dice.below(searches.len());
        let options: Vec<usize> = searches[search].chances.iter().map(|chances| chances.draw(&mut dice)).collect();
        tested.push(Policy::following(searches[search].plan_with(&options)));
        trials.push(TriedPlan { search, options, place: 0.0 });
    }
    for (trial, place) in trials.iter_mut().zip(arena.places(seed, &tested, &opponents)) {
        trial.place = place.into();
    }
    trials
}
