//! Tests of measurement, on samples whose answers are known.

mod augment_ratings;
mod batches;
mod catalogue;
mod leaderboards;
mod learning;
mod statistics;
