//! `elements serve`, on the loopback address, with keys that the tests make.

mod admission;
mod openssh;
mod resuming;
mod terminals;
mod together;
