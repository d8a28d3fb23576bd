//! Balance: searching for the best plans under a rule set, and reporting what is dominant or useless.
//!
//! A way of playing counts as weak only after a search has tried hard to make it strong. [`run`] first searches, with
//! little or no look-ahead, and then measures in full on seeds that the search has not seen.

mod answers;
pub mod arena;
mod builds;
mod chances;
mod effort;
pub mod elements;
pub mod findings;
mod measure_attuning;
mod measure_augments;
mod measure_fights;
mod measure_games;
mod measure_pace;
pub mod page;
pub mod picks;
mod plan_text;
mod search;
mod shapes;
mod space;
pub mod styles;
pub mod survey;

#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

pub use effort::{Effort, Workload};

use crate::lab::simulation::{Stopped, Watcher};
use crate::rules::{Named, Rules};
use answers::Answers;
use arena::{Arena, Seeds};
use findings::{Findings, NamedPlan};
use measure_fights::FightMeasurer;
use measure_games::GameMeasurer;
use styles::{StylePlans, StyleSearch};

/// Searches and measures. If the watcher stops it, the findings hold what was finished.
pub fn run(rules: &Arc<Rules>, workload: &Workload, seed: u32, watcher: &dyn Watcher) -> Findings {
    let mut findings = Findings::new(rules, workload, seed);
    let arena = Arena { rules, watcher };
    findings.interrupted = find(arena, workload, &mut Seeds::of_run(seed), &mut findings).is_err();
    findings
}

/// Adds each result to `findings` as soon as it is known.
fn find(arena: Arena<'_>, workload: &Workload, seeds: &mut Seeds, findings: &mut Findings) -> Result<(), Stopped> {
    let StyleSearch { plans, rules, gains } = StyleSearch::run(arena, workload, seeds)?;
    for (style, plan) in &plans {
        findings.plans.push(NamedPlan::new(style.name(), effort::as_master(arena.rules, plan)));
    }
    findings.adopted = Some(rules);
    findings.gains = gains?;
    if arena.rules.has_augments() {
        measure_with_augments(arena, workload, &plans, seeds, findings)
    } else {
        measure_without_augments(arena, workload, &plans, seeds, findings)
    }
}

fn measure_with_augments(
    arena: Arena<'_>,
    workload: &Workload,
    plans: &StylePlans,
    seeds: &mut Seeds,
    findings: &mut Findings,
) -> Result<(), Stopped> {
    let recipe = answers::best_recipe(arena, workload, seeds)?;
    findings.plans.push(NamedPlan::new("recipe", recipe.clone()));
    let measured_rules = workload.measured_rules(arena.rules);
    let games = GameMeasurer::new(Arena { rules: &measured_rules, ..arena }, workload, seeds)?;
    findings.sections.extend([games.winners(), games.bosses(), games.pace()]);
    findings.sections.push(measure_augments::choosing(arena, seeds.take(workload.augment_games / 3))?);
    findings.sections.push(games.best_recipe(recipe)?);
    findings.sections.push(games.kinds_of_plan(plans)?);
    if arena.rules.attuning.per_round > 0 {
        findings.sections.push(games.attuning()?);
    }
    findings.sections.push(measure_augments::augments(arena, seeds.take(workload.augment_games))?);
    Ok(())
}

fn measure_without_augments(
    arena: Arena<'_>,
    workload: &Workload,
    plans: &StylePlans,
    seeds: &mut Seeds,
    findings: &mut Findings,
) -> Result<(), Stopped> {
    let answers = Answers::search(arena, workload, plans, seeds)?;
    findings.plans.extend(answers.named(arena.rules));
    let measured_rules = workload.measured_rules(arena.rules);
    let games = GameMeasurer::new(Arena { rules: &measured_rules, ..arena }, workload, seeds)?;
    findings.sections.push(games.best_answers(&answers)?);
    findings.sections.push(games.difficulties()?);
    findings.sections.push(games.kinds_of_plan(plans)?);
    findings.sections.push(games.element_cards(&answers)?);
    findings.sections.push(games.styles());
    findings.sections.push(games.pace());

    if let Some(fights) = FightMeasurer::new(arena, workload, &games.into_master_games()) {
        findings.sections.push(fights.triples(seeds)?);
        findings.sections.push(fights.bonuses(seeds)?);
        findings.sections.push(fights.roles(seeds)?);
    }
    Ok(())
}
