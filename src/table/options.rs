//! What is fixed when a game starts.

use serde::{Deserialize, Serialize};

use super::Clock;
use crate::game::is_default;
use crate::rules::Difficulty;

/// How the same game went for whoever sent it as a challenge.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct SendersGame {
    pub placement: u8,
    /// After each round that they played.
    pub lives: Vec<i32>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameOptions {
    /// The difficulty of the bots. At a table with several kinds it is their median.
    pub difficulty: Difficulty,
    pub clock: Clock,
    /// The date, as `2026-01-31`, if this is the daily game.
    pub daily: Option<String>,
    /// How often the player had begun that daily game before.
    #[serde(default, skip_serializing_if = "is_default")]
    pub earlier_attempts: u32,
    /// A practice game has a coach and no clock, and leaves no record.
    #[serde(default, skip_serializing_if = "is_default")]
    pub practice: bool,
    /// The number of the ranked table, from 1, if this is one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub challenge: Option<SendersGame>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unrated: bool,
    /// A game from a lobby is a shared one, even if only one person came.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_lobby: bool,
}

impl GameOptions {
    /// An ordinary game.
    pub fn new(difficulty: Difficulty, clock: Clock) -> Self {
        Self {
            difficulty,
            clock,
            daily: None,
            earlier_attempts: 0,
            practice: false,
            rank: None,
            challenge: None,
            unrated: false,
            from_lobby: false,
        }
    }
}
