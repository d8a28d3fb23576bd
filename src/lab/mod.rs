//! Measurement: odds and the coach, batches of games, statistics, learning and the benchmark.

pub mod augment_ratings;
pub mod balance;
pub mod batch;
pub mod bench;
pub mod coach;
pub mod features;
pub mod history;
pub mod jobs;
pub mod leaderboard;
pub mod learn;
pub mod odds;
pub mod report;
pub mod sample;
pub mod summary;
pub mod tuning;

#[cfg(test)]
mod tests;
