//! The interface as a player meets it. Most tests press keys at a real session, through [`player::Player`].

pub mod augments;
mod clock;
mod coach;
pub mod crowded;
mod debugger;
mod fights;
mod key_count;
mod keyboards;
mod legibility;
mod manual;
pub mod monkey;
mod mouse;
mod online;
mod planning;
pub mod player;
mod practice;
mod progress;
mod puzzles;
pub mod records;
mod sandbox;
mod settings;
mod shortcuts;
mod themes;
mod tips;
mod what_if;
mod wizard;
