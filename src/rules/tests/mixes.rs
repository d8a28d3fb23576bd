//! Rules under which a short game brings any mix of the shipped augments, twists, bosses and rare cards.

use std::sync::Arc;

use enum_map::EnumMap;
use proptest::prelude::*;

use crate::rules::augments::{MOST_AUGMENTS, Offer, Prerequisites, Tier};
use crate::rules::{Dice, GameMode, Purpose, Rules};

/// It stands for its rules, which are too long to print when a test fails.
#[derive(Debug, Clone, Copy)]
pub enum Mix {
    Classic,
    /// The seed picks the twist, the number of offers and the bosses' rounds.
    Augments(u64),
}

pub fn any_mix() -> impl Strategy<Value = Mix> {
    prop_oneof![Just(Mix::Classic), any::<u64>().prop_map(Mix::Augments)]
}

impl Mix {
    /// In Augments, each of the first three to six rounds has an offer of any augments, without prerequisites.
    pub fn rules(self) -> Arc<Rules> {
        let Self::Augments(seed) = self else { return Rules::shipped() };
        let mut dice = Dice::new(seed, Purpose::Search, [0; 3]);
        let mut set = GameMode::Augments.rules().as_written().clone();
        let offer = |round: u32| Offer { round, tiers: EnumMap::from_fn(|tier| u32::from(tier == Tier::Minor)) };
        set.augments.offers = (1..).take(3 + dice.below(MOST_AUGMENTS - 2)).map(offer).collect();
        for augment in set.augments.list.values_mut() {
            augment.tier = Tier::Minor;
            augment.requires =
                Prerequisites { level: 0, trait_tier: 0, one_of: Vec::new(), none_of: Vec::new(), last_round: 100 };
        }
        for boss in set.wilds.bosses.values_mut() {
            boss.round = (set.wilds.rounds.len() + 1 + dice.below(20)) as u32;
        }
        for kind in set.shop.rare_cards.values_mut() {
            kind.first_round = 1;
        }
        // Loading a save checks every twist, and one is enough.
        let twist = set.twists.list.get_index(dice.below(set.twists.list.len()));
        set.twists.list = twist.map(|(&key, twist)| (key, twist.clone())).into_iter().collect();
        Arc::new(Rules::compile(set))
    }
}
