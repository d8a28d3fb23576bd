//! Tests of measurement, on samples whose answers are known.

mod augment_ratings;
mod batches;
mod catalogue;
mod challenges;
mod learning;
mod statistics;
mod wins;
