//! Folders, people's text files, SQLite, and the upgrade chain of each stored format.

pub mod archive;
pub mod chain;
pub mod files;
pub mod folder;
pub mod format;
pub mod learned;
mod replays;
pub mod rule_file;
pub mod saves;
pub mod settings;
pub mod text;
mod versions;

#[cfg(test)]
mod tests;

use std::io::Write;
use std::time::SystemTime;

/// The time now in UTC, as `2026-01-31T12:00:00Z`.
pub fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}

/// Today's date in UTC, and the seed that it gives: its digits.
pub fn daily() -> (String, u64) {
    let date = timestamp()[..10].to_owned();
    let seed = date.replace('-', "").parse().unwrap_or_default();
    (date, seed)
}

/// A seed short enough to read out.
pub fn fresh_seed() -> u64 {
    rand::random_range(0..1_000_000_000)
}

/// Writes a line of a server's log to standard error.
pub fn log(line: std::fmt::Arguments<'_>) {
    let _ = writeln!(std::io::stderr(), "{} {line}", timestamp());
}
