//! Tests of what bots must do. They state tendencies over many seeds, so that retuning does not break them.

mod arranging;
mod difficulties;
mod elements;
mod strength;
