//! Tests of tables: their clock, their people, and what they store.

mod bot_turns;
mod invariants;
mod people;
mod replays;
mod saves;
mod tables;
