//! One game: eight seats, their shops and the shared pool, and the rounds that decide their places.

mod audit;
mod checking;
mod command;
mod event;
mod hint;
mod milestones;
mod offers;
mod pairing;
mod perks;
mod piece;
mod planning;
mod result;
mod round;
mod seat;
mod seat_id;
mod shop;
mod turn;
mod upgrade;
mod view;
mod wilds;

#[cfg(test)]
pub(crate) mod tests;

use std::ops::Index;
use std::sync::Arc;

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

pub use command::{Command, Rejection};
pub use event::{EventKind, GameEvent};
pub use hint::UpgradeHint;
pub use pairing::Opponent;
pub use perks::Perks;
pub use piece::{BENCH, ConsumedPlaces, Lineup, Piece, Place};
pub use result::{RoundResult, Verdict};
pub use round::RoundFight;
pub use seat::Seat;
pub use seat_id::{SEATS, SeatId};
#[cfg(test)]
pub use shop::Rare;
pub use shop::{CARDS, Card};
pub use turn::Turn;
pub use view::{SeatView, Standing};

use crate::rules::{Element, Rules, named};

/// A number of tokens for each element. The pool has those that no avatar holds.
pub type Tokens = EnumMap<Element, u16>;

named!(Phase, "phase" {
    Planning = "planning",
    /// The round's fights are decided, and their gold, XP and damage are not yet dealt out.
    Combat = "combat",
    Over = "over",
});

/// The whole state. The dice are in it too: every stream follows from the seed and a counter stored here.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Game {
    rules: Arc<Rules>,
    seed: u64,
    round: u32,
    phase: Phase,
    pool: Tokens,
    /// Boxed, since games are moved through the stacks of a server's many threads.
    seats: Box<[Seat; SEATS]>,
    /// This round's fights once they are fought, and until then the last round's.
    #[serde(rename = "bouts")]
    fights: Vec<RoundFight>,
}

impl Game {
    pub fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let rules = rules.for_game(seed);
        let mut game = Self {
            seed,
            round: 0,
            phase: Phase::Planning,
            pool: Tokens::from_fn(|element| rules.pool_tokens(element)),
            seats: Box::new(std::array::from_fn(|_| Seat::new(&rules))),
            fights: Vec::new(),
            rules,
        };
        game.open_round();
        game
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn pool(&self) -> &Tokens {
        &self.pool
    }

    pub fn fights(&self) -> &[RoundFight] {
        &self.fights
    }

    /// The seats that have no place yet.
    pub fn living(&self) -> impl Iterator<Item = SeatId> + Clone {
        SeatId::all().filter(|&seat| self[seat].is_playing())
    }

    /// Makes an edit that no command could make, for tests that need a particular position.
    #[cfg(test)]
    pub fn edit(&mut self, seat: SeatId, edit: impl FnOnce(&mut Seat, &mut Tokens)) {
        edit(&mut self.seats[seat], &mut self.pool);
    }
}

/// For `skip_serializing_if`: a file leaves out the fields that have their default values.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Index<SeatId> for Game {
    type Output = Seat;

    fn index(&self, seat: SeatId) -> &Seat {
        &self.seats[seat]
    }
}
