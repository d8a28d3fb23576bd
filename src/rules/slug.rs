//! Names that a rule file makes up, and that saves, fight codes and JSON then refer to.

use std::fmt;
use std::hash::Hash;
use std::str::FromStr;

use arrayvec::ArrayString;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::UnknownName;
use super::shape::{Shape, Shaped};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{word}\" is not a name; a name has 1 to {longest} letters, digits or underscores")]
pub struct BadSlug {
    word: String,
    longest: usize,
}

/// A word in its usual form: lower case, with an underscore for each space or hyphen.
pub(super) fn normalised(word: &str, longest: usize) -> Result<String, BadSlug> {
    let normal = word.trim().to_ascii_lowercase().replace([' ', '-'], "_");
    let is_plain = normal.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_plain && (1..=longest).contains(&normal.len()) {
        return Ok(normal);
    }
    Err(BadSlug { word: super::names::quotable(word), longest })
}

/// The key of an augment, a twist, a boss or a rare card, such as `elbow_room`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Slug(ArrayString<{ Self::LONGEST }>);

impl Slug {
    const LONGEST: usize = 24;

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Slug {
    type Err = BadSlug;

    fn from_str(word: &str) -> Result<Self, BadSlug> {
        Ok(Self(ArrayString::from(&normalised(word, Self::LONGEST)?).unwrap_or_default()))
    }
}

/// A creature of the Wilds, by its key in `wilds.creatures`. The key is short because every unit holds one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Creature([u8; Self::LONGEST]);

impl Creature {
    const LONGEST: usize = 7;
    #[cfg(test)]
    pub const WOLF: Self = Self(*b"wolf\0\0\0");
    #[cfg(test)]
    pub const BOAR: Self = Self(*b"boar\0\0\0");

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }

    /// "Wolf".
    pub fn title(self) -> String {
        let (first, rest) = self.as_str().split_at(1);
        first.to_ascii_uppercase() + rest
    }
}

impl FromStr for Creature {
    type Err = BadSlug;

    fn from_str(word: &str) -> Result<Self, BadSlug> {
        let normal = normalised(word, Self::LONGEST)?;
        let mut bytes = [0; Self::LONGEST];
        bytes[..normal.len()].copy_from_slice(normal.as_bytes());
        Ok(Self(bytes))
    }
}

/// The key among `entries` that somebody means by a word. `noun` says what the entries are.
pub fn find<Key: FromStr + AsRef<str> + Hash + Eq + Copy, T>(
    noun: &'static str,
    word: &str,
    entries: &IndexMap<Key, T>,
) -> Result<Key, UnknownName> {
    let key = word.parse().ok().filter(|key| entries.contains_key(key));
    key.ok_or_else(|| UnknownName::among(noun, word.trim(), entries.keys().map(AsRef::as_ref)))
}

macro_rules! made_up_names {
    ($($type:ty),+) => {$(
        impl fmt::Display for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.pad(self.as_str())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, formatter)
            }
        }

        impl AsRef<str> for $type {
            fn as_ref(&self) -> &str {
                self.as_str()
            }
        }

        impl Shaped for $type {
            fn shape((): ()) -> Shape {
                Shape::Slug { longest: Self::LONGEST }
            }
        }

        super::stored_as_text!($type);
    )+};
}
made_up_names!(Slug, Creature);
