//! How a round went for one seat.

use serde::{Deserialize, Serialize};

use super::pairing::Opponent;
use crate::combat::Group;
use crate::rules::{Gold, named};

named!(Verdict, "result" { Win = "win", Loss = "loss", Draw = "draw" });

impl Verdict {
    /// How a duel went for one of its groups.
    pub fn of(winner: Option<Group>, group: Group) -> Self {
        winner.map_or(Self::Draw, |winner| if winner == group { Self::Win } else { Self::Loss })
    }
}

/// What a round did to one seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub round: u32,
    pub opponent: Opponent,
    pub verdict: Verdict,
    pub damage_taken: i32,
    pub enemy_stars_left: usize,
    pub income: Gold,
}
