//! Tests of measurement, on samples whose answers are known.

mod batches;
mod learning;
mod statistics;
mod what_ifs;
