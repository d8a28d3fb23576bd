//! What a player has achieved: results and ratings, daily games, and puzzles.

mod finish;

#[cfg(test)]
pub mod tests;

use std::collections::{BTreeMap, BTreeSet};

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

pub use finish::{Finish, GameResult};

use super::day::Day;
use super::puzzles::Puzzle;
use super::ranks::{Ranks, Rating};
use crate::rules::{Checksum, GameMode, Named};
use crate::table::Name;

/// Past this many puzzles from a player's own losses, the oldest go.
pub const MOST_OWN_PUZZLES: usize = 100;

/// How the first attempt at a day's game stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FirstAttempt {
    #[default]
    Playing,
    /// It was resigned, or another game replaced it before it ended.
    Abandoned,
    Finished {
        placement: u8,
        rounds: u32,
        life: i32,
    },
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct DailyRecord {
    /// An attempt counts from its start, so that giving up a bad one gains nothing.
    pub attempts: u32,
    pub first: FirstAttempt,
}

/// One change to a player's progress. The session applies it to its own copy at once, and to the stored progress as
/// soon as the disk allows.
#[derive(Debug, Clone, PartialEq)]
pub enum Achievement {
    Solved(Checksum),
    NewPuzzle(Puzzle),
    DailyBegun { day: Day, mode: GameMode, name: Name },
    Finished(Finish),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Progress {
    pub ratings: EnumMap<GameMode, Rating>,
    /// The oldest first.
    pub results: Vec<GameResult>,
    pub dailies: BTreeMap<(Day, GameMode), DailyRecord>,
    /// The ids of puzzles, some of which may have left the pack.
    pub solved: BTreeSet<Checksum>,
    /// From the player's own losses, the oldest first.
    pub own_puzzles: Vec<Puzzle>,
}

impl Progress {
    pub fn add(&mut self, achievement: &Achievement) {
        match achievement {
            Achievement::Solved(id) => {
                self.solved.insert(*id);
            }
            Achievement::NewPuzzle(puzzle) if self.own_puzzles.iter().any(|known| known.code == puzzle.code) => {}
            Achievement::NewPuzzle(puzzle) => {
                self.own_puzzles.push(puzzle.clone());
                let too_many = self.own_puzzles.len().saturating_sub(MOST_OWN_PUZZLES);
                self.own_puzzles.drain(..too_many);
            }
            Achievement::DailyBegun { day, mode, .. } => self.dailies.entry((*day, *mode)).or_default().attempts += 1,
            Achievement::Finished(finish) if self.result_of(finish.result.game).is_some() => {}
            Achievement::Finished(finish) => self.add_result(finish),
        }
    }

    fn add_result(&mut self, finish: &Finish) {
        let mut result = finish.result.clone();
        if let Some(rating) = finish.rate(self.ratings[result.mode], |_| Rating::default()) {
            result.rating = Some([self.ratings[result.mode].rounded(), rating.rounded()]);
            self.ratings[result.mode] = rating;
        }
        if let Some((day, ending)) = finish.first_attempt() {
            let record = self.dailies.entry((day, result.mode)).or_insert(DailyRecord { attempts: 1, first: ending });
            if record.first == FirstAttempt::Playing {
                record.first = ending;
            }
        }
        self.results.push(result);
    }

    pub fn result_of(&self, game: Checksum) -> Option<&GameResult> {
        self.results.iter().rfind(|result| result.game == game)
    }

    pub fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(&puzzle.id())
    }

    /// The best place at a ranked table, in any mode.
    pub fn best_place_at(&self, rank: u8) -> Option<u8> {
        self.results.iter().filter(|result| result.rank == Some(rank)).map(|result| result.placement).min()
    }

    pub fn highest_open_rank(&self) -> u8 {
        let ranks = Ranks::shipped();
        let passed = self.results.iter().filter(|result| result.placement <= ranks.opening_place);
        let highest_passed = passed.filter_map(|result| result.rank).max().unwrap_or(0);
        highest_passed.saturating_add(1).min(ranks.highest())
    }

    pub fn daily(&self, day: Day, mode: GameMode) -> Option<DailyRecord> {
        self.dailies.get(&(day, mode)).copied()
    }

    /// The days in a row whose first attempt was played to its end, in either mode. Today may be still to come.
    pub fn streak(&self, today: Day) -> usize {
        let is_finished = |record: DailyRecord| matches!(record.first, FirstAttempt::Finished { .. });
        let counts = |day: &Day| GameMode::ALL.iter().any(|&mode| self.daily(*day, mode).is_some_and(is_finished));
        let last = Some(today).filter(counts).or(today.previous());
        std::iter::successors(last, |day| day.previous()).take_while(counts).count()
    }

    /// A mode's rating before its first rated game and after each.
    pub fn rating_curve(&self, mode: GameMode) -> Vec<i32> {
        let changes = || self.results.iter().filter(|result| result.mode == mode).filter_map(|result| result.rating);
        changes().take(1).map(|[before, _]| before).chain(changes().map(|[_, after]| after)).collect()
    }
}
