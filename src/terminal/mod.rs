//! Bytes to inputs and frames to bytes.

mod decoder;
pub mod event_loop;
pub mod local;
mod pacing;
pub mod painter;
pub mod picture;
pub mod script;
mod sound;

#[cfg(test)]
mod tests;
