//! A player's finished games, and what they add up to.

use serde::Serialize;

use super::places::Places;
use super::progress::GameResult;
use crate::game::SEATS;
use crate::rules::{Difficulty, GameMode, Named, Slug};

/// The places that count as a good game.
const TOP: usize = SEATS / 2;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// In UTC, as `2026-01-31T12:00:00Z`.
    pub finished_at: String,
    pub seed: u64,
    pub mode: GameMode,
    pub twist: Option<Slug>,
    pub difficulty: String,
    pub daily: Option<String>,
    pub placement: u8,
    pub rounds: u32,
    pub board: String,
    /// The player's, in the order chosen.
    pub augments: Vec<Slug>,
    /// The name of its file among the replays.
    pub replay: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Statistics {
    /// "all", a difficulty or a mode.
    pub name: String,
    pub games: u64,
    pub wins: u64,
    pub top_four: u64,
    pub mean_placement: Option<f64>,
    pub best_placement: Option<u8>,
    pub placements: [u64; SEATS],
}

impl Statistics {
    fn of<'a>(name: &str, entries: impl Iterator<Item = &'a Entry>) -> Self {
        let mut places = Places::default();
        for entry in entries {
            places.add(entry.placement);
        }
        Self {
            name: name.into(),
            games: places.count(),
            wins: places.wins(),
            top_four: places.0[..TOP].iter().sum(),
            mean_placement: (places.count() > 0).then(|| places.mean()),
            best_placement: places.best(),
            placements: places.0,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct History {
    pub statistics: Statistics,
    /// A place means the same in every mode, so these count the games of all modes.
    pub by_difficulty: Vec<Statistics>,
    /// Empty while every game is in Classic.
    pub by_mode: Vec<Statistics>,
    /// The newest first.
    pub games: Vec<Entry>,
}

impl History {
    pub fn new(games: Vec<Entry>) -> Self {
        let by_difficulty = split_by::<Difficulty>(&games, |entry| &entry.difficulty);
        let is_all_classic = games.iter().all(|entry| entry.mode == GameMode::Classic);
        let by_mode = if is_all_classic { Vec::new() } else { split_by::<GameMode>(&games, |entry| entry.mode.name()) };
        Self { statistics: Statistics::of("all", games.iter()), by_difficulty, by_mode, games }
    }

    /// With the shared games in which the player has a place, while others play on. They have no replay yet.
    pub fn with_unfinished(self, results: &[GameResult]) -> Self {
        let mut games = self.games;
        for result in results.iter().filter(|result| result.is_shared) {
            if games.iter().all(|game| game.seed != result.seed) {
                games.push(Entry {
                    finished_at: result.finished_at.clone(),
                    seed: result.seed,
                    mode: result.mode,
                    twist: None,
                    difficulty: result.difficulty.name().into(),
                    daily: None,
                    placement: result.placement,
                    rounds: result.rounds,
                    board: String::new(),
                    augments: Vec::new(),
                    replay: None,
                });
            }
        }
        games.sort_by(|first, second| second.finished_at.cmp(&first.finished_at));
        Self::new(games)
    }
}

/// The statistics of each value of `T` that some game has.
fn split_by<T: Named>(games: &[Entry], name_of: impl Fn(&Entry) -> &str) -> Vec<Statistics> {
    let of_value =
        |value: &T| Statistics::of(value.name(), games.iter().filter(|entry| name_of(entry) == value.name()));
    T::ALL.iter().map(of_value).filter(|statistics| statistics.games > 0).collect()
}
