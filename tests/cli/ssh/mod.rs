//! `elements serve`, on the loopback address, with keys that the tests make.

mod admin;
mod admission;
mod openssh;
mod other_clients;
mod resuming;
mod soak;
mod starting;
mod terminals;
mod together;
