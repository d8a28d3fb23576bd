//! How one person's game ended.

use super::FirstAttempt;
use crate::game::SeatId;
use crate::lab::day::Day;
use crate::lab::ranks::Rating;
use crate::rules::{Checksum, Difficulty, GameMode};
use crate::table::{Name, Table};

/// What is kept of a game for one player.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameResult {
    /// The game's id. A player has at most one result with it.
    pub game: Checksum,
    /// In UTC, as `2026-01-31T12:00:00Z`.
    pub finished_at: String,
    pub seed: u64,
    pub mode: GameMode,
    pub difficulty: Difficulty,
    pub rank: Option<u8>,
    pub is_shared: bool,
    pub placement: u8,
    pub rounds: u32,
    /// The points before and after, if the game was rated.
    pub rating: Option<[i32; 2]>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rival {
    Bot(Difficulty),
    /// By their profile. A guest has none.
    Person(Option<String>),
}

/// A result that is still to be recorded, with all that recording it takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Finish {
    pub result: GameResult,
    pub name: Name,
    pub life: i32,
    pub has_resigned: bool,
    /// If this was the first attempt at a daily game.
    pub daily: Option<Day>,
    /// From the best placed to the worst. None if the game is not rated.
    pub rivals: Option<Vec<Rival>>,
}

impl Finish {
    /// None while the person in this seat still plays, and for a practice game.
    pub fn of(table: &Table, seat: SeatId, finished_at: String) -> Option<Self> {
        let game = table.game();
        let options = table.options();
        let placement = table.place_of(seat).filter(|_| !options.practice)?;
        let result = GameResult {
            game: table.id(),
            finished_at,
            seed: game.seed(),
            mode: game.rules().mode,
            difficulty: options.difficulty,
            rank: options.rank,
            is_shared: table.is_shared(),
            placement,
            rounds: game[seat].last_result.map_or(0, |result| result.round),
            rating: None,
        };
        let mut others: Vec<SeatId> = SeatId::all().filter(|&other| other != seat).collect();
        others.sort_by_key(|&other| table.place_of(other));
        let rival = |other: SeatId| match &table.occupant(other).person {
            Some(person) => Rival::Person(person.identity.clone()),
            None => Rival::Bot(table.difficulty_of(other)),
        };
        Some(Self {
            result,
            name: table.occupant(seat).name.clone(),
            life: game[seat].life,
            has_resigned: table.has_resigned(seat),
            daily: options.daily.as_ref().filter(|_| !options.unrated).and_then(|date| date.parse().ok()),
            rivals: (!options.unrated).then(|| others.into_iter().map(rival).collect()),
        })
    }

    /// The player's rating after this game, if it is rated.
    pub fn rate(&self, before: Rating, mut rating_of: impl FnMut(&str) -> Rating) -> Option<Rating> {
        let rating = |rival: &Rival| match rival {
            Rival::Bot(difficulty) => Rating::of_bot(self.result.mode, *difficulty),
            Rival::Person(profile) => profile.as_deref().map_or_else(Rating::default, &mut rating_of),
        };
        let rivals: Vec<Rating> = self.rivals.as_ref()?.iter().map(rating).collect();
        Some(before.after_game(self.result.placement, &rivals))
    }

    pub fn first_attempt(&self) -> Option<(Day, FirstAttempt)> {
        let GameResult { placement, rounds, .. } = self.result;
        let finished = FirstAttempt::Finished { placement, rounds, life: self.life };
        Some((self.daily?, if self.has_resigned { FirstAttempt::Abandoned } else { finished }))
    }
}
