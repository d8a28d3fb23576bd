//! Every key of a rule file, with its limits. [`sections!`] explains the notation. This file has the whole, and the
//! keys for what happens outside fights.
//!
//! A key's ending gives its unit: `_ms` is milliseconds, `_share` a part of 100, `_percent` a bonus on top of 100 and
//! `_scale` a multiplier in which 100 changes nothing. In an ability or form, `_power` grows with stars, and `_damage`
//! with stars and damage bonuses. A `text` may quote any number beside it as `{key}`.
//!
//! Within the limits no arithmetic overflows and every game ends. Saves hold their rules, so a limit that has been
//! released may be widened but never narrowed. `docs/formats.md` lists the steps for adding a key.

mod bots;
mod elements;
mod fighters;
mod wilds;

use enum_map::EnumMap;
use indexmap::IndexMap;

pub use bots::*;
pub use elements::*;
pub use fighters::*;
pub use wilds::*;

use super::augments::AugmentRules;
use super::shape::{Entries, List, Text, sections};
use super::twists::TwistRules;
use super::{Combination, Element, GameMode, Gold, MAX_STARS, Role, Slug};

/// The version of the rule file's format. Each version after the first has a step in `store/versions.rs`.
pub const VERSION: u32 = 2;

/// The most avatars that a squad may have.
pub const LARGEST_SQUAD: usize = 9;

sections! {
    pub struct RuleSet {
        pub version: u32 = VERSION..=VERSION; outside_fingerprint(),
        pub game: GameRules,
        pub economy: Economy,
        pub levels: Levels,
        pub shop: ShopRules,
        pub upgrades: Upgrades,
        pub combat: CombatRules,
        pub roles: EnumMap<Role, RoleRules>,
        pub abilities: Abilities,
        pub elements: EnumMap<Element, ElementRules>,
        pub forms: Forms,
        pub combinations: EnumMap<Combination, CombinationRules>,
        pub wilds: Wilds,
        pub estimate: Estimate; outside_fingerprint(),
        pub bots: BotRules; outside_fingerprint(),
        /// The shipped mode that fight codes and the history name these rules by.
        pub mode: GameMode; optional(GameMode::Classic); outside_fingerprint(),
        pub attuning: Attuning; optional_empty(),
        pub augments: AugmentRules; optional_empty(),
        pub twists: TwistRules; optional_empty(),
    }

    /// Paying to make another of an avatar's elements its main one.
    pub struct Attuning {
        /// 0 leaves attuning out of the game.
        pub per_round: i32 = 0..=9; optional(0),
        pub price: Gold = 0..=100; optional(0),
        /// What each attunement adds to the price of that player's later ones.
        pub price_step: Gold = 0..=100; optional(0),
    }

    pub struct GameRules {
        pub starting_life: i32 = 1..=1000,
        pub planning_seconds: u32 = 5..=3600,
        pub undo_seconds: u32 = 1..=60,
        pub rounds_per_stage: u32 = 1..=100,
        /// By stage. Past the end, the last entry holds.
        pub base_damage: Vec<i32> = List { length: 1..=100, each: 1..=100 },
        pub damage_per_star: i32 = 0..=100,
    }

    pub struct Economy {
        pub starting_gold: Gold = 0..=100,
        pub income: Gold = 0..=100,
        pub win_gold: Gold = 0..=100,
        pub gold_per_interest: Gold = 1..=100,
        pub max_interest: Gold = 0..=100,
        /// By length of streak, from 0. Past the end, the last entry holds.
        pub streak_gold: Vec<Gold> = List { length: 1..=100, each: 0..=100 },
    }

    pub struct Levels {
        pub first_level: usize = 1..=9,
        pub xp_per_round: i32 = 0..=100,
        pub xp_price: Gold = 1..=100,
        pub xp_bought: i32 = 1..=100,
        /// One entry for each level that has a next.
        pub xp_to_next: Vec<i32> = List { length: 0..=8, each: 1..=1000 },
    }

    pub struct ShopRules {
        pub reroll_price: Gold = 1..=100,
        pub neutral_price: Gold = 1..=100,
        pub element_price: Gold = 1..=100,
        /// Each unlocked element multiplies the chance of a neutral card by this share.
        pub neutral_share: i32 = 0..=100,
        pub pool_tokens: u16 = 1..=10_000,
        pub sale_loss_per_star: Gold = 0..=100,
        /// The elements that have another number of tokens than `pool_tokens`.
        pub scarce_tokens: IndexMap<Element, u16> = Entries { most: 6, each: 1..=10_000 }; optional_empty(),
        pub rare_cards: IndexMap<Slug, RareCard> = Entries { most: 16, each: () }; optional_empty(),
    }

    /// A kind of card whose avatar comes with its stars. A shop has at most one new one.
    pub struct RareCard {
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        pub stars: usize = 2..=MAX_STARS,
        pub price: Gold = 1..=100,
        pub first_round: u32 = 1..=100,
        /// The share of all shops that have one.
        pub share: i32 = 0..=100,
        /// How many of its elements, from the main one on, are unlocked ones if they can be. The rest are locked ones.
        pub unlocked_elements: usize = 0..=MAX_STARS,
    }

    pub struct Upgrades {
        /// The one-star avatars consumed for each element that the avatar has, by its stars.
        pub copies: [usize; MAX_STARS - 1] = 1..=4,
        pub tokens_per_return: usize = 1..=9,
        pub star_scale: [i32; MAX_STARS] = 100..=1000,
    }
}

impl RuleSet {
    pub fn max_level(&self) -> usize {
        self.levels.first_level + self.levels.xp_to_next.len()
    }

    /// The XP that leads from `level` to the next, if there is one.
    pub fn xp_to_next(&self, level: usize) -> Option<i32> {
        self.levels.xp_to_next.get(level.checked_sub(self.levels.first_level)?).copied()
    }

    pub fn base_damage(&self, round: u32) -> i32 {
        entry_or_last(&self.game.base_damage, (round.saturating_sub(1) / self.game.rounds_per_stage) as usize)
    }

    /// All the tokens of an element, in the pool or held.
    pub fn pool_tokens(&self, element: Element) -> u16 {
        self.shop.scarce_tokens.get(&element).copied().unwrap_or(self.shop.pool_tokens)
    }

    /// Whether everybody fights the Wilds in a round.
    pub fn is_wild_round(&self, round: u32) -> bool {
        round as usize <= self.wilds.rounds.len() || self.wilds.bosses.values().any(|boss| boss.round == round)
    }

    /// The bonus for a run of wins (positive) or losses (negative).
    pub fn streak_gold(&self, streak: i32) -> Gold {
        entry_or_last(&self.economy.streak_gold, streak.unsigned_abs() as usize)
    }

    /// The chance of a neutral card with so many elements unlocked, in millionths.
    pub fn neutral_millionths(&self, unlocked: usize) -> usize {
        (0..unlocked).fold(1_000_000, |chance, _| chance * self.shop.neutral_share as usize / 100)
    }

    /// The trait tier that so many avatars reach: 0 for none.
    pub fn trait_tier(&self, avatars: u8) -> usize {
        self.combat.trait_tiers.iter().filter(|&&needed| avatars >= needed).count()
    }

    /// The element that beats this one.
    pub fn counter_to(&self, element: Element) -> Element {
        Element::all().find(|&other| self.elements[other].beats == element).unwrap_or(element)
    }

    /// The role that beats this one. In a ring of three, that is two steps further along.
    pub fn counter_to_role(&self, role: Role) -> Role {
        self.roles[self.roles[role].beats].beats
    }

    /// The bodies of the roles, then of the creatures.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.roles.values().map(|role| &role.body).chain(self.wilds.creatures.values())
    }
}

fn entry_or_last(table: &[i32], index: usize) -> i32 {
    table.get(index).or(table.last()).copied().unwrap_or_default()
}
