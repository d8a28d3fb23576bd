//! The Augments mode as a player meets it.

mod board;
mod choosing_the_mode;
mod fights;
mod offers;
mod reading;
mod shopping;
pub mod stage;
