//! The rule set: its schema, validation, compiled tables and descriptions. Also the dice.

mod avatar;
mod describe;
mod dice;
pub mod document;
mod layers;
mod limits;
mod names;
pub mod schema;
mod tables;
mod validate;
mod worth;

#[cfg(test)]
pub(crate) mod tests;

use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use avatar::{Avatar, Fighter, MAX_STARS};
pub use dice::{Checksum, Dice, Digits, Purpose};
pub use document::Problems;
pub use layers::{Circumstances, EffectLayer, MAX_LAYERS};
pub use names::{Combination, Creature, Difficulty, Element, Named, Role, Style, UnknownName, nearest};
pub(crate) use names::{named, stored_as_text};
pub use schema::RuleSet;
pub use tables::{BODIES, Stats, WHOLE};

/// A count of combat ticks.
pub type Tick = u32;
/// An amount of gold.
pub type Gold = i32;
/// An amount of life, damage, healing or shield.
pub type Points = i32;

pub const TICKS_PER_SECOND: Tick = 20;
pub const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;

/// The shipped rule set, as it is written in `data/`.
pub const SHIPPED_JSON: &str = include_str!("../../data/rules.json");

/// The whole ticks in a span of milliseconds.
pub const fn ticks(milliseconds: u32) -> Tick {
    milliseconds / TICK_MS
}

/// A validated rule set, with the tables compiled from it. It dereferences to the [`RuleSet`].
#[derive(Debug)]
pub struct Rules {
    set: RuleSet,
    tables: tables::Tables,
    layers: layers::Layers,
    fingerprint: Checksum,
}

impl Rules {
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Arc::new(Rules::from_json(SHIPPED_JSON).expect("the shipped rules are valid")));
        Arc::clone(&SHIPPED)
    }

    pub fn from_json(text: &str) -> Result<Self, Problems> {
        Self::from_value(document::parse(text)?)
    }

    pub fn from_value(value: serde_json::Value) -> Result<Self, Problems> {
        let set = validate::validate(value)?;
        let canonical = serde_json::to_vec(&set).expect("a rule set has only string keys");
        Ok(Self {
            tables: tables::Tables::compile(&set),
            layers: layers::Layers::compile(&set),
            fingerprint: Checksum::of(&canonical),
            set,
        })
    }

    /// Names this exact rule set, whatever the spacing and key order of its file.
    pub fn fingerprint(&self) -> Checksum {
        self.fingerprint
    }

    /// The shipped rules after an edit, for tests that need inert or extreme numbers.
    #[cfg(test)]
    pub fn edited(edit: impl FnOnce(&mut RuleSet)) -> Self {
        let mut set = Self::shipped().set.clone();
        edit(&mut set);
        Self::from_value(serde_json::to_value(set).unwrap()).unwrap()
    }
}

impl Deref for Rules {
    type Target = RuleSet;

    fn deref(&self) -> &RuleSet {
        &self.set
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.set.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
