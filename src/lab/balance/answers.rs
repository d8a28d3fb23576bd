//! The best answers to a rule set's masters: a fixed recipe, a plan of any kind, and one that buys only neutral cards.

use super::arena::{Arena, Seeds};
use super::effort::{Workload, as_master};
use super::findings::NamedPlan;
use super::search::{self, Search};
use super::space::PlanKind;
use super::styles::{self, StylePlans};
use crate::bot::Policy;
use crate::lab::simulation::Stopped;
use crate::rules::plan::{AugmentChoice, LookAhead, Plan};
use crate::rules::{RuleSet, Style};

/// Enough look-ahead to punish a formation that only fools bots without any, at an eighth of a master's cost.
const LIGHT_LOOK_AHEAD: LookAhead =
    LookAhead { purchase_fights: 8, spending_fights: 6, formation_fights: 48, remembered_boards: 8 };
/// How much of what a search has learned is given up when its opponents begin to look ahead.
const REOPENED_SHARE: f64 = 0.25;

pub struct Answers {
    /// It never looks at an opponent, and never looks ahead.
    pub recipe: Plan,
    pub best: Plan,
    pub neutral_only: Plan,
}

impl Answers {
    /// `found` has the styles' new plans, which compete to be the best answer too.
    pub fn search(
        arena: Arena<'_>,
        workload: &Workload,
        found: &StylePlans,
        seeds: &mut Seeds,
    ) -> Result<Self, Stopped> {
        let mut kinds = vec![PlanKind::Recipe; workload.starts];
        kinds.extend(vec![PlanKind::Free; workload.starts]);
        kinds.push(PlanKind::NeutralOnly);
        let (mut plans, field) = search_kinds(arena, workload, &kinds, seeds)?;
        let neutral_only = plans.remove(2 * workload.starts);
        let mut finalists = plans.split_off(workload.starts);
        finalists.extend(found.values().map(with_light_look_ahead));
        let games = workload.sharpening.trials / 2;
        let recipe = winner(arena, plans, &field, games, seeds)?;
        let best = winner(arena, finalists, &field, games, seeds)?;
        Ok(Self { recipe, best, neutral_only })
    }

    pub fn named(&self, rules: &RuleSet) -> [NamedPlan; 3] {
        [
            NamedPlan::new("recipe", self.recipe.clone()),
            NamedPlan::new("best", as_master(rules, &self.best)),
            NamedPlan::new("neutral-only", as_master(rules, &self.neutral_only)),
        ]
    }
}

/// The best recipe alone.
pub fn best_recipe(arena: Arena<'_>, workload: &Workload, seeds: &mut Seeds) -> Result<Plan, Stopped> {
    let (plans, field) = search_kinds(arena, workload, &vec![PlanKind::Recipe; workload.starts], seeds)?;
    winner(arena, plans, &field, workload.sharpening.trials / 2, seeds)
}

/// A plan for each of `kinds`, and the field that they were last tried against.
fn search_kinds(
    arena: Arena<'_>,
    workload: &Workload,
    kinds: &[PlanKind],
    seeds: &mut Seeds,
) -> Result<(Vec<Plan>, Vec<Policy>), Stopped> {
    let masters = styles::present_plans(arena.rules);
    let start = |&kind: &PlanKind| {
        let mut plan = masters[Style::Reroller].clone();
        if kind == PlanKind::Recipe {
            plan.mistakes.augment_choice = AugmentChoice::Ranking;
        }
        Search::new(arena.rules, kind, plan)
    };
    let mut searches: Vec<Search> = kinds.iter().map(start).collect();

    arena.watcher.begin("Searching for the best answers");
    let field: Vec<Policy> = masters.values().cloned().map(Policy::following).collect();
    search::run(arena, &mut searches, &field, workload.plans, seeds)?;

    arena.watcher.begin("Sharpening them against look-ahead");
    let field: Vec<Policy> = masters.values().map(|plan| Policy::following(with_light_look_ahead(plan))).collect();
    for (search, &kind) in searches.iter_mut().zip(kinds) {
        search.reopen(REOPENED_SHARE);
        if kind != PlanKind::Recipe {
            search.look_ahead_by(LIGHT_LOOK_AHEAD);
        }
    }
    search::run(arena, &mut searches, &field, workload.sharpening, seeds)?;

    arena.watcher.begin("Choosing among the finalists");
    Ok((searches.iter().map(Search::best).collect(), field))
}

fn with_light_look_ahead(plan: &Plan) -> Plan {
    Plan { look_ahead: LIGHT_LOOK_AHEAD, ..plan.clone() }
}

/// The plan that places best beside a field. In each heat the plans share `games` tables, and the worse half drop out.
fn winner(
    arena: Arena<'_>,
    mut plans: Vec<Plan>,
    field: &[Policy],
    games: u64,
    seeds: &mut Seeds,
) -> Result<Plan, Stopped> {
    while plans.len() > 1 {
        let policies: Vec<Policy> = plans.iter().cloned().map(Policy::following).collect();
        let places = arena.places_beside(seeds.take(games), &policies, field)?;
        let mut ranked: Vec<(f64, Plan)> = places.into_iter().zip(plans).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.truncate(ranked.len().div_ceil(2));
        plans = ranked.into_iter().map(|(_, plan)| plan).collect();
    }
    Ok(plans.swap_remove(0))
}
