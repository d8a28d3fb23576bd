//! What bots think of each augment. All of it is learned from games, and is in hundredths of a place gained.

use indexmap::IndexMap;

use super::augments::MOST_LISTED;
use super::shape::{Entries, sections};
use super::twists::MOST_TWISTS;
use super::{Slug, named};

sections! {
    #[derive(Default)]
    pub struct Opinions {
        /// How each augment compares with the others of its tier. `elements learn` finds these.
        pub ratings: IndexMap<Slug, i32> = Entries { most: MOST_LISTED, each: -700..=700 }; optional_empty(),
        /// By twist and then by augment, what the twist adds to that rating.
        pub under_twists: IndexMap<Slug, IndexMap<Slug, i32>> =
            Entries { most: MOST_TWISTS, each: Entries { most: MOST_LISTED, each: -700..=700 } }; optional_empty(),
        /// By augment, what a whole unit of each factor adds to its rating. `elements fit` finds these.
        pub leanings: IndexMap<Slug, IndexMap<Factor, i32>> =
            Entries { most: MOST_LISTED, each: Entries { most: 16, each: -2000..=2000 } }; optional_empty(),
    }
}

named!(
    /// One measure of a bot's situation as it chooses an augment. Each is in hundredths of a unit, and most stay within one unit.
    Factor, "factor" {
        /// One unit in every situation.
        Always = "always",
        /// How much of the game has passed.
        Round = "round",
        /// The share of the squad that the augment would act for now.
        Reach = "reach",
        /// How far the squad is from the one that the augment advises.
        Misfit = "misfit",
        /// Whether its advice goes against that of an augment that the bot has.
        Clash = "clash",
        /// Whether its advice repeats that of an augment that the bot has.
        Accord = "accord",
        /// Life, against the mean of all seats. Those that are out count as 0.
        Lead = "lead",
        Gold = "gold",
        /// The squad's places, beyond the first level's.
        Places = "places",
        Tanks = "tanks", Healers = "healers", Elements = "elements", Mains = "mains",
        /// How many other augments without fight effects the bot has.
        Economy = "economy",
    }
);

impl Opinions {
    /// An augment's rating under a twist. One that nothing has been learned about counts as average.
    pub fn rating(&self, augment: Slug, twist: Option<Slug>) -> i32 {
        let under_twist = twist.and_then(|twist| self.under_twists.get(&twist)?.get(&augment));
        self.ratings.get(&augment).into_iter().chain(under_twist).sum()
    }
}
