//! A player's finished games, and what they add up to.

use serde::Serialize;

use super::report::Places;
use crate::game::SEATS;
use crate::rules::{Difficulty, Named};

/// The places that count as a good game.
const TOP: usize = SEATS / 2;

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Entry {
    /// In UTC, as `2026-01-31T12:00:00Z`.
    pub finished_at: String,
    pub seed: u64,
    pub difficulty: String,
    pub daily: Option<String>,
    pub placement: u8,
    pub rounds: u32,
    pub board: String,
    /// The name of its file among the replays.
    pub replay: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Statistics {
    /// "all", or a difficulty.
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
            wins: places.0[0],
            top_four: places.0[..TOP].iter().sum(),
            mean_placement: (places.count() > 0).then(|| places.mean()),
            best_placement: (1..).zip(places.0).find(|&(_, count)| count > 0).map(|(place, _)| place),
            placements: places.0,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct History {
    pub statistics: Statistics,
    pub by_difficulty: Vec<Statistics>,
    /// The newest first.
    pub games: Vec<Entry>,
}

impl History {
    pub fn new(games: Vec<Entry>) -> Self {
        let at_difficulty = |difficulty: &Difficulty| {
            Statistics::of(difficulty.name(), games.iter().filter(|entry| entry.difficulty == difficulty.name()))
        };
        let by_difficulty =
            Difficulty::ALL.iter().map(at_difficulty).filter(|statistics| statistics.games > 0).collect();
        Self { statistics: Statistics::of("all", games.iter()), by_difficulty, games }
    }
}
