//! The API as a program meets it.

mod caller;
mod events;
mod lists;
mod lookups;
mod refusals;
mod requests;
mod seats;
