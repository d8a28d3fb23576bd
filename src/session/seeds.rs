//! Where a new game's seed comes from, when nobody names one.

use crate::lab::day::Day;
use crate::rules::{Dice, GameMode, Purpose};
use crate::store::time::timestamp;

/// A random seed that is short enough to read out.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

pub fn today() -> Day {
    timestamp()[..10].parse().unwrap_or_default()
}

/// The seed of a daily game: the digits of its date.
pub fn daily_seed(day: Day) -> u64 {
    day.to_string().replace('-', "").parse().unwrap_or_default()
}

/// The seed of a server's daily game, which nobody can work out without the server's secret.
pub fn secret_daily_seed(secret: u64, day: Day, mode: GameMode) -> u64 {
    Dice::new(secret, Purpose::Seating, [day.number(), mode as u32, 0]).word()
}
