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

    /// The streak that this result leaves. A run of losses is negative.
    pub fn streak_after(self, streak: i32) -> i32 {
        match self {
            Self::Win => streak.max(0) + 1,
            Self::Loss => streak.min(0) - 1,
            Self::Draw => 0,
        }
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
