//! A squad whose numbers and effects are worked out once, for a search that fights with it many times.

use super::census::Census;
use super::grants::{Grant, SquadEffects};
use super::hex::Hex;
use super::setup::{Group, Placement};
use super::traits::Bonuses;
use super::unit::Unit;
use crate::rules::{Fighter, Rules, Slug, Stats};

/// One side of a fight. Nothing in it depends on the dice or on the other side.
#[derive(Debug, Clone)]
pub struct PreparedSquad {
    pub(super) group: Group,
    pub(super) bonuses: Bonuses,
    pub(super) units: Vec<Unit>,
    pub(super) grants: Vec<Grant>,
}

impl PreparedSquad {
    /// `board` is as its owner sees it.
    pub fn new(rules: &Rules, group: Group, board: &[(Hex, Fighter)], augments: &[Slug]) -> Self {
        let bonuses = Bonuses::of_board(rules, board);
        let unit = |&(hex, fighter): &(Hex, Fighter)| {
            Unit::new(&Placement::from_own_view(group, (hex, fighter)), bonuses.stats(rules, fighter))
        };
        let mut units: Vec<Unit> = board.iter().map(unit).collect();
        let mut grants = Vec::new();
        if rules.has_effects() {
            let census = Census::of(group, bonuses, units.iter().map(|unit| (unit.hex, unit.fighter)));
            let effects = SquadEffects::new(rules, census, augments);
            for unit in &mut units {
                effects.give_to(rules, unit, &mut grants);
            }
        }
        Self { group, bonuses, units, grants }
    }

    /// The numbers with which the unit on a hex would begin a fight.
    pub fn stats_at(&self, hex: Hex) -> Option<Stats> {
        self.units.iter().find(|unit| unit.hex == hex).map(|unit| unit.stats)
    }
}
