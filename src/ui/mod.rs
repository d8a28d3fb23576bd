//! The interface. [`App::update`] takes inputs and returns requests; [`App::draw`] paints a frame from scratch.
//! There is no I/O and no clock here: a session supplies both.

mod app;
mod augments;
mod board_editor;
mod canvas;
mod chances;
pub mod chat;
pub mod coach;
mod context;
pub mod explain;
pub mod fight_code;
mod hints;
mod input;
mod jobs;
pub mod keymap;
mod layout;
pub mod narrate;
pub mod online;
mod place_entry;
mod playback;
pub mod puzzles;
pub mod ranks;
mod request;
mod routing;
mod rule_choice;
mod screen_to_open;
mod screens;
pub mod settings;
mod settings_check;
mod sharing;
mod shortcuts;
pub mod styled;
pub mod theme;
mod tips;
mod widgets;

pub use app::App;
pub use context::{HostInfo, TableView, Unfinished};
pub use input::{Input, Key, Mouse};
#[cfg(test)]
pub use jobs::Claim;
pub use jobs::Ticket;
pub use playback::LocatedEvent;
pub use request::{NewGameKind, Request, Sound};
pub use rule_choice::{ChosenTwist, RuleChoice};
pub use screen_to_open::ScreenToOpen;
pub use screens::{codex, history};
pub use widgets::overlay::RAMP;

#[cfg(test)]
pub mod tests;
