//! The envelope of every stored JSON file: a format name and a version, which are read before anything else.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Table;

/// A type that is kept in a file. A change to its fields needs a new version and a migration in [`decode`].
pub trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &'static str;
    const VERSION: u32;

    /// Names what is inconsistent in a value that parsed.
    fn audit(&self) -> Result<(), String> {
        Ok(())
    }
}

impl Stored for Table {
    const FORMAT: &'static str = "elements-save";
    const VERSION: u32 = 1;

    fn audit(&self) -> Result<(), String> {
        Table::audit(self)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it is from a newer version of Elements (format {0}); update Elements to open it")]
    Newer(u64),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    #[serde(default)]
    format: String,
    version: u64,
}

pub fn encode<T: Stored>(value: &T) -> Vec<u8> {
    #[derive(Serialize)]
    struct Envelope<'a, T> {
        format: &'a str,
        version: u32,
        #[serde(flatten)]
        value: &'a T,
    }
    serde_json::to_vec(&Envelope { format: T::FORMAT, version: T::VERSION, value })
        .expect("stored types have string keys")
}

pub fn decode<T: Stored>(text: &str) -> Result<T, Unreadable> {
    let damaged = |fault: &dyn std::fmt::Display| Unreadable::Damaged(fault.to_string().replace(char::is_control, " "));
    let header: Header = serde_json::from_str(text).map_err(|error| damaged(&error))?;
    if header.version > T::VERSION.into() {
        return Err(Unreadable::Newer(header.version));
    }
    if header.format != T::FORMAT || header.version == 0 {
        return Err(damaged(&format!("it is not version {} of \"{}\"", T::VERSION, T::FORMAT)));
    }
    let value: T = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
        .map_err(|error| damaged(&error))?;
    value.audit().map_err(|fault| damaged(&fault))?;
    Ok(value)
}
