//! The best plan for each style, by the double-oracle loop: answer the table of plans, add the answers, and repeat.

use enum_map::EnumMap;

use super::arena::{Arena, Seeds};
use super::builds;
use super::effort::Workload;
use super::search::{self, Search, SearchLength};
use super::space::PlanKind;
use crate::bot::Policy;
use crate::lab::simulation::Stopped;
use crate::rules::plan::{Build, LookAhead, Plan};
use crate::rules::{Difficulty, Named, RuleSet, Style};

/// The loop ends when no answer places better than its style's plan by this much.
const LITTLE_GAIN: f64 = 0.15;
/// Each search begins with this share of its chances on the options that the style's plan has now.
const PRESENT_PLAN_SHARE: f64 = 0.25;

pub type StylePlans = EnumMap<Style, Plan>;

/// New builds and new plans for the styles. The bots' own may have been found under other rules.
pub struct StyleSearch {
    pub plans: StylePlans,
    /// The rule set, with bots that play those plans.
    pub rules: RuleSet,
    /// Each pass's largest gain. A search that was stopped among its passes still has plans.
    pub gains: Result<Vec<f64>, Stopped>,
}

impl StyleSearch {
    pub fn run(arena: Arena<'_>, workload: &Workload, seeds: &mut Seeds) -> Result<Self, Stopped> {
        let mut plans = present_plans(arena.rules);
        arena.watcher.begin("Searching for builds");
        let builds = builds::best(arena, &plans, workload.builds, seeds)?;
        for plan in plans.values_mut() {
            plan.squad.builds.clone_from(&builds);
        }
        arena.watcher.begin("Searching for each style's plan");
        let gains = improve(arena, &mut plans, workload.passes, workload.plans, seeds);
        Ok(Self { rules: adopted(arena.rules, &plans, builds), plans, gains })
    }
}

/// The plans that the rule set's masters have, without their look-ahead.
pub fn present_plans(rules: &RuleSet) -> StylePlans {
    EnumMap::from_fn(|style| without_look_ahead(&Plan::of(rules, style, Difficulty::Master)))
}

pub fn without_look_ahead(plan: &Plan) -> Plan {
    Plan { look_ahead: LookAhead::default(), ..plan.clone() }
}

/// The rule set, with masters that do not look ahead.
pub fn rules_without_look_ahead(rules: &RuleSet) -> RuleSet {
    let mut set = rules.clone();
    let master = &mut set.bots.difficulties[Difficulty::Master];
    master.estimates = 0;
    master.rehearsals = 0;
    master.spending_fights = 0;
    set
}

/// Improves `plans` in place, so that a loop that is stopped keeps what it has. Returns each pass's largest gain.
fn improve(
    arena: Arena<'_>,
    plans: &mut StylePlans,
    most_passes: u32,
    length: SearchLength,
    seeds: &mut Seeds,
) -> Result<Vec<f64>, Stopped> {
    let mut field: Vec<Policy> = plans.values().cloned().map(Policy::following).collect();
    let mut gains = Vec::new();
    for _ in 0..most_passes {
        let search_for = |&style: &Style| {
            let mut search = Search::new(arena.rules, PlanKind::Style(style), plans[style].clone());
            search.lean_towards(&plans[style], PRESENT_PLAN_SHARE);
            search
        };
        let mut searches: Vec<Search> = Style::ALL.iter().map(search_for).collect();
        search::run(arena, &mut searches, &field, length, seeds)?;

        let mut largest_gain = 0.0;
        for (plan, search) in plans.values_mut().zip(&searches) {
            let answer = search.best();
            let rivals = [Policy::following(plan.clone()), Policy::following(answer.clone())];
            let places = arena.places_beside(seeds.take(length.trials), &rivals, &field)?;
            let gain = places[0] - places[1];
            if gain > 0.0 {
                *plan = answer;
            }
            largest_gain = gain.max(largest_gain);
        }
        gains.push(largest_gain);
        if largest_gain < LITTLE_GAIN {
            break;
        }
        field.extend(plans.values().cloned().map(Policy::following));
    }
    Ok(gains)
}

/// The rule set with these plans and builds for its bots.
fn adopted(rules: &RuleSet, plans: &StylePlans, builds: Vec<Build>) -> RuleSet {
    let mut set = rules.clone();
    set.bots.builds = builds;
    let master = &mut set.bots.difficulties[Difficulty::Master];
    // A plan that was found already holds whatever the difficulty and the style used to add to it.
    master.savings = 0;
    master.level_delay = 0;
    for (style, plan) in set.bots.styles.values_mut().zip(plans.values()) {
        style.extra_savings = 0;
        style.level_lead = 0;
        style.favourites = plan.squad.width;
        style.core = plan.squad.core;
        style.third_element_round = plan.squad.third_element_round;
        style.tank_share = plan.squad.tank_share;
        style.healer_share = plan.squad.healer_share;
        style.spending = plan.spending.clone();
        style.formation = plan.formation;
    }
    set
}
