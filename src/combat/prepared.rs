//! A squad whose numbers and effects are worked out once, for a search that fights with it many times.

use super::census::Census;
use super::grants::{Grant, squad_effects};
use super::hex::Hex;
use super::setup::{Group, Placement};
use super::traits::Bonuses;
use super::unit::Unit;
use crate::rules::powers::EffectId;
use crate::rules::{Fighter, Rules, Slug};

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
        let placements = board.iter().map(|&unit| Placement::from_own_view(group, unit));
        Self::of_placements(rules, group, Bonuses::of_board(rules, board), placements, augments)
    }

    pub(super) fn of_placements(
        rules: &Rules,
        group: Group,
        bonuses: Bonuses,
        placements: impl Iterator<Item = Placement>,
        augments: &[Slug],
    ) -> Self {
        let mut units: Vec<Unit> =
            placements.map(|placed| Unit::new(&placed, bonuses.stats(rules, placed.fighter))).collect();
        let mut grants = Vec::new();
        if rules.has_effects() {
            let census = Census::of(group, bonuses, units.iter().map(|unit| (unit.hex, unit.fighter)));
            let shared: Vec<EffectId> = squad_effects(rules, augments).collect();
            grants.reserve(shared.len() * units.len());
            for unit in &mut units {
                census.grant_effects(rules, unit, &shared, &mut grants);
            }
        }
        Self { group, bonuses, units, grants }
    }
}
