//! The interface. [`App::update`] takes inputs and returns requests; [`App::draw`] paints a frame from scratch.
//! There is no I/O and no clock here: a host supplies both.

mod app;
mod canvas;
mod desk;
pub mod explain;
mod hints;
mod input;
pub mod keymap;
mod layout;
pub mod lounge;
pub mod narrate;
mod playback;
mod request;
pub mod rich;
mod screens;
pub mod settings;
pub mod theme;
mod widgets;

pub use app::{App, Opening};
pub use desk::{Home, TableView, Unfinished};
pub use input::{Input, Key, Mouse};
pub use playback::Beat;
pub use request::{Cue, Request};
pub use screens::{codex, history};
pub use widgets::overlay::RAMP;

#[cfg(test)]
mod tests;
