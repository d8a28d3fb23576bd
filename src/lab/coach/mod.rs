//! The coach. It makes no claim about a fight that it has not measured by fighting it again.

mod advice;
mod best_move;
mod blows;
mod causes;
mod decisions;
mod fight_review;
mod game_review;
pub(super) mod ideas;
mod luck;
mod matchup;
pub(super) mod trial;

#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use advice::{Advice, AdvisedMove, Reason};
pub use best_move::{BetterMove, Explanation, search_thoroughly};
pub use blows::{Blows, DamageTaken};
pub use causes::{Cause, Suspect};
pub use decisions::{Alternative, Decision, Deeds};
pub use fight_review::{CONTENDER, DECISIVE_GAIN, FAVOURITE, FightReview, Judgement};
pub use game_review::{GameReview, PlayedGame, RecurringCause, RoundReview};
pub use ideas::{Evidence, Idea, OPENING_SECONDS};
pub use luck::{Luck, Rolls};
pub use matchup::{Matchup, Odds, Shift};
pub use trial::{Chance, RUNS};

/// Told how much of some slow work is done, from 0 to 1. It stops the work by answering `Break`.
pub type OnProgress<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// Does slow work that nobody follows or stops.
pub fn unwatched<T>(work: impl FnOnce(OnProgress<'_>) -> ControlFlow<(), T>) -> T {
    work(&mut |_| ControlFlow::Continue(())).continue_value().expect("only its watcher can stop it")
}
