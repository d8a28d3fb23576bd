//! Puzzles: lost fights from real games, which one to three moves turn into wins.

mod course;
mod mining;
mod pack;
mod solving;

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use course::Lesson;
pub use mining::{mine, mine_pack};
pub use pack::Pack;
pub use solving::{could_be_a_puzzle, make_puzzle};

use super::coach::trial::{SeedOffset, Trial};
use super::coach::{Chance, Evidence, Idea, Matchup, Odds, Shift, ideas};
use crate::combat::{Group, Setup};
use crate::rules::Checksum;

/// The fights by which a line-up is judged. They are always the same ones, and no search uses them.
pub const PROOF_RUNS: u64 = 2000;
pub const MOST_MOVES: usize = 3;

/// The player is always group a, so its hexes are as they see them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub code: Setup,
    pub theme: Idea,
    /// The percent of fights that it wins as it stands.
    pub odds: u64,
    /// The percent to reach.
    pub target: u64,
    /// One way to get there. The player may make as many moves as it has.
    pub solution: Vec<Shift>,
    /// How many moves would do in place of the solution's last one, that one included.
    pub ways: usize,
}

/// How a line-up does.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    pub odds: Odds,
    pub is_solution: bool,
    /// What the moves have changed about the fight.
    pub evidence: Option<Evidence>,
}

/// Rounded down, so that a line-up never seems to reach a target that it misses.
pub fn whole_percent(chance: Chance) -> u64 {
    chance.wins * 100 / chance.runs.max(1)
}

fn proven_odds(matchup: &Matchup) -> Odds {
    Trial::of(matchup.clone()).odds(SeedOffset::PROOF, PROOF_RUNS)
}

impl Puzzle {
    /// It follows from the position alone, so a puzzle stays solved when the pack is mined again.
    pub fn id(&self) -> Checksum {
        Checksum::of(self.code.to_string().as_bytes())
    }

    pub fn moves(&self) -> usize {
        self.solution.len()
    }

    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.code.mode.rules(), self.code.clone(), Group::A)
    }

    /// Whether the shipped rules know all that it names. One that a player has kept may be from an earlier release.
    pub fn is_playable(&self) -> bool {
        let is_known = Setup::read(&self.code.to_string(), Some(&self.code.mode.rules())).is_ok();
        is_known && (1..=MOST_MOVES).contains(&self.moves())
    }

    pub fn judge(&self, moves: &[Shift]) -> Attempt {
        let start = self.matchup();
        let odds = proven_odds(&start.after(moves));
        let is_solution = moves.len() <= self.moves() && whole_percent(odds.chance) >= self.target;
        let mut found = ideas::evidence(&start, moves);
        found.sort_by_key(|evidence| evidence.idea != self.theme);
        Attempt { odds, is_solution, evidence: found.first().copied() }
    }

    /// Whether an attempt has the puzzle's idea, and gets at least half of the way to its target.
    pub fn is_on_the_right_track(&self, attempt: &Attempt) -> bool {
        let has_idea = attempt.evidence.is_some_and(|evidence| evidence.idea == self.theme);
        has_idea && whole_percent(attempt.odds.chance) >= self.odds.midpoint(self.target)
    }

    /// Whether these moves are those of the solution, in any order, with each avatar at most one hex off.
    pub fn is_near_solution(&self, moves: &[Shift]) -> bool {
        let is_made =
            |right: &Shift| moves.iter().any(|made| made.from == right.from && made.to.distance(right.to) <= 1);
        self.solution.iter().all(is_made)
    }

    /// Sorts the easy before the hard.
    fn difficulty(&self) -> (usize, usize, std::cmp::Reverse<usize>) {
        (self.moves(), self.code.units.len(), std::cmp::Reverse(self.ways))
    }
}
