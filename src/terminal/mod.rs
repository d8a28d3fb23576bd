//! Bytes to inputs and frames to bytes.

mod decoder;
pub mod event_loop;
pub mod local;
pub mod modes;
mod pacing;
pub mod painter;
pub mod picture;
pub mod script;
mod sound;
pub mod spare_frames;
mod svg;

#[cfg(test)]
mod tests;
