//! The keys for the Wilds: their creatures, the opening rounds and the bosses.

use indexmap::IndexMap;

use super::Body;
use crate::rules::shape::{Entries, List, Text, sections};
use crate::rules::{Creature, Gold, Slug};

pub const MOST_CREATURES: usize = 13;

sections! {
    pub struct Wilds {
        pub creatures: IndexMap<Creature, Body> = Entries { most: MOST_CREATURES, each: () },
        /// The opening rounds, each with its creatures.
        pub rounds: Vec<Vec<PlacedCreature>> = List { length: 1..=9, each: List { length: 1..=9, each: () } },
        pub bosses: IndexMap<Slug, Boss> = Entries { most: 32, each: () }; optional_empty(),
    }

    /// A later round in which everybody fights the Wilds. Of the bosses that share a round, the seed picks one.
    pub struct Boss {
        pub name: String = Text::Name,
        /// How to answer it.
        pub text: String = Text::Description,
        pub round: u32 = 2..=100,
        pub creatures: Vec<PlacedCreature> = List { length: 1..=9, each: () },
        /// For beating it.
        pub reward_gold: Gold = 0..=100,
        pub reward_xp: i32 = 0..=100; optional(0),
    }

    /// A creature's place on its own half, counted from 1 as a player would see it.
    #[derive(Copy)]
    pub struct PlacedCreature {
        pub creature: Creature,
        pub column: u8 = 1..=7,
        pub row: u8 = 1..=4,
    }
}
