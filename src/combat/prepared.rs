//! A squad whose numbers are worked out once, for a search that fights with it many times.

use super::hex::Hex;
use super::setup::{Group, Placement};
use super::traits::{Bonuses, Traits};
use super::unit::Unit;
use crate::rules::{Fighter, Rules};

/// One side of a duel. Nothing in it depends on the dice or on the other side.
#[derive(Debug, Clone)]
pub struct PreparedSquad {
    pub(super) group: Group,
    pub(super) bonuses: Bonuses,
    pub(super) units: Vec<Unit>,
}

impl PreparedSquad {
    /// `board` is as its owner sees it.
    pub fn new(rules: &Rules, group: Group, board: &[(Hex, Fighter)]) -> Self {
        let bonuses = Traits::of(board.iter().filter_map(|unit| unit.1.avatar())).bonuses(rules);
        let unit = |&(hex, fighter): &(Hex, Fighter)| {
            let placement = Placement { group, hex: hex.turned_if(group.faces_down()), fighter };
            Unit::new(&placement, bonuses.stats(rules, fighter))
        };
        Self { group, bonuses, units: board.iter().map(unit).collect() }
    }
}
