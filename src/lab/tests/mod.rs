//! Tests of measurement, on samples whose answers are known.

mod batches;
mod catalogue;
mod leaderboards;
mod learning;
mod statistics;
mod what_ifs;
