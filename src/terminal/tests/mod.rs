//! The interface as a player meets it, and the bytes that pass to and from a terminal.

mod api;
mod api_refusals;
mod caller;
mod clock;
mod crowded;
mod debugger;
mod decoding;
mod fights;
mod links;
mod lounge;
mod monkey;
mod mouse;
mod painting;
mod planning;
mod player;
mod records;
mod scripts;
mod settings;
mod sharing;
mod themes;
mod what_if;
mod wizard;
