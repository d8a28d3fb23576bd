//! A fight as one of its sides sees it, and the moves that this side could have made before it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::trial::{Chance, RUNS, SeedOffset, Trial};
use crate::combat::{Fight, Group, Hex, HexSet, Placement, Setup};
use crate::rules::Rules;

#[derive(Debug, Clone, PartialEq)]
pub struct Matchup {
    /// With the fight's twist in force.
    pub rules: Arc<Rules>,
    pub setup: Setup,
    pub side: Group,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Odds {
    pub chance: Chance,
    /// The dice of the middle fight, when all are ranked from the worst loss to the best win.
    pub typical_seed: u64,
}

/// A unit's move to another hex. It swaps with any unit that stands there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shift {
    pub from: Hex,
    pub to: Hex,
}

impl Shift {
    /// Where the unit on a hex stands after this move.
    pub fn destination_of(self, hex: Hex) -> Hex {
        match hex {
            _ if hex == self.from => self.to,
            _ if hex == self.to => self.from,
            _ => hex,
        }
    }

    pub fn applied_to(self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        for unit in &mut setup.units {
            unit.hex = self.destination_of(unit.hex);
        }
        setup
    }
}

impl Matchup {
    pub fn new(rules: &Arc<Rules>, setup: Setup, side: Group) -> Self {
        let rules = if rules.twist_key() == setup.twist { rules } else { rules.with_twist(setup.twist) };
        Self { rules: Arc::clone(rules), setup, side }
    }

    /// An empty board under some rules.
    pub fn empty(rules: &Arc<Rules>) -> Self {
        Self::new(rules, Setup::default().in_game(rules, [&[], &[]]), Group::A)
    }

    pub fn with_setup(&self, setup: Setup) -> Self {
        Self::new(&self.rules, setup, self.side)
    }

    /// The fight after some moves, in order.
    pub fn after(&self, shifts: &[Shift]) -> Self {
        self.with_setup(shifts.iter().fold(self.setup.clone(), |setup, shift| shift.applied_to(&setup)))
    }

    pub fn is_enemy(&self, group: Group) -> bool {
        self.setup.alliances.are_enemies(self.side, group)
    }

    pub fn own_units(&self) -> impl Iterator<Item = &Placement> + Clone {
        self.setup.group(self.side)
    }

    pub(in crate::lab) fn own_hexes(&self) -> HexSet {
        self.own_units().map(|unit| unit.hex).collect()
    }

    pub fn enemy_units(&self) -> impl Iterator<Item = &Placement> + Clone {
        self.setup.units.iter().filter(|unit| self.is_enemy(unit.group))
    }

    /// Whether the side wins on the fight's own dice.
    pub fn is_won(&self) -> bool {
        Fight::resolve(&self.rules, &self.setup).winner.is_some_and(|winner| !self.is_enemy(winner))
    }

    /// Turns a hex of the fight into the hex that the side's player sees, and back.
    pub fn seen(&self, hex: Hex) -> Hex {
        hex.turned_if(self.side.faces_down())
    }

    pub fn seen_shift(&self, shift: Shift) -> Shift {
        Shift { from: self.seen(shift.from), to: self.seen(shift.to) }
    }

    /// Where the side's units may be put: its own half, or anywhere if it does not keep to that, but never on a rock
    /// or on another group's unit.
    pub fn open_hexes(&self) -> HexSet {
        let half = if self.side.faces_down() { HexSet::ALL - HexSet::HOME } else { HexSet::HOME };
        let area = if self.own_units().all(|unit| half.contains(unit.hex)) { half } else { HexSet::ALL };
        let others = self.setup.units.iter().filter(|unit| unit.group != self.side);
        area - self.rules.rocks() - others.map(|unit| unit.hex).collect()
    }

    /// Every move of one unit that changes the line-up.
    pub fn shifts(&self) -> Vec<Shift> {
        let fighter_on = |hex: Hex| self.own_units().find(|unit| unit.hex == hex).map(|unit| unit.fighter);
        let is_new = |shift: &Shift| match fighter_on(shift.to) {
            Some(other) => shift.from < shift.to && fighter_on(shift.from) != Some(other),
            None => true,
        };
        let own = self.own_hexes();
        let open = self.open_hexes();
        own.iter().flat_map(|from| open.iter().map(move |to| Shift { from, to })).filter(is_new).collect()
    }

    pub fn odds(&self) -> Odds {
        Trial::of(self.clone()).odds(SeedOffset::STATED, RUNS)
    }
}
