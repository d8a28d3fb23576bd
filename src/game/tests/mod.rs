//! Tests of a game's rules, mostly from the first seat.

mod economy;
mod invariants;
mod pairings;
mod pieces;
mod rounds;
mod shop;
mod table;
mod upgrades;
