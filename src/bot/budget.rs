//! What a plan's spending comes to in one round.

use crate::game::{SeatView, Verdict};
use crate::rules::Gold;
use crate::rules::plan::{Mistakes, Spending};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Budget {
    /// The gold to keep for interest.
    pub savings: Gold,
    /// The level to reach before any gold goes on rerolls.
    pub level: usize,
    pub rerolls: i32,
}

impl Budget {
    pub fn of(view: &SeatView<'_>, spending: &Spending, mistakes: Mistakes) -> Self {
        let rules = view.rules();
        let round = view.round() as i32;
        let levels_due = spending.level_rounds(rules).iter().take_while(|&&wanted_by| wanted_by <= round).count();
        let rerolls = if view.me().life <= spending.danger_life {
            mistakes.most_rerolls * rules.bots.danger_reroll_scale / 100
        } else if round >= spending.first_reroll_round {
            mistakes.most_rerolls
        } else {
            0
        };
        Self {
            savings: savings(view, spending),
            level: (rules.levels.first_level + levels_due).min(rules.max_level()),
            rerolls,
        }
    }
}

fn savings(view: &SeatView<'_>, spending: &Spending) -> Gold {
    let rules = view.rules();
    let me = view.me();
    let round = view.round() as i32;
    if me.life <= spending.danger_life || round > spending.last_saving_round {
        return 0;
    }
    let full_interest = me.gold_per_interest(rules) * me.max_interest(rules);
    let built_up = (round + 1 - spending.first_saving_round) * rules.bots.savings_per_round;
    let savings = spending.savings.min(built_up).clamp(0, full_interest);
    let has_just_lost = me.last_result.is_some_and(|result| result.verdict == Verdict::Loss);
    if has_just_lost { savings * spending.losing_savings_share / 100 } else { savings }
}
