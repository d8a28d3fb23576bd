//! How a fight ended.

use enum_map::EnumMap;
use serde::{Deserialize, Serialize};

use super::hex::Hex;
use super::setup::{Alliances, Group};
use crate::rules::{Checksum, Fighter, Points, Tick};

/// What one unit did. Damage counts what came off shields and life, without overkill.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub dealt: i64,
    pub taken: i64,
    pub healed: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnitReport {
    pub group: Group,
    pub start: Hex,
    pub fighter: Fighter,
    /// 0 for the fallen.
    pub life: Points,
    pub totals: Totals,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// The first group of the winning side, or none in a draw.
    pub winner: Option<Group>,
    pub ticks: Tick,
    pub units: Vec<UnitReport>,
}

impl Outcome {
    /// Judges a finished fight: the side with the most life left wins, unless an enemy side has as much.
    pub(super) fn judge(alliances: &Alliances, ticks: Tick, units: Vec<UnitReport>) -> Self {
        // None for a group that has no unit in the fight.
        let mut lives = EnumMap::<Group, Option<i64>>::default();
        for unit in &units {
            *lives[unit.group].get_or_insert(0) += i64::from(unit.life);
        }
        let side = |group: Group| Group::all().filter(move |&other| !alliances.are_enemies(group, other));
        let strength = |group: Group| side(group).filter_map(|member| lives[member]).sum::<i64>();
        let standing = || Group::all().filter(|&group| lives[group] > Some(0));
        let rivals = |group: Group| standing().filter(move |&other| alliances.are_enemies(group, other));
        let best = standing().map(strength).max();
        let leader = standing().find(|&group| Some(strength(group)) == best);
        let sole_leader = leader.filter(|&group| rivals(group).all(|rival| Some(strength(rival)) < best));
        // The win goes to the leader's first ally that was in the fight and has the same rivals, even if it has died.
        let winner = sole_leader.and_then(|leader| {
            let shares_the_win = |ally: Group| lives[ally].is_some() && rivals(ally).eq(rivals(leader));
            side(leader).find(|&member| member == leader || shares_the_win(member))
        });
        Self { winner, ticks, units }
    }

    pub fn group(&self, group: Group) -> impl Iterator<Item = &UnitReport> {
        self.units.iter().filter(move |unit| unit.group == group)
    }

    pub fn survivors(&self, group: Group) -> impl Iterator<Item = &UnitReport> {
        self.group(group).filter(|unit| unit.life > 0)
    }

    pub fn stars_left(&self, group: Group) -> usize {
        self.survivors(group).map(|unit| unit.fighter.stars()).sum()
    }

    /// The unit of a group that dealt the most.
    pub fn strongest(&self, group: Group) -> Option<&UnitReport> {
        self.group(group).max_by_key(|unit| (unit.totals.dealt, unit.start))
    }

    /// Adds the winner, the length and every unit's life and damage to a checksum.
    pub fn add_to_checksum(&self, checksum: Checksum) -> Checksum {
        let winner = self.winner.map_or(-1, |group| group as i8);
        let mut checksum = checksum.and_number(winner).and_number(self.ticks);
        for unit in &self.units {
            checksum = checksum.and_number(unit.totals.dealt << 24 ^ i64::from(unit.life));
        }
        checksum
    }
}
