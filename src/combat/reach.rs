//! Where each of a unit's actions reaches. The engine, the bots and every display read these.

use super::hex::{Hex, HexSet};
use super::unit::Unit;
use crate::rules::{Fighter, Role, Stats, named};

named!(Action, "action" { Attack = "attack", Ability = "ability" });

named!(
    /// Whom an action can be aimed at. Allies include the unit itself.
    Targets, "targets" { Enemies = "enemies", Allies = "allies" }
);

/// One action's reach from one hex. It is a view of the shared distance table, so it follows a unit at no cost.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Reach {
    pub origin: Hex,
    pub range: u8,
    /// Less than `range` only for an action with a long range.
    pub normal_range: u8,
    pub targets: Targets,
}

impl Reach {
    #[inline]
    pub fn new(action: Action, fighter: Fighter, stats: &Stats, origin: Hex) -> Self {
        match action {
            Action::Attack => {
                Self { origin, range: stats.range, normal_range: stats.normal_range, targets: Targets::Enemies }
            }
            Action::Ability => {
                let heals = fighter.avatar().is_some_and(|avatar| avatar.role == Role::Healer);
                let targets = if heals { Targets::Allies } else { Targets::Enemies };
                Self { origin, range: stats.ability_range, normal_range: stats.ability_range, targets }
            }
        }
    }

    #[inline]
    pub fn in_range(&self) -> HexSet {
        self.origin.within(self.range)
    }

    #[inline]
    pub fn in_normal_range(&self) -> HexSet {
        self.origin.within(self.normal_range)
    }

    #[inline]
    pub fn heals(&self) -> bool {
        self.targets == Targets::Allies
    }
}

impl Unit {
    #[inline]
    pub fn reach(&self, action: Action) -> Reach {
        Reach::new(action, self.fighter, &self.stats, self.hex)
    }
}
