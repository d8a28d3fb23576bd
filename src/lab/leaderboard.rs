//! A server's leaderboards: for each mode, one by rating and one for the day's game.

use super::day::Day;
use super::progress::FirstAttempt;
use super::ranks::Rating;
use crate::rules::GameMode;
use crate::table::Name;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Career {
    pub rating: Rating,
    pub games: u32,
    pub wins: u32,
    /// The sum of its places.
    pub places: u32,
}

impl Career {
    pub fn mean_place(&self) -> f64 {
        f64::from(self.places) / f64::from(self.games.max(1))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Line<T> {
    pub is_viewer: bool,
    pub name: Name,
    pub figures: T,
}

/// One mode's two tables, the best first.
#[derive(Debug, Clone, PartialEq)]
pub struct Rankings {
    pub mode: GameMode,
    pub careers: Vec<Line<Career>>,
    pub day: Day,
    pub daily: Vec<Line<FirstAttempt>>,
}

impl Rankings {
    /// Careers rank by rating, the provisional ones last. Daily games rank by place, life left and rounds survived.
    pub fn sorted(mut self) -> Self {
        self.careers.sort_by_key(|line| {
            let Career { rating, wins, .. } = line.figures;
            (rating.is_provisional(), std::cmp::Reverse((rating.rounded(), wins)))
        });
        self.daily.sort_by_key(|line| match line.figures {
            FirstAttempt::Finished { placement, rounds, life } => (placement, -life.max(0), u32::MAX - rounds),
            FirstAttempt::Playing => (u8::MAX, 0, 0),
            FirstAttempt::Abandoned => (u8::MAX, 1, 0),
        });
        self
    }
}
