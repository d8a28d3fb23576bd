//! Tests of a game's rules, mostly from the first seat.

mod economy;
mod events;
mod invariants;
mod pairings;
mod pieces;
mod positions;
mod rounds;
mod shop;
mod upgrades;
