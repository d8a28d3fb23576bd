//! How much work a balance run does. All of it is counted in games and fights, so a run is the same on any machine.

use super::search::Rounds;
use crate::rules::plan::Plan;
use crate::rules::{Difficulty, RuleSet, Style, named};

named!(Effort, "effort" { Quick = "quick", Full = "full" });

#[derive(Debug, Clone, Copy)]
pub struct Workload {
    pub effort: Effort,
    pub builds: Rounds,
    /// For each plan, without look-ahead.
    pub plans: Rounds,
    /// The most passes of the double-oracle loop.
    pub passes: u32,
    /// How many separate searches there are for the best recipe, and for the best plan of any kind.
    pub starts: usize,
    /// Those searches then go on for so long against opponents with a little look-ahead.
    pub sharpening: Rounds,
    /// For each row that needs bots with look-ahead.
    pub slow_games: u64,
    /// For each row that does not.
    pub fast_games: u64,
    /// For the rows about single augments, which share them, and a third as many for each way to choose.
    pub augment_games: u64,
    /// For each row about single fights.
    pub fights: u64,
    /// The part of their look-ahead that bots keep while they are measured.
    pub look_ahead_share: u32,
}

impl Effort {
    pub fn workload(self) -> Workload {
        let rounds = |generations: u32, trials: u64| Rounds { generations, trials };
        match self {
            Self::Quick => Workload {
                effort: self,
                builds: rounds(6, 200),
                plans: rounds(8, 350),
                passes: 1,
                starts: 1,
                sharpening: rounds(2, 80),
                slow_games: 40,
                fast_games: 400,
                augment_games: 3000,
                fights: 2000,
                look_ahead_share: 10,
            },
            Self::Full => Workload {
                effort: self,
                builds: rounds(12, 700),
                plans: rounds(14, 800),
                passes: 3,
                starts: 2,
                sharpening: rounds(6, 400),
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
    /// The rule set whose bots are measured.
    pub(super) fn measured_rules(&self, rules: &RuleSet) -> RuleSet {
        let mut set = rules.clone();
        for skill in set.bots.difficulties.values_mut() {
            for fights in [&mut skill.estimates, &mut skill.rehearsals, &mut skill.spending_fights] {
                *fights = (*fights * self.look_ahead_share).div_ceil(100);
            }
        }
        set
    }
}

/// A plan with the look-ahead of the rule set's masters.
pub(super) fn as_master(rules: &RuleSet, plan: &Plan) -> Plan {
    Plan { look_ahead: Plan::of(rules, Style::Saver, Difficulty::Master).look_ahead, ..plan.clone() }
}
