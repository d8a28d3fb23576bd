//! Fights: hexes, layers, the engine, its events and fight codes. A fight is a function of its setup and rules alone.

mod ability;
mod attack;
mod code;
mod event;
mod fight;
mod harm;
mod hex;
mod layers;
mod outcome;
mod schedule;
mod setup;
mod tactics;
mod traits;
mod unit;

#[cfg(test)]
mod tests;

pub use attack::{Roll, RollMode, Terms};
pub use event::{Cause, Event, Status, Timed};
pub use fight::Fight;
pub use hex::{COLUMNS, Hex, HexSet, ROWS};
pub use layers::{Action, ActionLayer};
pub use outcome::{Outcome, Totals, UnitReport};
pub use setup::{Group, Placement, Setup};
pub use tactics::{Aim, Why};
pub use traits::Traits;
pub use unit::{Unit, UnitId};
