//! Tests of tables: their clock, their people, and what they store.

mod invariants;
mod people;
mod replays;
mod saves;
mod tables;
