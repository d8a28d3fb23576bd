//! Pieces of screens. Each draws what it is given and keeps no state.

pub mod bars;
pub mod board;
pub mod chart;
pub mod code_entry;
pub mod effects;
pub mod fight_view;
mod floaters;
pub mod icon;
pub mod logo;
pub mod menu;
pub mod overlay;
pub mod panel;
pub mod roster;
pub mod sheet;
pub mod shop;
pub mod squad;
pub mod terrain;
