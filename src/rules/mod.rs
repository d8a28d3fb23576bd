//! The rule set: its schema, validation, compiled tables and descriptions. Also the dice.

mod apportion;
pub mod augments;
mod avatar;
pub mod check;
mod checksum;
mod describe;
mod dice;
pub mod document;
pub mod effect_table;
pub mod effects;
pub mod fingerprint;
mod modes;
mod names;
pub mod opinions;
mod passive_table;
pub mod plan;
mod problems;
mod relations;
pub mod schema;
pub mod shape;
mod slug;
mod tables;
pub mod twists;
mod vocabulary;
mod worth;

#[cfg(test)]
pub(crate) mod tests;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

pub use apportion::apportion;
pub use avatar::{Avatar, Elements, Fighter, MAX_STARS};
pub use checksum::Checksum;
pub use dice::{Dice, Purpose, RandomWord, owner_of_ticket};
pub use names::{Named, UnknownName, nearest, quotable};
pub(crate) use names::{named, stored_as_text};
pub use passive_table::{Circumstances, CompiledPassiveEffect, Defence, MOST_PASSIVE_EFFECTS, Offence};
pub use problems::Problems;
pub use schema::{LARGEST_SQUAD, RuleSet};
use shape::Shaped;
pub use slug::{Creature, Slug, find};
pub use tables::{BODIES, Stats, WHOLE};
pub use vocabulary::{Combination, Difficulty, Element, GameMode, Role, Style};

/// A count of combat ticks.
pub type Tick = u32;
/// An amount of gold.
pub type Gold = i32;
/// An amount of life, damage, healing or shield.
pub type Points = i32;

pub const TICKS_PER_SECOND: Tick = 20;
pub const TICK_MS: u32 = 1000 / TICKS_PER_SECOND;

/// The whole ticks in a span of milliseconds.
pub const fn ticks(milliseconds: u32) -> Tick {
    milliseconds / TICK_MS
}

/// A validated rule set, with the tables compiled from it. It dereferences to the [`RuleSet`].
#[derive(Debug)]
pub struct Rules {
    /// With the patch of the twist in force laid over it.
    set: RuleSet,
    /// The set without that patch, if there is one. This is what gets stored and fingerprinted.
    unpatched: Option<RuleSet>,
    /// These rules under each of their twists, and last under no twist. Each is compiled when it is first needed.
    variants: Vec<OnceLock<Arc<Self>>>,
    effect_table: effect_table::EffectTable,
    tables: tables::Tables,
    passive_table: passive_table::PassiveTable,
    fingerprint: OnceLock<Checksum>,
    checksum: OnceLock<Checksum>,
}

impl Rules {
    /// The rules of Classic, as the game ships them.
    pub fn shipped() -> Arc<Self> {
        GameMode::Classic.rules()
    }

    /// Reads a whole rule set of the current version. `store` turns patches and older versions into that.
    pub fn from_value(document: Value) -> Result<Self, Problems> {
        check::read(document, GameMode::Classic.document(), relations::check_relations).map(Self::compile)
    }

    /// The set must be within its limits, as one that was read is, or one that a search has changed within them.
    pub fn compile(written: RuleSet) -> Self {
        let twist = written.twist().map(|(_, twist)| twist).filter(|twist| !twist.rules.is_empty());
        match twist.and_then(|twist| written.patched_by(twist).ok()) {
            Some(patched) => Self::assemble(patched, Some(written)),
            None => Self::assemble(written, None),
        }
    }

    /// These rules, twist and all, after a change that no rule file could make. They are for fights, never for storing.
    pub fn for_experiment(&self, change: impl FnOnce(&mut RuleSet)) -> Self {
        let mut set = self.set.clone();
        change(&mut set);
        Self::assemble(set, None)
    }

    fn assemble(set: RuleSet, unpatched: Option<RuleSet>) -> Self {
        Self {
            unpatched,
            variants: vec![OnceLock::new(); set.twists.list.len() + 1],
            effect_table: effect_table::EffectTable::compile(&set),
            tables: tables::Tables::compile(&set),
            passive_table: passive_table::PassiveTable::compile(&set),
            fingerprint: OnceLock::new(),
            checksum: OnceLock::new(),
            set,
        }
    }

    /// The rule set without the patch of its twist.
    pub fn as_written(&self) -> &RuleSet {
        self.unpatched.as_ref().unwrap_or(&self.set)
    }

    /// The whole rule set, as `elements rules --json` prints it.
    pub fn to_value(&self) -> Value {
        serde_json::json!(self.as_written())
    }

    /// The same for all rule sets under which boards do the same. It leaves out names, texts, neutral values, the
    /// version, and the numbers of the bots and of the quick estimate.
    pub fn fingerprint(&self) -> Checksum {
        *self.fingerprint.get_or_init(|| fingerprint::fingerprint(&self.to_value(), &RuleSet::shape(())))
    }

    /// A checksum of everything in the rule set, even of what the fingerprint leaves out.
    pub fn checksum(&self) -> Checksum {
        *self.checksum.get_or_init(|| Checksum::of(self.to_value().to_string().as_bytes()))
    }

    /// The shipped rules after an edit, for tests that need inert or extreme numbers.
    #[cfg(test)]
    pub fn edited(edit: impl FnOnce(&mut RuleSet)) -> Self {
        Self::shipped().with_edit(edit)
    }

    #[cfg(test)]
    pub fn with_edit(&self, edit: impl FnOnce(&mut RuleSet)) -> Self {
        let mut set = self.as_written().clone();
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
        self.as_written().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_value(Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
    }
}
