//! Measurement: odds, the coach and puzzles; ratings and progress; batches of games, learning and the benchmark.

pub mod augment_ratings;
pub mod balance;
pub mod batch;
pub mod bench;
pub mod challenge;
pub mod coach;
pub mod day;
pub mod features;
pub mod history;
pub mod jobs;
pub mod leaderboard;
pub mod learn;
pub mod odds;
mod places;
pub mod progress;
pub mod puzzles;
pub mod ranks;
pub mod report;
pub mod simulation;
mod statistics;
pub mod summary;
mod triples;
pub mod tuning;
pub mod wins;

#[cfg(test)]
mod tests;
