//! The keys of a plan: everything that decides how a bot plays.

use enum_map::EnumMap;

use super::shape::{List, sections};
use super::{Element, Gold, MAX_STARS, Role, named};

sections! {
    /// Each built-in bot has a plan, made from its style and its difficulty. A plan file is another.
    pub struct Plan {
        pub spending: Spending,
        pub squad: Squad,
        pub formation: Formation,
        pub look_ahead: LookAhead,
        pub mistakes: Mistakes,
    }

    /// When to save, level and reroll, which cards to buy, and whom to upgrade first.
    pub struct Spending {
        /// The gold that it keeps for interest.
        pub savings: Gold = 0..=100,
        /// The part of them that it still keeps after a lost fight.
        pub losing_savings_share: i32 = 0..=100,
        pub first_saving_round: i32 = 1..=100,
        pub last_saving_round: i32 = 0..=100,
        /// At this life or less it keeps nothing.
        pub danger_life: i32 = 0..=1000,
        /// Whether it buys neutral cards even with gold that it is keeping.
        pub buys_bargains: bool,
        /// The round by which it wants each level after the first. With none, `bots.level_rounds` holds.
        pub level_rounds: Vec<i32> = List { length: 0..=8, each: 1..=100 },
        pub first_reroll_round: i32 = 1..=100,
        /// The gold that a reroll must leave for cards.
        pub reroll_reserve: Gold = 0..=100,
        pub element_cards: ElementCards,
        /// Whether it freezes a shop that has good cards which it cannot pay for yet.
        pub freezes: bool,
        pub upgrade_order: UpgradeOrder,
        /// The role that it upgrades first, other things being equal.
        pub upgrade_role: Role,
    }

    /// The roles and elements to field.
    pub struct Squad {
        /// The shares of the squad that are tanks and healers. The rest are archers.
        pub tank_share: usize = 0..=100,
        pub healer_share: usize = 0..=100,
        /// The builds that it picks from. With none, it mixes the elements that the seed makes it like.
        pub builds: Vec<Build> = List { length: 0..=200, each: () },
        /// How many elements it uses in all.
        pub width: usize = 3..=6,
        /// How many of them it uses for first and second stars. Later upgrades consume cards of these.
        pub core: usize = 2..=6,
        /// Until this round it keeps to two elements, for a shop with more neutral cards.
        pub third_element_round: i32 = 1..=100,
        /// Whether it prefers the main element that beats its next opponent's commonest.
        pub counter_picks: bool,
        /// How many different main elements it fields. 0 leaves that to its builds.
        pub mains: usize = 0..=6; optional(0),
        /// It upgrades no avatar beyond these.
        pub most_stars: usize = 1..=MAX_STARS; optional(MAX_STARS),
        /// When it attunes against an opponent. Whatever this says, it attunes to reach its `mains`.
        pub attunes: Attunes; optional(Attunes::WhenUseful),
    }

    /// A choice of elements for a whole game.
    #[derive(Default)]
    pub struct Build {
        /// In the order in which it takes them up. After these come those that the bot likes.
        pub elements: Vec<Element> = List { length: 0..=6, each: () },
        /// The main elements for each role, in equal numbers. With none, a role's mains are mixed.
        pub mains: EnumMap<Role, Vec<Element>> = List { length: 0..=6, each: () },
    }

    /// Where the squad stands, unless looking ahead finds better.
    #[derive(Copy)]
    pub struct Formation {
        pub side: Side,
        pub grouping: Grouping,
        /// The hex that each role gathers round.
        pub posts: EnumMap<Role, Post>,
    }

    /// A hex of the bot's own half, counted from 1 as a player would see it.
    #[derive(Copy)]
    pub struct Post {
        pub column: u8 = 1..=7,
        pub row: u8 = 1..=4,
    }

    /// Budgets, in fights on the real engine. They are counts and never time, so a game is the same on any machine.
    #[derive(Copy, Default)]
    pub struct LookAhead {
        /// For each option, when it picks an element or the avatar to upgrade.
        pub purchase_fights: u32 = 0..=500,
        /// For each way to spend a round's gold: on levels, on rerolls, or not at all.
        pub spending_fights: u32 = 0..=500,
        /// For all the formations and single moves that it tries in a round.
        pub formation_fights: u32 = 0..=20_000,
        /// How many of an opponent's past boards it studies, to foresee the next.
        pub remembered_boards: usize = 0..=8,
    }

    #[derive(Copy)]
    pub struct Mistakes {
        /// How often it misses a useful card.
        pub overlook_share: i32 = 0..=100,
        /// It gives up after so many rerolls in a round.
        pub most_rerolls: i32 = 0..=1000,
        pub augment_choice: AugmentChoice; optional(AugmentChoice::Situation),
    }
}

named!(ElementCards, "rule for element cards" {
    Never = "never",
    /// Only those that the next upgrade lacks.
    Next = "next",
    /// Any that some upgrade will need.
    Any = "any",
});

named!(UpgradeOrder, "upgrade order" { FewestStars = "fewest_stars", MostStars = "most_stars", Nearest = "nearest" });

named!(Attunes, "rule for attuning" {
    Never = "never",
    WhenUseful = "when_useful",
    /// Whenever it can pay for a main element that counters the opponent better.
    Always = "always",
});

named!(Side, "side" {
    /// Tanks stand before the opponent's archers. The grouping and the posts are not used.
    Facing = "facing",
    Fixed = "fixed",
    /// Mirrored in every other round.
    Alternating = "alternating",
    /// Mirrored on the toss of a coin.
    Random = "random",
});

named!(Grouping, "grouping" { Huddle = "huddle", Line = "line", Spread = "spread" });

named!(AugmentChoice, "way to choose augments" {
    Random = "random",
    /// The best rated, whatever the board, the round and the twist.
    Ranking = "ranking",
    Situation = "situation",
});
