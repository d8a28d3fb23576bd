//! The events that name an effect's source, once for each unit. They change nothing about the fight.

use super::{DEFENSIVE, OFFENSIVE};
use crate::combat::event::{Event, Sink};
use crate::combat::fight::Fight;
use crate::combat::grants::{Grant, Mechanisms};
use crate::combat::unit::Unit;
use crate::combat::unit_id::UnitId;
use crate::rules::effects::Mechanism;

impl Fight<'_> {
    /// Names a grant's source in an event, the first time that it acts for a unit.
    pub(super) fn announce<S: Sink>(&mut self, unit: UnitId, index: usize, sink: &mut S) {
        if !S::LISTENS || self.grants[index].is_announced {
            return;
        }
        let source_of = |grant: &Grant| self.rules.effect(grant.effect).source;
        let source = source_of(&self.grants[index]);
        let has_announced = |unit: &Unit| {
            self.grants[unit.grants.indices()].iter().any(|grant| grant.is_announced && source_of(grant) == source)
        };
        if !has_announced(&self[unit]) {
            let is_first = !self.units().any(|(_, other)| other.group == self[unit].group && has_announced(other));
            sink.emit(self.tick.max(1), Event::SourceActs { unit, source, is_first });
        }
        self.grants[index].is_announced = true;
    }

    /// Announces each of a unit's grants that is of these mechanisms and acts now.
    pub(super) fn announce_acting<S: Sink>(
        &mut self,
        id: UnitId,
        wanted: Mechanisms,
        other: Option<UnitId>,
        sink: &mut S,
    ) {
        if S::LISTENS {
            let mut acting = Vec::new();
            self.each_acting(&self[id], wanted, other.map(|other| &self[other]), &mut |index, _| acting.push(index));
            for index in acting {
                self.announce(id, index, sink);
            }
        }
    }

    /// Announces the effects that have changed the units' numbers, with the first tick.
    pub(in crate::combat) fn announce_fixed_effects<S: Sink>(&mut self, sink: &mut S) {
        for id in self.present {
            for index in self[id].grants.indices() {
                if self.grants[index].mechanism.is_fixed() {
                    self.announce(id, index, sink);
                }
            }
        }
    }

    pub(in crate::combat) fn announce_effects_on_attack<S: Sink>(
        &mut self,
        attacker: UnitId,
        target: UnitId,
        sink: &mut S,
    ) {
        self.announce_acting(attacker, OFFENSIVE, Some(target), sink);
        self.announce_acting(target, DEFENSIVE, Some(attacker), sink);
    }

    /// For damage that is not rolled, on which only these two mechanisms bear.
    pub(in crate::combat) fn announce_effects_on_damage<S: Sink>(
        &mut self,
        dealer: UnitId,
        target: UnitId,
        sink: &mut S,
    ) {
        self.announce_acting(dealer, Mechanisms::of(&[Mechanism::Damage]), Some(target), sink);
        self.announce_acting(target, Mechanisms::of(&[Mechanism::DamageTaken]), Some(dealer), sink);
    }
}
