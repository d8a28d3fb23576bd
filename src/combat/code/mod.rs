//! Fight codes: a setup as text that a person can type, paste or keep in a file.
//!
//! ```text
//! mode: augments
//! twist: truce
//! seed: 7
//! a: d4 tank fire+wind, b2 archer water
//! b: d5 tank earth, c6 wolf
//! augments a: elbow_room, ambush
//! ```

mod reading;
mod writing;

/// A side that is empty on purpose, as when a player fields no avatar.
const NOBODY: &str = "nobody";
