//! Twists: one rule for everybody, for a whole game. A twist is a patch over the rule set, so the engine, the bots and
//! every text follow it without knowing of it.

use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::effects::{FightEffect, HomeHex, MOST_EFFECTS};
use super::shape::{Entries, List, Text, sections};
use super::{Dice, Problems, Purpose, RuleSet, Rules, Slug, UnknownName, check, document, relations};

pub const MOST_TWISTS: usize = 64;
/// The two values of `twists.chosen` that name no twist.
pub const ANY: &str = "any";
pub const NONE: &str = "none";
/// The parts of a rule set that no twist may change.
const FIXED_PARTS: [&str; 5] = ["/version", "/mode", "/twists", "/augments/list", "/bots/opinions"];

sections! {
    pub struct TwistRules {
        /// The twist in force, `none`, or `any` for one that each game's seed picks.
        pub chosen: Slug; optional(ANY); outside_fingerprint(),
        pub list: IndexMap<Slug, Twist> = Entries { most: MOST_TWISTS, each: () }; optional_empty(),
    }

    pub struct Twist {
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        /// What differs from the rest of the rule set.
        pub rules: Map<String, Value>; optional_empty(),
        /// For every unit of every side.
        pub effects: Vec<FightEffect> = List { length: 0..=MOST_EFFECTS, each: () }; optional_empty(),
        /// Hexes that nobody can enter, on both halves of the board. Shots pass over them.
        pub rocks: Vec<HomeHex> = List { length: 0..=8, each: () }; optional_empty(),
    }
}

impl RuleSet {
    /// The twist in force.
    pub fn twist(&self) -> Option<(Slug, &Twist)> {
        self.twists.list.get_key_value(&self.twists.chosen).map(|(&key, twist)| (key, twist))
    }

    pub fn twist_key(&self) -> Option<Slug> {
        self.twist().map(|(key, _)| key)
    }

    /// The twist that somebody means by a word, or None if the word is "none".
    pub fn find_twist(&self, word: &str) -> Result<Option<Slug>, UnknownName> {
        if word.trim().eq_ignore_ascii_case(NONE) {
            return Ok(None);
        }
        super::find("twist", word, &self.twists.list).map(Some)
    }

    /// This set with a twist's patch laid over it.
    pub(super) fn patched_by(&self, twist: &Twist) -> Result<Self, Problems> {
        let patch = Value::Object(twist.rules.clone());
        if let Some(part) = FIXED_PARTS.iter().find(|part| patch.pointer(part).is_some()) {
            return Err(Problems::one(part[1..].replace('/', "."), "a twist cannot change this"));
        }
        // The long lists cannot change, so they are not checked again.
        let mut rest = self.clone();
        let twists = std::mem::take(&mut rest.twists.list);
        let augments = std::mem::take(&mut rest.augments.list);
        let opinions = std::mem::take(&mut rest.bots.opinions);
        let unpatched = serde_json::json!(rest);
        let mut whole = unpatched.clone();
        document::merge(&mut whole, patch);
        let mut patched: Self = check::read(whole, &unpatched, relations::check_playable)?;
        patched.twists.list = twists;
        patched.augments.list = augments;
        patched.bots.opinions = opinions;
        Ok(patched)
    }
}

impl Rules {
    /// These rules with another twist in force, or with none. One that they lack counts as none.
    pub fn with_twist(&self, twist: Option<Slug>) -> &Arc<Self> {
        let index = twist.and_then(|twist| self.twists.list.get_index_of(&twist));
        self.variants[index.unwrap_or(self.twists.list.len())].get_or_init(|| {
            let mut set = self.as_written().clone();
            let none = || NONE.parse().expect("the word is a name");
            set.twists.chosen = index.and(twist).unwrap_or_else(none);
            Arc::new(Self::compile(set))
        })
    }

    /// Like [`Self::with_twist`], at no cost if that twist is in force already.
    #[inline]
    pub fn under(&self, twist: Option<Slug>) -> &Self {
        if self.twist_key() == twist { self } else { self.with_twist(twist) }
    }

    /// The rules of a game with this seed. Unless a twist has been chosen, the seed picks one.
    pub fn for_game(self: Arc<Self>, seed: u64) -> Arc<Self> {
        if self.twists.chosen.as_str() != ANY || self.twists.list.is_empty() {
            return self;
        }
        let index = Dice::new(seed, Purpose::Twist, [0; 3]).below(self.twists.list.len());
        Arc::clone(self.with_twist(self.twists.list.keys().nth(index).copied()))
    }
}
