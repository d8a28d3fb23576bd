//! The search for the single move that helps most.

use std::ops::ControlFlow;

use super::trial::{Chance, Heat, Score, Trial, best_of};
use super::{Blows, Evidence, Matchup, OnProgress, Shift, ideas};

/// About 2,900 fights, for nine avatars.
const HEATS: [Heat; 4] =
    [Heat { runs: 6, kept: 44 }, Heat { runs: 16, kept: 10 }, Heat { runs: 50, kept: 3 }, Heat { runs: 120, kept: 1 }];
/// A search that the player has asked for takes this many times as long.
const THOROUGHNESS: u64 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct BetterMove {
    pub shift: Shift,
    /// On dice that did not choose it.
    pub chance: Chance,
    pub explanation: Explanation,
}

/// Why a move helps.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Explanation {
    Idea(Evidence),
    /// For a move that carries out none of the ideas.
    Blows(Option<Blows>),
}

impl BetterMove {
    fn explained(matchup: &Matchup, (shift, score): (Shift, Score)) -> Self {
        let evidence = ideas::evidence(matchup, &[shift]).first().copied();
        let explanation = evidence.map_or_else(|| Explanation::Blows(Blows::of(matchup, shift)), Explanation::Idea);
        Self { shift, chance: score.chance, explanation }
    }
}

/// The winner of the heats, and its score on other dice.
fn search(matchup: &Matchup, heats: &[Heat], on_progress: OnProgress<'_>) -> ControlFlow<(), Option<(Shift, Score)>> {
    let entry = |shift: Shift| (shift, Trial::of(matchup.after(&[shift])));
    let entries = matchup.shifts().into_iter().map(entry).collect();
    let winner = best_of(entries, heats, on_progress)?.pop();
    ControlFlow::Continue(winner.map(|(shift, trial)| (shift, trial.stated_score())))
}

/// The best move, if it clearly beats the `chance` of the line-up as it stands.
pub(super) fn clearly_better_move(
    matchup: &Matchup,
    chance: Chance,
    on_progress: OnProgress<'_>,
) -> ControlFlow<(), Option<BetterMove>> {
    let certainty = Chance { wins: chance.runs, ..chance };
    if !certainty.is_clearly_above(chance) {
        return ControlFlow::Continue(None);
    }
    let best = search(matchup, &HEATS, on_progress)?;
    let better = best.filter(|(_, score)| score.chance.is_clearly_above(chance));
    ControlFlow::Continue(better.map(|better| BetterMove::explained(matchup, better)))
}

/// The best move, if it wins more often at all. In a hopeless fight it need only lose by less, so that several
/// searches in a row can climb out.
pub fn search_thoroughly(matchup: &Matchup, on_progress: OnProgress<'_>) -> ControlFlow<(), Option<BetterMove>> {
    let heats = HEATS.map(|heat| Heat { runs: heat.runs * THOROUGHNESS, ..heat });
    let standing = Trial::of(matchup.clone()).stated_score();
    let is_better = |score: &Score| match standing.chance.wins {
        0 => score.merit() > standing.merit(),
        wins => score.chance.wins > wins,
    };
    let better = search(matchup, &heats, on_progress)?.filter(|(_, score)| is_better(score));
    ControlFlow::Continue(better.map(|better| BetterMove::explained(matchup, better)))
}
