//! Augments as a rule file has them: what each gives, who may be offered it, and how a bot plays to it.

use enum_map::EnumMap;
use indexmap::IndexMap;

use super::effects::{FightEffect, MOST_EFFECTS};
use super::shape::{Entries, List, Text, sections};
use super::{RuleSet, Slug, UnknownName, named};

/// The augments in one offer.
pub const OFFERED: usize = 3;
/// The most offers in a game, and so the most augments of one squad.
pub const MOST_AUGMENTS: usize = 6;
/// The most augments in a rule set.
pub const MOST_LISTED: usize = 200;
/// The limits of a perk, in one augment and in all of a player's together.
pub const LEAST_PERK: i32 = -100;
pub const MOST_PERK: i32 = 1000;

sections! {
    pub struct AugmentRules {
        pub offers: Vec<Offer> = List { length: 0..=MOST_AUGMENTS, each: () }; optional_empty(),
        /// How often in a game a player may ask for another offer.
        pub redraws: u32 = 0..=9; optional(0),
        pub list: IndexMap<Slug, Augment> = Entries { most: MOST_LISTED, each: () }; optional_empty(),
    }

    pub struct Offer {
        pub round: u32 = 1..=100,
        /// The weights by which the seed picks one tier for everybody.
        pub tiers: EnumMap<Tier, u32> = 0..=100,
    }

    pub struct Augment {
        pub name: String = Text::Name,
        pub tier: Tier,
        pub text: String = Text::Description,
        pub requires: Prerequisites; optional_empty(),
        pub perks: IndexMap<Perk, i32> = Entries { most: 8, each: LEAST_PERK..=MOST_PERK }; optional_empty(),
        pub effects: Vec<FightEffect> = List { length: 0..=MOST_EFFECTS, each: () }; optional_empty(),
        pub advice: IndexMap<Advice, i32> = Entries { most: 8, each: 0..=100 }; optional_empty(); outside_fingerprint(),
    }

    /// What a player needs in order to be offered an augment.
    pub struct Prerequisites {
        pub level: usize = 0..=9; optional(0),
        /// Some trait on their board has this tier.
        pub trait_tier: usize = 0..=3; optional(0),
        /// They have one of these.
        pub one_of: Vec<Slug> = List { length: 0..=8, each: () }; optional_empty(),
        /// They have none of these. It holds the other way round too.
        pub none_of: Vec<Slug> = List { length: 0..=16, each: () }; optional_empty(),
        /// It is not offered after this round, when too little of the game is left for it.
        pub last_round: u32 = 1..=100; optional(100),
    }
}

named!(Tier, "tier" { Minor = "minor", Major = "major", Grand = "grand" });

named!(
    /// What an augment changes outside fights. Each is added to the number that the rules give.
    Perk, "perk" {
        // Paid once, when it is chosen.
        Gold = "gold", Xp = "xp", Life = "life",
        Income = "income", WinGold = "win_gold", LossGold = "loss_gold", MaxInterest = "max_interest",
        GoldPerInterest = "gold_per_interest", StreakPercent = "streak_percent",
        XpPerRound = "xp_per_round", XpPrice = "xp_price", UpgradeXp = "upgrade_xp", UpgradeGold = "upgrade_gold",
        /// How many upgrades in a round earn `upgrade_xp` and `upgrade_gold`, and at least one. Without a limit,
        /// selling and upgrading again would pay for ever.
        PaidUpgrades = "paid_upgrades",
        /// Given anew in each round. Unused ones do not carry over.
        FreeRerolls = "free_rerolls",
        RerollPrice = "reroll_price", ElementPrice = "element_price", NeutralPercent = "neutral_percent",
        /// So many unlocked elements do not make neutral cards rarer.
        IgnoredElements = "ignored_elements",
        RarePercent = "rare_percent", RarePricePercent = "rare_price_percent",
        /// The one-star avatars of each element that an upgrade consumes.
        Copies = "copies",
        /// The most stars that an upgrade may give an avatar.
        MostStars = "most_stars",
        /// Places in the squad, beyond those that the level gives.
        Places = "places",
        LifeLossPercent = "life_loss_percent",
        AttunePricePercent = "attune_price_percent", Attunements = "attunements",
    }
);

named!(
    /// A change to the plan of a bot that has the augment. Where to stand follows from the effects themselves.
    Advice, "advice" {
        TankShare = "tank_share", HealerShare = "healer_share",
        /// How many elements to use.
        Width = "width",
        /// How many different main elements to field.
        Mains = "mains",
        MostStars = "most_stars",
        /// 1 to attune against each opponent.
        Counters = "counters",
        Savings = "savings",
        /// The last round in which to keep savings.
        SavingRounds = "saving_rounds",
        /// So many rounds early for each level.
        LevelLead = "level_lead",
    }
);

impl RuleSet {
    pub fn has_augments(&self) -> bool {
        !self.augments.offers.is_empty()
    }

    /// The augment that somebody means by a word.
    pub fn find_augment(&self, word: &str) -> Result<Slug, UnknownName> {
        super::find("augment", word, &self.augments.list)
    }

    /// The augments with these keys. Those that the rules lack are left out.
    pub fn augments_of<'a>(&'a self, keys: &'a [Slug]) -> impl Iterator<Item = &'a Augment> + Clone {
        keys.iter().filter_map(|key| self.augments.list.get(key))
    }
}
