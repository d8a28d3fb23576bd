//! The shapes of board that a winner can have. A shape is told from the board alone, whatever augments led to it.

use crate::bot::avatars_on;
use crate::combat::Traits;
use crate::game::Lineup;
use crate::rules::schema::TRAIT_TIERS;
use crate::rules::{Avatar, Element, MAX_STARS, Named, Role, RuleSet, named};

named!(
    /// A board has the first of these that fits it.
    Shape, "shape" {
        Crowd = "crowd", OneMain = "one_main", Healers = "healers", Tanks = "tanks", Archers = "archers",
        Wide = "wide", ThreeTopTraits = "three_top_traits", FourTraits = "four_traits",
    }
);

impl Shape {
    /// None for a board that has three traits at most, and has not finished them.
    pub fn of(rules: &RuleSet, board: &Lineup) -> Option<Self> {
        let avatars: Vec<Avatar> = avatars_on(board).collect();
        let count = |counts: &dyn Fn(&Avatar) -> bool| avatars.iter().filter(|avatar| counts(avatar)).count();
        let of_role = |role: Role| count(&|avatar| avatar.role == role);
        let is_mostly = |role: Role| 5 * of_role(role) > 3 * avatars.len();
        let fits = |shape: &Self| match shape {
            Self::Crowd => avatars.len() >= 8 && count(&|avatar| avatar.stars() == MAX_STARS) <= 1,
            Self::OneMain => avatars.iter().all(|avatar| avatar.main() == avatars[0].main()),
            Self::Healers => of_role(Role::Healer) >= 3,
            Self::Tanks => is_mostly(Role::Tank),
            Self::Archers => is_mostly(Role::Archer),
            Self::Wide => traits_from_tier(rules, board, 1) >= 5,
            Self::ThreeTopTraits => has_three_top_traits(rules, board),
            Self::FourTraits => traits_from_tier(rules, board, 1) == 4,
        };
        Self::ALL.iter().copied().find(fits)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Crowd => "Eight or more avatars, at most one with three stars",
            Self::OneMain => "One main element",
            Self::Healers => "Three or more healers",
            Self::Tanks => "Over 60% tanks",
            Self::Archers => "Over 60% archers",
            Self::Wide => "Five or six traits",
            Self::ThreeTopTraits => "Three traits at their top tier",
            Self::FourTraits => "Four traits",
        }
    }
}

pub fn has_three_top_traits(rules: &RuleSet, board: &Lineup) -> bool {
    traits_from_tier(rules, board, TRAIT_TIERS) >= 3
}

fn traits_from_tier(rules: &RuleSet, board: &Lineup, tier: usize) -> usize {
    let traits = Traits::of(avatars_on(board));
    Element::all().filter(|&element| traits.tier(rules, element) >= tier).count()
}
