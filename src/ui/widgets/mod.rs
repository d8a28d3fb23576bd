//! Pieces of screens. Most draw what they are given, and only a menu and a code entry keep any state.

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
