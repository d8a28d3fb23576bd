//! The interface as a player meets it, and the bytes that pass to and from a terminal.

mod clock;
mod crowded;
mod decoding;
mod fights;
mod monkey;
mod mouse;
mod painting;
mod planning;
mod player;
mod scripts;
mod settings;
mod themes;
mod wizard;
