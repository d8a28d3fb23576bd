//! Ranked tables and ratings. Their numbers are in `data/ranks.json`.

mod calibration;
mod rating;

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

pub use calibration::calibrate;
pub use rating::Rating;

use crate::game::SEATS;
use crate::rules::{Difficulty, GameMode, Named};

pub const RIVALS: usize = SEATS - 1;

/// How many bots of each difficulty a table has, from easy to master.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotMix(pub [usize; 4]);

impl BotMix {
    /// Each difficulty that it has, with how many.
    pub fn kinds(self) -> impl DoubleEndedIterator<Item = (Difficulty, usize)> {
        Difficulty::ALL.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn bots(self) -> Vec<Difficulty> {
        self.kinds().flat_map(|(difficulty, count)| std::iter::repeat_n(difficulty, count)).collect()
    }

    pub fn mean_points(self, ratings: &EnumMap<Difficulty, i32>) -> f64 {
        self.bots().into_iter().map(|difficulty| f64::from(ratings[difficulty])).sum::<f64>() / RIVALS as f64
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Newcomer {
    points: i32,
    uncertainty: i32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ranks {
    newcomer: Newcomer,
    /// Without a floor, a rating would stop following a player who improves. The bots' ratings are this sure.
    least_uncertainty: i32,
    provisional_games: u32,
    /// This place or a better one opens the next table.
    pub opening_place: u8,
    /// Their ratings.
    pub bots: EnumMap<GameMode, EnumMap<Difficulty, i32>>,
    /// Equally many in each mode.
    pub tables: EnumMap<GameMode, Vec<BotMix>>,
}

impl Ranks {
    pub fn shipped() -> &'static Self {
        static RANKS: LazyLock<Ranks> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../data/ranks.json")).expect("the shipped ranks are valid")
        });
        &RANKS
    }

    /// Ranks count from 1.
    pub fn table(&self, mode: GameMode, rank: u8) -> Option<BotMix> {
        self.tables[mode].get(usize::from(rank).checked_sub(1)?).copied()
    }

    pub fn highest(&self) -> u8 {
        self.tables[GameMode::Classic].len() as u8
    }
}
