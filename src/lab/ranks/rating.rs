//! A rating by the method of Weng and Lin, in points. A normal bot has 1,000.

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

use super::Ranks;
use crate::rules::{Difficulty, GameMode};

/// The method's own scale has a typical player at 25.
const POINTS_PER_UNIT: f64 = 40.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rating {
    pub points: f64,
    pub uncertainty: f64,
    /// The games that it rests on.
    pub games: u32,
}

impl Default for Rating {
    fn default() -> Self {
        let newcomer = Ranks::shipped().newcomer;
        Self { points: newcomer.points.into(), uncertainty: newcomer.uncertainty.into(), games: 0 }
    }
}

impl Rating {
    pub fn of_bot(mode: GameMode, difficulty: Difficulty) -> Self {
        Self::settled(Ranks::shipped().bots[mode][difficulty].into())
    }

    pub(super) fn settled(points: f64) -> Self {
        Self { points, uncertainty: Ranks::shipped().least_uncertainty.into(), games: 0 }
    }

    pub fn rounded(self) -> i32 {
        self.points.round() as i32
    }

    pub fn is_provisional(self) -> bool {
        self.games < Ranks::shipped().provisional_games
    }

    /// After a game against rivals who are listed from the best placed to the worst.
    pub fn after_game(self, placement: u8, rivals: &[Self]) -> Self {
        let own_index = usize::from(placement).saturating_sub(1).min(rivals.len());
        let mut everybody = rivals.to_vec();
        everybody.insert(own_index, self);
        after_game(&everybody)[own_index]
    }
}

/// Everybody's new ratings. Both lists go from the winner down.
pub(super) fn after_game(ratings: &[Rating]) -> Vec<Rating> {
    let in_units = |rating: &Rating| {
        [WengLinRating { rating: rating.points / POINTS_PER_UNIT, uncertainty: rating.uncertainty / POINTS_PER_UNIT }]
    };
    let teams: Vec<[WengLinRating; 1]> = ratings.iter().map(in_units).collect();
    let placed: Vec<_> = (1..).zip(&teams).map(|(place, team)| (&team[..], MultiTeamOutcome::new(place))).collect();
    let in_points = |(team, before): (Vec<WengLinRating>, &Rating)| Rating {
        points: team[0].rating * POINTS_PER_UNIT,
        uncertainty: (team[0].uncertainty * POINTS_PER_UNIT).max(Ranks::shipped().least_uncertainty.into()),
        games: before.games.saturating_add(1),
    };
    weng_lin_multi_team(&placed, &WengLinConfig::new()).into_iter().zip(ratings).map(in_points).collect()
}
