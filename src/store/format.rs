//! The JSON files that only the game writes. Each names its format and its version, which are read before the rest.

use std::fmt::Display;
use std::path::Path;

use anyhow::{Context, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::chain::{Chain, Newer};
use super::files::write_atomically;
use super::text::{self, MIB, NotText};
use super::versions;

/// A real save or replay is about 100 KiB.
const SIZE_LIMIT: usize = 64 * MIB;

/// A type that is kept in a file. A change to its fields needs a step in its chain, in `versions.rs`.
pub trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    const CHAIN: Chain;
    /// The JSON pointer to the rule set that the file holds, if any. That has its own version and chain.
    const RULES_AT: Option<&'static str> = None;

    /// Names what is inconsistent in a value that parsed.
    fn audit(&self) -> Result<(), String> {
        Ok(())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Newer(#[from] Newer),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl Unreadable {
    fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string().replace(char::is_control, " "))
    }
}

/// Whether an error means that a file is beyond use, rather than busy, newer or out of reach.
pub fn is_damaged(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Unreadable::Damaged(_))) || error.is::<NotText>()
}

pub fn is_newer(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Unreadable::Newer(_)))
}

pub fn encode<T: Stored>(value: &T) -> Vec<u8> {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        format: &'a str,
        version: u64,
        #[serde(flatten)]
        value: &'a T,
    }
    let envelope = Envelope { format: T::FORMAT, version: T::CHAIN.current_version(), value };
    serde_json::to_vec(&envelope).expect("stored types have string keys")
}

/// Returns the bytes written. Nothing is written that could not be read back.
pub fn write<T: Stored>(path: &Path, value: &T) -> anyhow::Result<usize> {
    write_encoded(path, &encode(value))
}

pub fn write_encoded(path: &Path, bytes: &[u8]) -> anyhow::Result<usize> {
    if bytes.len() > SIZE_LIMIT {
        bail!("cannot write {}: it would be over {} MiB", path.display(), SIZE_LIMIT / MIB);
    }
    write_atomically(path, bytes).map(|()| bytes.len())
}

pub fn read<T: Stored>(path: &Path) -> anyhow::Result<T> {
    decode(&text::read_file(path, SIZE_LIMIT)?).with_context(|| format!("cannot open {}", path.display()))
}

pub fn decode<T: Stored>(text: &str) -> Result<T, Unreadable> {
    let document = upgrade::<T>(text, versions::RULES)?;
    let value: T = serde_path_to_error::deserialize(document).map_err(Unreadable::damaged)?;
    value.audit().map_err(Unreadable::damaged)?;
    Ok(value)
}

/// A file's JSON in the current version, with the rules in it taken through `rule_chain`.
pub(super) fn upgrade<T: Stored>(text: &str, rule_chain: Chain) -> Result<Value, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(default)]
        format: String,
        version: u64,
    }
    let header: Header = serde_json::from_str(text).map_err(Unreadable::damaged)?;
    if header.version > T::CHAIN.current_version() {
        return Err(Newer(header.version).into());
    }
    if header.format != T::FORMAT || header.version == 0 {
        return Err(Unreadable::damaged(format_args!("it is not in the format \"{}\"", T::FORMAT)));
    }
    let mut document: Value = serde_json::from_str(text).map_err(Unreadable::damaged)?;
    T::CHAIN.upgrade(&mut document)?;
    if let Some(rules) = T::RULES_AT.and_then(|pointer| document.pointer_mut(pointer)) {
        rule_chain.upgrade(rules)?;
    }
    Ok(document)
}
