//! Everything that decides a fight, apart from the rules.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::hex::{Facing, Hex};
use super::traits::{Bonuses, Traits};
use crate::rules::{Fighter, GameMode, Named, RuleSet, Slug, named};

named!(Group, "group" { A = "a", B = "b", C = "c", D = "d" });

impl Group {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied()
    }

    #[inline]
    pub fn facing(self) -> Facing {
        // A and C face up. Written as a match, this would cost a branch.
        if (self as u8).is_multiple_of(2) { Facing::Up } else { Facing::Down }
    }

    pub fn faces_down(self) -> bool {
        self.facing() == Facing::Down
    }
}

/// Which groups are on friendly terms. It is symmetric but not transitive: an ally's ally may be an enemy.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Alliances(EnumMap<Group, u8>);

impl Alliances {
    pub fn join(&mut self, first: Group, second: Group) {
        self.0[first] |= 1 << second as u8;
        self.0[second] |= 1 << first as u8;
    }

    #[inline]
    pub fn are_enemies(&self, first: Group, second: Group) -> bool {
        let friends = self.0[first] | (1 << first as u8);
        (friends >> second as u8) & 1 == 0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Placement {
    pub group: Group,
    pub hex: Hex,
    pub fighter: Fighter,
}

impl Placement {
    /// A unit on a board as its owner sees it, which is from the bottom.
    #[inline]
    pub(super) fn from_own_view(group: Group, (hex, fighter): (Hex, Fighter)) -> Self {
        Self { group, hex: hex.turned_if(group.faces_down()), fighter }
    }
}

/// The line-ups and the seed. No two units share a hex, and their order has no effect. It is stored as a fight code.
#[derive(Debug, Clone, Default, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Setup {
    pub seed: u64,
    pub units: Vec<Placement>,
    pub alliances: Alliances,
    /// The shipped rules that it is meant for.
    pub mode: GameMode,
    pub twist: Option<Slug>,
    pub augments: EnumMap<Group, Vec<Slug>>,
}

/// A code lists units in its own order, and a setup must still equal itself after it has been stored.
impl PartialEq for Setup {
    fn eq(&self, other: &Self) -> bool {
        let Self { seed, units, alliances, mode, twist, augments } = self;
        *seed == other.seed
            && *alliances == other.alliances
            && *mode == other.mode
            && *twist == other.twist
            && *augments == other.augments
            && units.len() == other.units.len()
            && units.iter().all(|unit| other.units.contains(unit))
    }
}

impl Setup {
    /// Two boards, each as its owner sees it. The second is turned to face the first.
    pub fn duel(
        seed: u64,
        first: impl IntoIterator<Item = (Hex, Fighter)>,
        second: impl IntoIterator<Item = (Hex, Fighter)>,
    ) -> Self {
        let first = first.into_iter().map(|unit| Placement::from_own_view(Group::A, unit));
        let second = second.into_iter().map(|unit| Placement::from_own_view(Group::B, unit));
        Self { seed, units: first.chain(second).collect(), ..Self::default() }
    }

    /// This duel in the mode and under the twist of a game's rules, with the augments of its two sides.
    pub fn in_game(mut self, rules: &RuleSet, [first, second]: [&[Slug]; 2]) -> Self {
        self.augments[Group::A] = first.to_vec();
        self.augments[Group::B] = second.to_vec();
        Self { mode: rules.mode, twist: rules.twist_key(), ..self }
    }

    pub fn group(&self, group: Group) -> impl Iterator<Item = &Placement> + Clone {
        self.units.iter().filter(move |unit| unit.group == group)
    }

    /// The groups that have a unit.
    pub fn groups(&self) -> impl Iterator<Item = Group> + Clone {
        Group::all().filter(|&group| self.group(group).next().is_some())
    }

    pub fn traits(&self) -> EnumMap<Group, Traits> {
        let mut traits = EnumMap::<Group, Traits>::default();
        for unit in &self.units {
            if let Some(avatar) = unit.fighter.avatar() {
                traits[unit.group].add(avatar);
            }
        }
        traits
    }

    pub fn bonuses(&self, rules: &RuleSet) -> EnumMap<Group, Bonuses> {
        self.traits().map(|_, traits| traits.bonuses(rules))
    }

    /// Whether the groups form two sides, with only allies inside each and only enemies between them.
    pub fn has_two_sides(&self) -> bool {
        let side = |group: Group| self.groups().next().is_some_and(|first| self.alliances.are_enemies(first, group));
        self.groups().all(|a| self.groups().all(|b| self.alliances.are_enemies(a, b) == (side(a) != side(b))))
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }
}
