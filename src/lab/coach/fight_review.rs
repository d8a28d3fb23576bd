//! The verdict on one fight.

use std::ops::ControlFlow;

use super::best_move::{BetterMove, clearly_better_move};
use super::causes::{self, Cause};
use super::{Chance, Matchup, OnProgress};
use crate::rules::named;

/// From this chance on, a loss is down to the dice.
pub const FAVOURITE: f64 = 0.6;
/// From this chance on, a side was in the fight.
pub const CONTENDER: f64 = 0.35;
/// A line-up was misplaced if one move would have added this much, and made it a contender.
pub const DECISIVE_GAIN: f64 = 0.2;

named!(Judgement, "verdict" {
    Won = "won", Unlucky = "unlucky", Close = "close", Misplaced = "misplaced", Outmatched = "outmatched",
});

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FightReview {
    pub judgement: Judgement,
    pub chance: Chance,
    pub better_move: Option<BetterMove>,
    /// The weightiest first. A favourite has none.
    pub causes: Vec<Cause>,
}

impl FightReview {
    pub fn of(matchup: &Matchup, on_progress: OnProgress<'_>) -> ControlFlow<(), Self> {
        /// The share of the work that goes into the search for a move.
        const SEARCH: f64 = 0.8;
        let chance = matchup.odds().chance;
        let better_move = clearly_better_move(matchup, chance, &mut |share| on_progress(share * SEARCH))?;
        let causes = if chance.share() < FAVOURITE {
            causes::find(matchup, chance, &mut |share| on_progress(SEARCH + share * (1.0 - SEARCH)))?
        } else {
            Vec::new()
        };
        let judgement = if matchup.is_won() { Judgement::Won } else { judge_loss(chance, better_move) };
        ControlFlow::Continue(Self { judgement, chance, better_move, causes })
    }
}

fn judge_loss(chance: Chance, better_move: Option<BetterMove>) -> Judgement {
    let share = chance.share();
    let moved = better_move.map_or(share, |better| better.chance.share());
    if share >= FAVOURITE {
        Judgement::Unlucky
    } else if moved >= CONTENDER && moved - share >= DECISIVE_GAIN {
        Judgement::Misplaced
    } else if share >= CONTENDER {
        Judgement::Close
    } else {
        Judgement::Outmatched
    }
}
