//! Measurement: odds and what-ifs, batches of games, statistics, learning and the benchmark.

pub mod odds;
pub mod what_if;
