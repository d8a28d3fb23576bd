//! What can be done to a unit: damage, healing, shields and statuses.

use std::hint::select_unpredictable;

use super::event::{Cause, Event, Sink, Status};
use super::fight::Fight;
use super::grants::percent_of;
use super::terms::MAX_DAMAGE;
use super::unit::Burn;
use super::unit_id::UnitId;
use crate::rules::{Combination, Points, Tick, WHOLE, ticks};

impl Fight<'_> {
    /// Takes `amount` off the target's shield, then its life.
    #[inline(always)]
    pub(super) fn deal_damage<S: Sink>(
        &mut self,
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        amount: Points,
        crit: bool,
        sink: &mut S,
    ) {
        let mana = if cause.gives_no_mana() { 0 } else { self.rules.combat.hurt_mana };
        let victim = &mut self[target];
        let absorbed = amount.min(victim.shield);
        let lost = (amount - absorbed).min(victim.life);
        // `max` rules out a unit that had no shield, without a branch.
        let shield_broke = absorbed == victim.shield.max(1);
        victim.shield -= absorbed;
        victim.life -= lost;
        victim.totals.taken += i64::from(absorbed + lost);
        victim.gain_mana(mana);
        let died = victim.life == 0;
        self[unit].totals.dealt += i64::from(absorbed + lost);
        sink.emit(self.tick, Event::Damage { unit, target, cause, amount, absorbed, crit });
        self.dying.insert_if(died, target);
        if shield_broke && self.has_combination(target, Combination::MagnetStorm) {
            self.shock_around(target, sink);
        }
    }

    /// Magnet Storm: a unit's broken shield damages the enemies next to it.
    #[inline(never)]
    fn shock_around<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let unit = &self[id];
        let damage = unit.stats.damage(self.rules.combinations[Combination::MagnetStorm].amount);
        let struck = unit.hex.neighbours() & self.foes[unit.group];
        if !struck.is_empty() && self.use_combination(id, Combination::MagnetStorm, sink) {
            for hex in struck.seen_from(unit.group.facing()) {
                self.deal_unrolled_damage(id, self.occupant(hex), Cause::Shock, damage, sink);
            }
        }
    }

    /// Damage that needs no roll. Counters, overtime and the effects on damage still apply.
    #[inline]
    pub(super) fn deal_unrolled_damage<S: Sink>(
        &mut self,
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        damage: Points,
        sink: &mut S,
    ) {
        let counter = self.rules.counter(&self[unit].stats, &self[target].stats);
        let scale = i64::from(counter) * i64::from(100 + self.overtime_percent());
        let mut amount = (i64::from(damage) * scale / i64::from(WHOLE * 100)).min(MAX_DAMAGE);
        if Self::has_effects_on_damage(&self[unit], &self[target]) {
            let percent = self.effects_on_damage(&self[unit], &self[target]);
            amount = (amount * i64::from(100 + percent) / 100).min(MAX_DAMAGE);
            self.announce_effects_on_damage(unit, target, sink);
        }
        self.deal_damage(unit, target, cause, amount as Points, false, sink);
    }

    /// The size of a heal, which overtime reduces.
    pub(super) fn healing(&self, power: Points) -> Points {
        let combat = &self.rules.combat;
        if self.tick < ticks(combat.overtime_ms) { power } else { percent_of(power, combat.overtime_healing_share) }
    }

    /// Heals a living unit and returns the excess.
    pub(super) fn heal<S: Sink>(&mut self, unit: UnitId, target: UnitId, power: Points, sink: &mut S) -> Points {
        let offered = self.healing(power);
        let amount = offered.min(self[target].missing_life());
        self[target].life += amount;
        self[unit].totals.healed += i64::from(amount);
        if amount > 0 {
            sink.emit(self.tick, Event::Heal { unit, target, amount });
        }
        offered - amount
    }

    /// Shields add up, to at most the unit's full life.
    pub(super) fn shield<S: Sink>(&mut self, unit: UnitId, target: UnitId, power: Points, sink: &mut S) {
        let amount = power.min(self[target].stats.life - self[target].shield);
        if amount > 0 {
            self[target].shield += amount;
            sink.emit(self.tick, Event::Shield { unit, target, amount });
        }
    }

    #[inline]
    pub(super) fn emit_status<S: Sink>(&self, unit: UnitId, target: UnitId, status: Status, sink: &mut S) {
        let ticks = self[target].until(status).saturating_sub(self.tick);
        sink.emit(self.tick, Event::Status { unit, target, status, ticks });
    }

    /// A stun also holds up the target's next attack. Each one is shorter than the last.
    pub(super) fn stun<S: Sink>(&mut self, unit: UnitId, target: UnitId, full_length: Tick, sink: &mut S) {
        let now = self.tick;
        let repeated = self.rules.combat.repeated_stun_share;
        let victim = &mut self[target];
        let until = now + full_length * Tick::from(victim.stun_share) / 100;
        let added = until.saturating_sub(victim.stunned_until.max(now));
        if added > 0 {
            victim.stun_share = (u32::from(victim.stun_share) * repeated / 100) as u8;
            victim.stunned_until = until;
            victim.ready_at = victim.ready_at.max(now * 100) + added * 100;
            self.emit_status(unit, target, Status::Stunned, sink);
        }
    }

    /// A weaker slow has no effect during a stronger one, and does not follow it. One that is at least as strong
    /// replaces it, and lasts until the later of their two ends.
    #[inline]
    pub(super) fn slow<S: Sink>(&mut self, unit: UnitId, target: UnitId, strength: u8, length: Tick, sink: &mut S) {
        self.slow_if(true, unit, target, strength, length, sink);
    }

    /// [`Self::slow`] if it `lands`. The processor cannot predict which hits slow, so this has no branch.
    #[inline]
    pub(super) fn slow_if<S: Sink>(
        &mut self,
        lands: bool,
        unit: UnitId,
        target: UnitId,
        strength: u8,
        length: Tick,
        sink: &mut S,
    ) {
        let now = self.tick;
        let victim = &mut self[target];
        let takes_hold = lands & (!victim.is(Status::Slowed, now) | (strength >= victim.slow));
        let until = victim.slowed_until.max(now + length);
        victim.slow = select_unpredictable(takes_hold, strength, victim.slow);
        victim.slowed_until = select_unpredictable(takes_hold, until, victim.slowed_until);
        if takes_hold {
            self.emit_status(unit, target, Status::Slowed, sink);
        }
    }

    /// Of two burns the stronger counts, and it lasts until the later of their two ends.
    pub(super) fn ignite<S: Sink>(&mut self, unit: UnitId, target: UnitId, damage: Points, until: Tick, sink: &mut S) {
        if !self[target].is(Status::Burning, self.tick) || damage >= self[target].burn.damage {
            let has_magma = self.use_combination(unit, Combination::Magma, sink);
            let armour_loss = if has_magma { self.rules.combinations[Combination::Magma].amount } else { 0 };
            self[target].burn = Burn { source: unit, damage, armour_loss };
        }
        self[target].burning_until = self[target].burning_until.max(until);
        self.burning.insert(target);
        self.emit_status(unit, target, Status::Burning, sink);
    }

    /// Lights a combination's own burn, if the unit's squad has that combination and the rules give it one.
    #[inline]
    pub(super) fn ignite_by<S: Sink>(&mut self, combination: Combination, unit: UnitId, target: UnitId, sink: &mut S) {
        let rules = &self.rules.combinations[combination];
        if !self.has_combination(unit, combination) || rules.burn_damage == 0 || !self[target].is_alive() {
            return;
        }
        // Magma is announced by the burn itself, as it takes the target's AC.
        if combination != Combination::Magma {
            sink.emit(self.tick, Event::Combination { unit, combination });
        }
        let damage = self[unit].stats.damage(rules.burn_damage);
        self.ignite(unit, target, damage, self.tick + ticks(rules.duration_ms), sink);
    }

    /// All burns deal their damage on the same ticks. With Firestorm each then spreads to a neighbour, for the time
    /// that it has left.
    #[inline(always)]
    pub(super) fn pulse_burns<S: Sink>(&mut self, sink: &mut S) {
        for id in self.burning.and(self.present) {
            let Burn { source, damage, .. } = self[id].burn;
            let until = self[id].burning_until;
            if until < self.tick {
                self.burning.remove(id);
                continue;
            }
            self.deal_unrolled_damage(source, id, Cause::Burn, damage, sink);
            if until > self.tick && self.has_combination(source, Combination::Firestorm) {
                let group = self[source].group;
                let mut around = (self[id].hex.neighbours() & self.foes[group]).seen_from(group.facing());
                if let Some(hex) = around.find(|&hex| !self[self.occupant(hex)].is(Status::Burning, self.tick)) {
                    self.use_combination(source, Combination::Firestorm, sink);
                    self.ignite(source, self.occupant(hex), damage, until, sink);
                }
            }
        }
    }

    /// Ends every hostile status.
    pub(super) fn cleanse<S: Sink>(&mut self, unit: UnitId, target: UnitId, sink: &mut S) {
        let now = self.tick;
        let patient = &mut self[target];
        let stun_left = patient.stunned_until.saturating_sub(now);
        let ends = [patient.stunned_until, patient.slowed_until, patient.burning_until, patient.taunted_until];
        if ends.iter().all(|&until| until <= now) {
            return;
        }
        patient.stunned_until = 0;
        patient.slowed_until = 0;
        patient.burning_until = 0;
        patient.taunted_until = 0;
        patient.ready_at = patient.ready_at.saturating_sub(stun_left * 100);
        if stun_left > 0 && self.schedule.cancel(target) {
            self.schedule.wake(target, now, 0);
        }
        sink.emit(now, Event::Cleanse { unit, target });
    }
}
