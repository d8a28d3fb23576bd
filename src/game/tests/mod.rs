//! Tests of a game's rules, mostly from the first seat.

mod attuning;
mod bosses;
mod economy;
mod events;
mod invariants;
mod offers;
mod pairings;
mod perks;
mod pieces;
pub mod positions;
mod rares;
pub mod readings;
mod rounds;
mod shop;
mod upgrades;
