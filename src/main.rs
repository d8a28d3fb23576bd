//! Elements, an auto-battler for the terminal.

mod bot;
mod combat;
mod game;
mod lobby;
mod rules;

fn main() {}
