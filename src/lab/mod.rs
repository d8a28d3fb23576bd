//! Measurement: odds and what-ifs, batches of games, statistics, learning and the benchmark.

pub mod batch;
pub mod bench;
pub mod features;
pub mod history;
pub mod leaderboard;
pub mod learn;
pub mod odds;
pub mod report;
pub mod summary;
pub mod what_if;

#[cfg(test)]
mod tests;
