//! The keys that change nothing about what a board does: those of the bots, and those of the quick estimate.

use enum_map::EnumMap;

use crate::rules::opinions::Opinions;
use crate::rules::plan::{AugmentChoice, Build, Formation, Spending};
use crate::rules::shape::{List, Text, sections};
use crate::rules::{Combination, Difficulty, Element, Gold, MAX_STARS, Role, Style};

sections! {
    pub struct BotRules {
        /// How much more a bot rerolls once its life is in danger.
        pub danger_reroll_scale: i32 = 0..=1000,
        /// How fast savings are built up.
        pub savings_per_round: Gold = 0..=100,
        /// By how much looking ahead must favour another element before a bot takes it over the one that it planned.
        pub stray_share: i32 = 0..=100,
        /// The round by which a bot wants each level after the first, if its plan names none.
        pub level_rounds: Vec<i32> = List { length: 0..=8, each: 1..=100 },
        pub difficulties: EnumMap<Difficulty, Skill>,
        pub styles: EnumMap<Style, StyleRules>,
        /// The gold that all its remaining life is worth to a bot that looks ahead.
        pub life_gold: Gold = 0..=1000,
        /// What another way to spend must gain before such a bot leaves its own plan for a round.
        pub loyalty_gold: Gold = 0..=100,
        /// The margin that such a bot would give up to keep its archers out of an element whose pool is empty.
        pub crowding_share: i32 = 0..=1000,
        /// The choices of elements that a search found best.
        pub builds: Vec<Build> = List { length: 0..=200, each: () },
        /// By how much its fights must improve, for each gold, before a bot that looks ahead pays to attune.
        pub attune_share: i32 = 0..=100; optional(1),
        /// The gold that a bot takes off a rare card's worth, for each element that its plan has no room for.
        pub stray_element_gold: Gold = 0..=100; optional(3),
        pub opinions: Opinions; optional_empty(),
    }

    /// The mistakes that a difficulty adds to a style's plan, and how far it looks ahead.
    pub struct Skill {
        /// The gold that it hoards beyond its plan's savings.
        pub savings: Gold = 0..=100,
        /// At this life or less, or after this round, it keeps no savings, whatever its plan says.
        pub danger_life: i32 = 1..=1000,
        pub last_saving_round: i32 = 0..=100,
        /// The most rerolls in a round.
        pub rerolls: i32 = 0..=100,
        /// How often it misses a useful card.
        pub overlook_share: i32 = 0..=100,
        /// How many rounds late it wants each level.
        pub level_delay: i32 = -20..=20,
        /// Its plan's `purchase_fights`.
        pub estimates: u32 = 0..=500,
        /// Its plan's `formation_fights`. With none, it stands facing its opponent.
        pub rehearsals: u32 = 0..=20_000,
        pub spending_fights: u32 = 0..=500,
        pub remembered_boards: usize = 0..=8,
        /// Whether it picks from `builds`, rather than mixing the elements that it likes.
        pub knows_builds: bool,
        pub augment_choice: AugmentChoice; optional(AugmentChoice::Situation),
    }

    /// A style's plan. `elements fit` searches for everything but the name, the text and the three leanings.
    pub struct StyleRules {
        /// The name of the bot that plays this way.
        pub name: String = Text::Name,
        pub text: String = Text::Description,
        /// Three leanings on top of `spending`: more savings, more rerolls, and levels so many rounds early.
        pub extra_savings: Gold = -100..=100,
        pub reroll_scale: i32 = 0..=1000,
        pub level_lead: i32 = -20..=20,
        /// Its squad's `width`.
        pub favourites: usize = 3..=6,
        pub tank_share: usize = 0..=100,
        pub healer_share: usize = 0..=100,
        pub core: usize = 2..=6,
        pub third_element_round: i32 = 1..=100,
        pub spending: Spending,
        pub formation: Formation,
    }

    /// What the quick estimate assumes in place of a board.
    pub struct Estimate {
        /// For how long a unit's healing and shields count.
        pub horizon_ms: u32 = 0..=60_000,
        /// The attack bonus that AC is measured against.
        pub attack_bonus: i32 = -20..=20,
        /// How many other units each hex of an area's radius catches.
        pub neighbours_scale: i32 = 0..=1000,
        /// Corrections to offence, fitted to the full engine: by role, by stars, by main element, for each tier of a
        /// trait that the avatar carries, and for each combination.
        pub role_percent: EnumMap<Role, i32> = -50..=300,
        pub star_percent: [i32; MAX_STARS] = -50..=300,
        pub main_percent: EnumMap<Element, i32> = -50..=300,
        pub tier_percent: EnumMap<Element, i32> = -50..=300,
        pub combination_percent: EnumMap<Combination, i32> = -50..=300,
        /// The same for defence, by role.
        pub defence_percent: EnumMap<Role, i32> = -50..=300,
    }
}
