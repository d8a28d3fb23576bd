//! The API as a program meets it.

mod caller;
mod events;
mod refusals;
mod requests;
