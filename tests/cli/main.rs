//! Tests through the real binary. They are one crate, because each further one would cost a link.

mod archive;
mod augments_tools;
#[cfg(unix)]
mod balance;
mod bot;
#[cfg(unix)]
mod coach;
mod codes;
mod fights;
mod formats;
mod frames;
mod layers;
mod learn;
#[cfg(unix)]
mod playing;
#[cfg(unix)]
mod puzzles;
#[cfg(target_os = "linux")]
mod release;
#[cfg(unix)]
mod reviewing;
mod rules;
#[cfg(unix)]
mod saving;
mod sim;
#[cfg(unix)]
mod ssh;
mod support;
#[cfg(unix)]
mod terminal;
mod tools;
mod usage;
