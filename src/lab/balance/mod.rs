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
mod measure_augments;
mod measure_fights;
mod measure_games;
pub mod page;
pub mod picks;
mod search;
mod shapes;
mod space;
pub mod styles;
pub mod survey;

#[cfg(test)]
pub(super) mod tests;

use std::sync::Arc;

pub use effort::{Effort, Workload};

use crate::rules::{Named, Rules};
use answers::Answers;
use arena::{Arena, Seeds, Stopped, Watcher};
use findings::{Findings, NamedPlan};
use measure_games::GameMeasurer;
use styles::{StylePlans, StyleSearch};

/// Searches and measures. If the watcher stops it, the findings hold what was finished.
pub fn run(rules: &Arc<Rules>, workload: &Workload, seed: u32, watcher: &dyn Watcher) -> Findings {
    let mut findings = Findings::new(rules, workload, seed);
    let arena = Arena { rules, watcher };
    findings.interrupted = find(arena, workload, &mut Seeds::of_run(seed), &mut findings).is_err();
    findings
}

fn find(arena: Arena<'_>, workload: &Workload, seeds: &mut Seeds, findings: &mut Findings) -> Result<(), Stopped> {
    let plans = search_styles(arena, workload, seeds, findings)?;
    let measured = Arena { rules: &Arc::new(Rules::compile(workload.measured_rules(arena.rules))), ..arena };
    if arena.rules.has_augments() {
        let recipe = answers::best_recipe(arena, workload, seeds)?;
        findings.plans.push(NamedPlan::new("recipe", recipe.clone()));
        let games = GameMeasurer::new(measured, workload, seeds)?;
        findings.sections.extend([games.winners(), games.bosses(), games.pace()]);
        findings.sections.push(measure_augments::choosing(arena, seeds.take(workload.augment_games / 3))?);
        findings.sections.push(games.best_recipe(recipe)?);
        findings.sections.push(games.kinds_of_plan(&plans)?);
        findings.sections.push(measure_augments::augments(arena, seeds.take(workload.augment_games))?);
        return Ok(());
    }

    let answers = Answers::search(arena, workload, &plans, seeds)?;
    findings.plans.extend(answers.named(arena.rules));
    let games = GameMeasurer::new(measured, workload, seeds)?;
    findings.sections.push(games.best_answers(&answers)?);
    findings.sections.push(games.difficulties()?);
    findings.sections.push(games.kinds_of_plan(&plans)?);
    findings.sections.push(games.element_cards(&answers)?);
    findings.sections.push(games.styles());
    findings.sections.push(games.pace());

    let fights = measure_fights::FightMeasurer::new(arena, workload, &games.into_master_games());
    if let Some(fights) = fights {
        findings.sections.push(fights.triples(seeds)?);
        findings.sections.push(fights.bonuses(seeds)?);
        findings.sections.push(fights.roles(seeds)?);
    }
    Ok(())
}

fn search_styles(
    arena: Arena<'_>,
    workload: &Workload,
    seeds: &mut Seeds,
    findings: &mut Findings,
) -> Result<StylePlans, Stopped> {
    let StyleSearch { plans, rules, gains } = StyleSearch::run(arena, workload, seeds)?;
    findings
        .plans
        .extend(plans.iter().map(|(style, plan)| NamedPlan::new(style.name(), effort::as_master(arena.rules, plan))));
    findings.adopted = Some(rules);
    findings.gains = gains?;
    Ok(plans)
}
