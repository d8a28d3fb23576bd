//! The rule set: its schema, validation, compiled tables and descriptions. Also the dice.

mod apportion;
mod avatar;
pub mod check;
mod describe;
mod dice;
pub mod document;
pub mod fingerprint;
mod layers;
mod names;
pub mod plan;
mod relations;
pub mod schema;
pub mod shape;
mod tables;
mod worth;

#[cfg(test)]
pub(crate) mod tests;

use std::ops::Deref;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub use apportion::apportion;
pub use avatar::{Avatar, Fighter, MAX_STARS};
pub use dice::{Checksum, Dice, Purpose, RandomWord};
pub use document::Problems;
pub use layers::{Circumstances, Defence, EffectLayer, MAX_LAYERS, Offence};
pub use names::{Combination, Creature, Difficulty, Element, GameMode, Named, Role, Style, UnknownName, nearest};
pub(crate) use names::{named, stored_as_text};
pub use schema::RuleSet;
use shape::Shaped;
pub use tables::{BODIES, Stats, WHOLE};

/// A count of combat ticks.
pub type Tick = u32;
/// An amount of gold.
pub type Gold = i32;
/// An amount of life, damage, healing or shield.
pub type Points = i32;

pub const TICKS_PER_SECOND: Tick = 20;
pub const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;

impl GameMode {
    /// The mode's rule set, as it is written in `data/`.
    pub fn document(self) -> &'static Value {
        static CLASSIC: LazyLock<Value> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../data/rules.json")).expect("the shipped rules are JSON")
        });
        match self {
            Self::Classic => &CLASSIC,
        }
    }
}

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
    fingerprint: OnceLock<Checksum>,
    checksum: OnceLock<Checksum>,
}

impl Rules {
    pub fn shipped() -> Arc<Self> {
        static SHIPPED: LazyLock<Arc<Rules>> = LazyLock::new(|| {
            let document = GameMode::Classic.document().clone();
            Arc::new(Rules::from_value(document).expect("the shipped rules are valid"))
        });
        Arc::clone(&SHIPPED)
    }

    /// Reads a whole rule set of the current version. `store` turns patches and older versions into that.
    pub fn from_value(document: Value) -> Result<Self, Problems> {
        check::read(document, GameMode::Classic.document(), relations::check_relations).map(Self::compile)
    }

    /// The set must be within its limits, as one that was read is, or one that a search has changed within them.
    pub fn compile(set: RuleSet) -> Self {
        Self {
            tables: tables::Tables::compile(&set),
            layers: layers::Layers::compile(&set),
            fingerprint: OnceLock::new(),
            checksum: OnceLock::new(),
            set,
        }
    }

    /// The whole rule set, as `elements rules --json` prints it.
    pub fn to_value(&self) -> Value {
        serde_json::json!(self.set)
    }

    /// The same for all rule sets under which boards do the same. It leaves out names, texts, neutral values, the
    /// version, and the numbers of the bots and of the quick estimate.
    pub fn fingerprint(&self) -> Checksum {
        *self.fingerprint.get_or_init(|| fingerprint::fingerprint(&self.to_value(), &RuleSet::shape(())))
    }

    /// Of everything in the rule set, with what the fingerprint leaves out.
    pub fn checksum(&self) -> Checksum {
        *self.checksum.get_or_init(|| Checksum::of(self.to_value().to_string().as_bytes()))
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
        self.set == other.set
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
