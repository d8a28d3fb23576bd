//! An avatar that a seat owns: where it is, what it cost and which tokens it holds.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::Tokens;
use crate::combat::{Hex, HexSet};
use crate::rules::{Avatar, Fighter, Gold, LARGEST_SQUAD, RuleSet, Rules, UnknownName};

/// The places on a bench.
pub const BENCH: usize = 9;

/// A board as its owner sees it.
pub type Lineup = ArrayVec<(Hex, Fighter), LARGEST_SQUAD>;

/// The places of the avatars that an upgrade consumes: at most four for each of two elements.
pub type ConsumedPlaces = ArrayVec<Place, 8>;

/// A hex or a bench place, written `c4` or `bench1` to `bench9`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Place {
    /// Counted from 0.
    Bench(u8),
    Board(Hex),
}

impl Place {
    pub fn bench() -> impl Iterator<Item = Self> + Clone {
        (0..BENCH as u8).map(Self::Bench)
    }

    pub fn hex(self) -> Option<Hex> {
        match self {
            Self::Board(hex) => Some(hex),
            Self::Bench(_) => None,
        }
    }

    pub fn is_board(self) -> bool {
        self.hex().is_some()
    }

    /// Whether it is on a player's bench or in their own half of the board.
    pub fn is_home(self) -> bool {
        match self {
            Self::Board(hex) => HexSet::HOME.contains(hex),
            Self::Bench(index) => usize::from(index) < BENCH,
        }
    }

    pub(super) fn is_rock(self, rules: &Rules) -> bool {
        self.hex().is_some_and(|hex| rules.rocks().contains(hex))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Board(hex) => write!(formatter, "{hex}"),
            Self::Bench(index) => write!(formatter, "bench{}", index + 1),
        }
    }
}

impl FromStr for Place {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        match word.trim().to_ascii_lowercase().strip_prefix("bench").map(str::parse::<u8>) {
            Some(Ok(number @ 1..=9)) => Ok(Self::Bench(number - 1)),
            Some(_) => Err(UnknownName::among("place", word, ["bench1", "bench9"])),
            None => word.parse().map(Self::Board),
        }
    }
}

crate::rules::stored_as_text!(Place);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub at: Place,
    pub avatar: Avatar,
    /// The gold paid for it and for all that it consumed.
    pub paid: Gold,
    pub tokens: Tokens,
}

impl Piece {
    pub fn refund(&self, rules: &RuleSet) -> Gold {
        (self.paid - rules.shop.sale_loss_per_star * (self.avatar.stars() as Gold - 1)).max(0)
    }
}
