//! Where a new game's seed comes from, when nobody names one.

use crate::store::time::timestamp;

/// A random seed that is short enough to read out.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Today's date in UTC, as `2026-01-31`.
pub fn today() -> String {
    timestamp()[..10].to_owned()
}

/// The seed of a date's daily game: the digits of the date.
pub fn daily_seed(date: &str) -> u64 {
    date.replace('-', "").parse().unwrap_or_default()
}
