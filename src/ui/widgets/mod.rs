//! Pieces of screens. Each draws what it is given and keeps no state.

pub mod arena;
pub mod bars;
pub mod board;
pub mod chart;
pub mod crest;
pub mod effects;
pub mod menu;
pub mod overlay;
pub mod panel;
pub mod roster;
pub mod sheet;
pub mod shop;
pub mod token;
