//! Measurement: odds and what-ifs, batches of games, statistics, learning and the benchmark.

pub mod augment_ratings;
pub mod balance;
pub mod batch;
pub mod bench;
pub mod features;
pub mod history;
pub mod leaderboard;
pub mod learn;
pub mod odds;
pub mod report;
pub mod sample;
pub mod summary;
pub mod tuning;
pub mod what_if;

#[cfg(test)]
mod tests;
