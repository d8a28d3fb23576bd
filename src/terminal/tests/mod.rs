//! The bytes that pass to and from a terminal, and key scripts.

mod decoding;
mod links;
mod painting;
mod scripts;
