//! What an end board is made of, in the terms that reports and learning count.

use std::fmt;

use crate::bot::avatars_on;
use crate::combat::Traits;
use crate::game::Lineup;
use crate::rules::{Avatar, Combination, Element, Named, Role, Rules};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The main element that has the most stars. Every one that ties counts.
    Element(Element),
    /// The role that has the most avatars, likewise.
    Role(Role),
    Avatar(Role, Element, usize),
    Trait(Element, usize),
    Combination(Combination),
    /// Two elements on one avatar.
    Pair(Element, Element),
}

/// Features that differ only in their elements, and so need boards of the same size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peers {
    Elements,
    Role(Role),
    Avatars { role: Role, stars: usize },
    Traits { tier: usize },
    Combinations,
    Pairs,
}

impl Feature {
    /// The features of a board, each once.
    pub fn of(rules: &Rules, board: &Lineup) -> Vec<Self> {
        let traits = Traits::of(avatars_on(board));
        let mut features: Vec<Self> = traits.combinations(rules).map(Self::Combination).collect();
        let stars_with = |element| avatars_on(board).filter(|avatar| avatar.main() == element).map(Avatar::stars).sum();
        features.extend(leaders(stars_with).map(Self::Element));
        let avatars_with = |role| avatars_on(board).filter(|avatar| avatar.role == role).count();
        features.extend(leaders(avatars_with).map(Self::Role));
        let tiers = Element::all().map(|element| (element, traits.tier(rules, element))).filter(|&(_, tier)| tier > 0);
        features.extend(tiers.map(|(element, tier)| Self::Trait(element, tier)));
        for avatar in avatars_on(board) {
            features.push(Self::Avatar(avatar.role, avatar.main(), avatar.stars()));
            for first in avatar.elements() {
                let later = avatar.elements().filter(|&second| first < second);
                features.extend(later.map(|second| Self::Pair(first, second)));
            }
        }
        features.sort_unstable();
        features.dedup();
        features
    }

    pub fn peers(self) -> Peers {
        match self {
            Self::Element(_) => Peers::Elements,
            Self::Role(role) => Peers::Role(role),
            Self::Avatar(role, _, stars) => Peers::Avatars { role, stars },
            Self::Trait(_, tier) => Peers::Traits { tier },
            Self::Combination(_) => Peers::Combinations,
            Self::Pair(..) => Peers::Pairs,
        }
    }

    /// The JSON key of its table.
    pub fn category(self) -> &'static str {
        match self {
            Self::Element(_) => "elements",
            Self::Role(_) => "roles",
            Self::Avatar(..) => "avatars",
            Self::Trait(..) => "traits",
            Self::Combination(_) => "combinations",
            Self::Pair(..) => "pairs",
        }
    }
}

/// The values with the greatest weight, unless that is 0.
fn leaders<T: Named>(weight: impl Fn(T) -> usize) -> impl Iterator<Item = T> {
    let most = T::ALL.iter().map(|&value| weight(value)).max().filter(|&most| most > 0);
    T::ALL.iter().copied().filter(move |&value| Some(weight(value)) == most)
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&match *self {
            Self::Element(element) => element.name().to_owned(),
            Self::Role(role) => role.name().to_owned(),
            Self::Avatar(role, element, stars) => format!("{} {} {stars}", element.name(), role.name()),
            Self::Trait(element, tier) => format!("{} {tier}", element.name()),
            Self::Combination(combination) => combination.name().to_owned(),
            Self::Pair(first, second) => format!("{}+{}", first.name(), second.name()),
        })
    }
}
