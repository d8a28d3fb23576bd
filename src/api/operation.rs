//! What a request asks for.

use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::failure::Failure;
use super::open_game::{GameId, SeatNumber};
use crate::rules::{Difficulty, GameMode, UnknownName, document};

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Operation {
    New {
        seed: Option<u64>,
        difficulty: Option<Difficulty>,
        seats: Option<usize>,
        mode: Option<GameMode>,
        twist: Option<String>,
    },
    Act {
        game: GameId,
        seat: Option<SeatNumber>,
        #[serde(default, deserialize_with = "some_even_if_null")]
        action: Option<Value>,
        actions: Option<Vec<Value>>,
    },
    State {
        game: GameId,
        seat: Option<SeatNumber>,
    },
    Legal {
        game: GameId,
        seat: Option<SeatNumber>,
    },
    Close {
        game: GameId,
        seat: Option<SeatNumber>,
    },
    Rules {
        mode: Option<GameMode>,
        twist: Option<String>,
    },
    Odds {
        code: String,
        runs: u64,
    },
}

const OPS: [&str; 7] = ["new", "act", "state", "legal", "close", "rules", "odds"];

impl Operation {
    /// Reads the fields of a request, without its `id`.
    pub fn parse(fields: Map<String, Value>) -> Result<Self, Failure> {
        match fields.get("op").and_then(Value::as_str) {
            Some(op) if !OPS.contains(&op) => Err(Failure::new("unknown_op", UnknownName::among("op", op, OPS))),
            _ => document::read(fields.into()).map_err(Failure::bad_request),
        }
    }
}

/// A null `action` is a bad action, not a missing one.
fn some_even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Value>, D::Error> {
    Value::deserialize(deserializer).map(Some)
}
