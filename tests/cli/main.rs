//! Tests through the real binary. They are one crate, because each further one would cost a link.

mod frames;
mod layers;
#[cfg(unix)]
mod playing;
mod rules;
#[cfg(unix)]
mod saving;
mod support;
#[cfg(unix)]
mod terminal;
mod usage;
