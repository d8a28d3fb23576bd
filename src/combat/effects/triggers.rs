//! The effects that act by themselves: after a hit, a heal or a death, and with each pulse.

use crate::combat::event::{Cause, Event, Sink, Status};
use crate::combat::fight::Fight;
use crate::combat::grants::{MOST_AMOUNT, Mechanisms, percent_of};
use crate::combat::hex::HexSet;
use crate::combat::terms::MAX_DAMAGE;
use crate::combat::unit::Unit;
use crate::combat::unit_id::{UnitId, UnitSet};
use crate::rules::Points;
use crate::rules::effects::Mechanism;

const AFTER_HITTING: Mechanisms = Mechanisms::of(&[Mechanism::Lifesteal, Mechanism::Splash]);
pub(in crate::combat) const PULSING: Mechanisms =
    Mechanisms::of(&[Mechanism::Regenerate, Mechanism::Scorch, Mechanism::Leap]);

impl Fight<'_> {
    /// The sum of a unit's effects of one mechanism that act now, which it announces.
    #[inline]
    fn use_effects<S: Sink>(&mut self, id: UnitId, mechanism: Mechanism, other: Option<UnitId>, sink: &mut S) -> i32 {
        let mut total = 0;
        let wanted = Mechanisms::of(&[mechanism]);
        if self[id].grants.mechanisms.meets(wanted) {
            self.each_acting(&self[id], wanted, other.map(|other| &self[other]), &mut |_, amount| total += amount);
            self.announce_acting(id, wanted, other, sink);
        }
        total.clamp(0, MOST_AMOUNT)
    }

    /// The first of a unit's effects of one mechanism that acts now and has not acted before, with its amount.
    fn unspent(&self, id: UnitId, mechanism: Mechanism) -> Option<(usize, i32)> {
        if !self[id].grants.mechanisms.has(mechanism) {
            return None;
        }
        let mut first = None;
        self.each_acting(&self[id], Mechanisms::of(&[mechanism]), None, &mut |index, amount| {
            if first.is_none() && !self.grants[index].is_spent {
                first = Some((index, amount));
            }
        });
        first
    }

    #[inline]
    pub(in crate::combat) fn has_effects_after_hit(&self, attacker: UnitId, target: UnitId) -> bool {
        self[attacker].grants.mechanisms.meets(AFTER_HITTING) | self[target].grants.mechanisms.has(Mechanism::Thorns)
    }

    /// What follows an attack that has dealt `damage`.
    #[inline(never)]
    pub(in crate::combat) fn after_hit<S: Sink>(
        &mut self,
        attacker: UnitId,
        target: UnitId,
        damage: Points,
        sink: &mut S,
    ) {
        let around = self[target].hex.neighbours() & self.foes[self[attacker].group];
        if !around.is_empty() {
            let percent = self.use_effects(attacker, Mechanism::Splash, Some(target), sink);
            let splash = percent_of(damage, percent);
            self.deal_exact_damage(attacker, around, Cause::Splash, splash, sink);
        }
        if self[attacker].is_alive() && self[attacker].missing_life() > 0 {
            let percent = self.use_effects(attacker, Mechanism::Lifesteal, Some(target), sink);
            let stolen = percent_of(damage, percent);
            self.heal(attacker, attacker, stolen.min(self[attacker].stats.life), sink);
        }
        let percent = self.use_effects(target, Mechanism::Thorns, Some(attacker), sink);
        let returned = percent_of(damage, percent);
        self.deal_exact_damage(target, HexSet::of(self[attacker].hex), Cause::Thorns, returned, sink);
    }

    /// Turns the excess of a healer's cast against the enemy nearest to it.
    #[inline(never)]
    pub(in crate::combat) fn after_overheal<S: Sink>(&mut self, healer: UnitId, excess: Points, sink: &mut S) {
        let living = self.living_on(healer, self.foes[self[healer].group]).map(|foe| self[foe].hex).collect();
        if let Some(foe) = self.nearest_of(healer, self[healer].hex, living) {
            let percent = self.use_effects(healer, Mechanism::Overheal, Some(foe), sink);
            let damage = percent_of(excess, percent);
            self.deal_exact_damage(healer, HexSet::of(self[foe].hex), Cause::Overheal, damage, sink);
        }
    }

    /// Damages the living on `hexes`. No counter, overtime or effect changes the amount.
    fn deal_exact_damage<S: Sink>(&mut self, unit: UnitId, hexes: HexSet, cause: Cause, damage: Points, sink: &mut S) {
        if damage > 0 {
            let damage = damage.min(MAX_DAMAGE as Points);
            self.for_each_living(unit, hexes, |fight, victim| {
                fight.deal_damage(unit, victim, cause, damage, false, sink)
            });
        }
    }

    /// Before the dying leave the board, some return and some explode, which may bring down others.
    #[inline(never)]
    pub(in crate::combat) fn revive_and_explode<S: Sink>(&mut self, sink: &mut S) {
        let mut gone = UnitSet::default();
        while let Some(id) = self.dying.without(gone).next() {
            if let Some((index, amount)) = self.unspent(id, Mechanism::Revive) {
                self.grants[index].is_spent = true;
                self.announce(id, index, sink);
                self.dying.remove(id);
                self[id].life = percent_of(self[id].stats.life, amount.min(100)).max(1);
                sink.emit(self.tick, Event::Revive { unit: id, life: self[id].life });
                continue;
            }
            gone.insert(id);
            let around = self[id].hex.neighbours() & self.foes[self[id].group];
            if !around.is_empty() {
                let percent = self.use_effects(id, Mechanism::Explode, None, sink);
                let damage = percent_of(self[id].stats.life, percent);
                self.deal_exact_damage(id, around, Cause::Explosion, damage, sink);
            }
        }
    }

    #[inline(never)]
    pub(in crate::combat) fn pulse_effects<S: Sink>(&mut self, sink: &mut S) {
        for id in self.pulsing.and(self.present) {
            let mechanisms = self[id].grants.mechanisms;
            if mechanisms.has(Mechanism::Regenerate) && self[id].is_alive() && self[id].missing_life() > 0 {
                let percent = self.use_effects(id, Mechanism::Regenerate, None, sink).min(100);
                self.heal(id, id, percent_of(self[id].stats.life, percent), sink);
            }
            if mechanisms.has(Mechanism::Scorch) && self[id].is_alive() {
                self.scorch(id, sink);
            }
            if mechanisms.has(Mechanism::Leap) && self[id].is_alive() {
                self.leap(id, sink);
            }
        }
    }

    fn scorch<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let Unit { hex, life, shield, stats, .. } = self[id];
        let percent = self.use_effects(id, Mechanism::Scorch, None, sink);
        let damage = percent_of(stats.life, percent);
        self.deal_exact_damage(id, HexSet::of(hex), Cause::Scorch, damage, sink);
        // What the ground does to a unit is not damage that it has dealt.
        self[id].totals.dealt -= i64::from(damage.min(life + shield));
    }

    /// Once in a fight, a unit jumps beside the enemy that is furthest from it, and goes for that one.
    fn leap<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let Some((index, _)) = self.unspent(id, Mechanism::Leap) else { return };
        let Unit { hex: from, group, .. } = self[id];
        if self[id].is(Status::Stunned, self.tick) {
            return;
        }
        let furthest = self.living_on(id, self.foes[group]).max_by_key(|&foe| from.distance(self[foe].hex));
        let Some(prey) = furthest else { return };
        let Some(to) = self[prey].hex.nearest(self.free_hexes()).foremost(group.facing()) else { return };
        self.grants[index].is_spent = true;
        self.announce(id, index, sink);
        self.take_off_board(id);
        self.put_on_board(id, to);
        self[id].target = prey;
        self[id].taunted_until = 0;
        self[id].came_from = None;
        self[id].turned_back = false;
        self.wake_blocked();
        sink.emit(self.tick, Event::Step { unit: id, from, to });
    }

    /// For a unit that aims at the weakest and is not taunted: the enemy in normal range with the least life.
    #[inline(never)]
    pub(in crate::combat) fn weakest_in_range(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self[id];
        let candidates = self.living_on(id, unit.in_normal_range & self.foes[unit.group]);
        candidates.min_by_key(|&foe| self[foe].life).filter(|_| !unit.is(Status::Taunted, self.tick))
    }
}
