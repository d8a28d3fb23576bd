//! The API as a program meets it.

mod augments;
mod caller;
mod events;
mod lists;
mod lookups;
mod refusals;
mod requests;
mod seats;
