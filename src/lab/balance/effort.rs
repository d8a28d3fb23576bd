//! How much work a balance run does. All of it is counted in games and fights, so a run is the same on any machine.

use std::sync::Arc;

use super::search::SearchLength;
use crate::rules::plan::Plan;
use crate::rules::{Difficulty, RuleSet, Rules, Style, named};

named!(Effort, "effort" { Quick = "quick", Full = "full" });

#[derive(Debug, Clone, Copy)]
pub struct Workload {
    pub effort: Effort,
    pub builds: SearchLength,
    /// For each plan, without look-ahead.
    pub plans: SearchLength,
    /// The most passes of the search for the styles' plans.
    pub passes: u32,
    /// How many separate searches there are for the best recipe, and for the best plan of any kind.
    pub starts: usize,
    /// Those searches then go on for so long against opponents with a little look-ahead.
    pub sharpening: SearchLength,
    /// For each row that needs bots with look-ahead.
    pub slow_games: u64,
    /// For each row that does not.
    pub fast_games: u64,
    /// For the rows about single augments, which share them, and a third as many for each way to choose.
    pub augment_games: u64,
    /// For each row about single fights.
    pub fights: u64,
    /// The percentage of their look-ahead that bots keep while they are measured.
    pub look_ahead_share: u32,
}

impl Effort {
    pub fn workload(self) -> Workload {
        let length = |generations: u32, trials: u64| SearchLength { generations, trials };
        match self {
            Self::Quick => Workload {
                effort: self,
                builds: length(6, 200),
                plans: length(8, 350),
                passes: 1,
                starts: 1,
                sharpening: length(2, 80),
                slow_games: 40,
                fast_games: 400,
                augment_games: 3000,
                fights: 2000,
                look_ahead_share: 10,
            },
            Self::Full => Workload {
                effort: self,
                builds: length(12, 700),
                plans: length(14, 800),
                passes: 3,
                starts: 2,
                sharpening: length(6, 400),
                slow_games: 280,
                fast_games: 2000,
                augment_games: 15_000,
                fights: 12_000,
                look_ahead_share: 100,
            },
        }
    }
}

impl Workload {
    /// The rules under which bots are measured: they keep only their share of the look-ahead.
    pub(super) fn measured_rules(&self, rules: &RuleSet) -> Arc<Rules> {
        let mut set = rules.clone();
        for skill in set.bots.difficulties.values_mut() {
            for fights in [&mut skill.estimates, &mut skill.rehearsals, &mut skill.spending_fights] {
                *fights = (*fights * self.look_ahead_share).div_ceil(100);
            }
        }
        Arc::new(Rules::compile(set))
    }
}

/// A plan with the look-ahead of the rule set's masters.
pub(super) fn as_master(rules: &RuleSet, plan: &Plan) -> Plan {
    Plan { look_ahead: Plan::of(rules, Style::Saver, Difficulty::Master).look_ahead, ..plan.clone() }
}
