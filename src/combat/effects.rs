//! What the effects of augments, the twist and creatures' powers do while a fight runs.
//!
//! The engine asks one bit of a unit before it comes here, and none of this is inlined there, so fights without effects
//! do not pay for them.

use super::attack::MAX_DAMAGE;
use super::event::{Cause, Event, Sink, Status};
use super::fight::Fight;
use super::grants::{Grant, LEAST_AMOUNT, MOST_AMOUNT, Mechanisms, share};
use super::hex::HexSet;
use super::unit::{Unit, UnitId, UnitSet};
use crate::rules::effects::{Count, Mechanism};
use crate::rules::powers::{EffectId, SourceId};
use crate::rules::{Points, TICKS_PER_SECOND};

/// The layers that work for the attacker, and those that work for its target.
const OFFENSIVE: Mechanisms = Mechanisms::of(&[Mechanism::Damage, Mechanism::AttackBonus, Mechanism::Advantage]);
const DEFENSIVE: Mechanisms = Mechanisms::of(&[Mechanism::DamageTaken, Mechanism::Armour]);
/// Fixed effects that are part of an attack's base terms. They are listed with its layers.
const IN_BASE_TERMS: Mechanisms =
    Mechanisms::of(&[Mechanism::CritFaces, Mechanism::CritDamage, Mechanism::TraitStrength]);
const AFTER_HITTING: Mechanisms = Mechanisms::of(&[Mechanism::Lifesteal, Mechanism::Splash]);
pub(super) const PULSING: Mechanisms = Mechanisms::of(&[Mechanism::Regenerate, Mechanism::Scorch, Mechanism::Leap]);

/// The most effects that one attack lists by name.
const LISTED: usize = 12;

/// The sum of the effects on one attack.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Edge {
    pub attack_bonus: i32,
    pub armour_bonus: i32,
    pub damage_percent: i32,
    pub advantage: bool,
}

/// The effects on one attack, each with its amount. Unused places have the amount 0.
pub type ListedEffects = [(EffectId, i16); LISTED];

impl Fight<'_> {
    /// Whether an effect may bear on an attack.
    #[inline]
    pub(super) fn has_edge(attacker: &Unit, target: &Unit) -> bool {
        attacker.grants.mechanisms.meets(OFFENSIVE) | target.grants.mechanisms.meets(DEFENSIVE)
    }

    #[inline(never)]
    pub(super) fn edge(&self, attacker: &Unit, target: &Unit) -> Edge {
        let mut edge = Edge::default();
        let mut add = |index: usize, amount: i32| match self.grants[index].mechanism {
            Mechanism::AttackBonus => edge.attack_bonus += amount,
            Mechanism::Armour => edge.armour_bonus += amount,
            Mechanism::Advantage => edge.advantage = true,
            _ => edge.damage_percent += amount,
        };
        self.each_acting(attacker, OFFENSIVE, Some(target), &mut add);
        self.each_acting(target, DEFENSIVE, Some(attacker), &mut add);
        Edge { damage_percent: edge.damage_percent.clamp(LEAST_AMOUNT, MOST_AMOUNT), ..edge }
    }

    /// What a unit's effects add now to the damage that it deals and to the damage that it takes, whoever the other is.
    pub(super) fn damage_percents(&self, unit: &Unit) -> (i32, i32) {
        let total = |mechanism: Mechanism| {
            let mut total = 0;
            self.each_acting(unit, Mechanisms::of(&[mechanism]), None, &mut |_, amount| total += amount);
            total.clamp(LEAST_AMOUNT, MOST_AMOUNT)
        };
        (total(Mechanism::Damage), total(Mechanism::DamageTaken))
    }

    pub(super) fn listed_effects(&self, attacker: &Unit, target: &Unit) -> ListedEffects {
        let mut listed = ListedEffects::default();
        let mut free = listed.iter_mut();
        let mut list = |index: usize, amount: i32| {
            if let Some(place) = free.next() {
                *place = (self.grants[index].effect, amount as i16);
            }
        };
        self.each_acting(attacker, IN_BASE_TERMS, None, &mut list);
        self.each_acting(attacker, OFFENSIVE, Some(target), &mut list);
        self.each_acting(target, DEFENSIVE, Some(attacker), &mut list);
        listed
    }

    /// Every augment, twist and power that a unit has, and whether it acts now. `other` is whom the unit would attack.
    pub fn sources_on(&self, id: UnitId, other: Option<UnitId>) -> Vec<(SourceId, bool)> {
        let mut sources: Vec<(SourceId, bool)> = Vec::new();
        for grant in &self.grants[self[id].grants.indices()] {
            let source = self.rules.effect(grant.effect).source;
            let acts = !grant.is_spent && self.amount_now(grant, &self[id], other.map(|other| &self[other])).is_some();
            match sources.last_mut().filter(|last| last.0 == source) {
                Some(last) => last.1 |= acts,
                None => sources.push((source, acts)),
            }
        }
        sources
    }

    /// Calls `visit` with the index and the amount of each of a unit's grants that is of these mechanisms and acts now.
    #[inline]
    fn each_acting(&self, unit: &Unit, wanted: Mechanisms, other: Option<&Unit>, visit: &mut impl FnMut(usize, i32)) {
        for index in unit.grants.indices() {
            let grant = &self.grants[index];
            if wanted.has(grant.mechanism)
                && let Some(amount) = self.amount_now(grant, unit, other)
            {
                visit(index, amount);
            }
        }
    }

    /// None while its conditions do not hold. An effect that has no amount counts as 1.
    #[inline]
    fn amount_now(&self, grant: &Grant, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        let effect = self.rules.effect(grant.effect);
        let count = |count: Count| self.live_count(count, grant.hexes, unit, other);
        if !effect.live_bounds.iter().all(|(asked, bounds)| bounds.contains(&count(*asked))) {
            return None;
        }
        let times = if effect.per.is_live() { count(effect.per) } else { 1 };
        let amount = if grant.mechanism.has_amount() { grant.amount } else { 1 };
        (times > 0).then(|| (amount * times).clamp(LEAST_AMOUNT, MOST_AMOUNT))
    }

    /// Without another unit, the counts about it are 0.
    fn live_count(&self, count: Count, marked: HexSet, unit: &Unit, other: Option<&Unit>) -> i32 {
        let adjacent_allies = |unit: &Unit| (unit.hex.neighbours() & self.friends(unit.group)).len() as i32;
        let life_share = |unit: &Unit| 100 * unit.life / unit.stats.life;
        let beats = |first: &Unit, second: &Unit| self.rules.counter_scales(first.fighter, second.fighter).0 > 100;
        match (count, other) {
            (Count::OnHexes, _) => marked.contains(unit.hex).into(),
            (Count::AdjacentAllies, _) => adjacent_allies(unit),
            (Count::AdjacentEnemies, _) => (unit.hex.neighbours() & self.foes[unit.group]).len() as i32,
            (Count::LifeShare, _) => life_share(unit),
            (Count::FallenAllies, _) => self.fallen_of(unit.group) as i32,
            (Count::Seconds, _) => (self.tick / TICKS_PER_SECOND) as i32,
            (Count::Distance, Some(other)) => unit.hex.distance(other.hex).into(),
            (Count::OtherLifeShare, Some(other)) => life_share(other),
            (Count::OtherAdjacentAllies, Some(other)) => adjacent_allies(other),
            (Count::OtherBurning, Some(other)) => other.is(Status::Burning, self.tick).into(),
            (Count::OtherHindered, Some(other)) => {
                (other.is(Status::Stunned, self.tick) || other.is(Status::Slowed, self.tick)).into()
            }
            (Count::OtherCounters, Some(other)) => beats(other, unit).into(),
            (Count::OtherIsCountered, Some(other)) => beats(unit, other).into(),
            _ => 0,
        }
    }

    /// The sum of a unit's effects of one mechanism that act now, which it announces.
    fn invoke<S: Sink>(&mut self, id: UnitId, mechanism: Mechanism, other: Option<UnitId>, sink: &mut S) -> i32 {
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
        let mut first = None;
        self.each_acting(&self[id], Mechanisms::of(&[mechanism]), None, &mut |index, amount| {
            first = first.or((!self.grants[index].is_spent).then_some((index, amount)));
        });
        first
    }

    /// Names a grant's source in an event, the first time that it acts for a unit.
    fn announce<S: Sink>(&mut self, unit: UnitId, index: usize, sink: &mut S) {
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
            sink.emit(self.tick.max(1), Event::Power { unit, source, is_first });
        }
        self.grants[index].is_announced = true;
    }

    fn announce_acting<S: Sink>(&mut self, id: UnitId, wanted: Mechanisms, other: Option<UnitId>, sink: &mut S) {
        if S::LISTENS {
            let mut acting = Vec::new();
            self.each_acting(&self[id], wanted, other.map(|other| &self[other]), &mut |index, _| acting.push(index));
            for index in acting {
                self.announce(id, index, sink);
            }
        }
    }

    /// Announces the effects that have changed the units' numbers, with the first tick.
    pub(super) fn announce_fixed_effects<S: Sink>(&mut self, sink: &mut S) {
        for id in self.present {
            for index in self[id].grants.indices() {
                if self.grants[index].mechanism.is_fixed() {
                    self.announce(id, index, sink);
                }
            }
        }
    }

    /// Announces the layers on an attack, or those on damage that is not rolled.
    pub(super) fn announce_edge<S: Sink>(&mut self, attacker: UnitId, target: UnitId, is_rolled: bool, sink: &mut S) {
        let (offensive, defensive) = if is_rolled {
            (OFFENSIVE, DEFENSIVE)
        } else {
            (Mechanisms::of(&[Mechanism::Damage]), Mechanisms::of(&[Mechanism::DamageTaken]))
        };
        self.announce_acting(attacker, offensive, Some(target), sink);
        self.announce_acting(target, defensive, Some(attacker), sink);
    }

    #[inline]
    pub(super) fn has_effects_after_hit(&self, attacker: UnitId, target: UnitId) -> bool {
        self[attacker].grants.mechanisms.meets(AFTER_HITTING) | self[target].grants.mechanisms.has(Mechanism::Thorns)
    }

    /// What follows an attack that has dealt `damage`.
    #[inline(never)]
    pub(super) fn after_hit<S: Sink>(&mut self, attacker: UnitId, target: UnitId, damage: Points, sink: &mut S) {
        let around = self[target].hex.neighbours() & self.foes[self[attacker].group];
        if !around.is_empty() {
            let splash = share(damage, self.invoke(attacker, Mechanism::Splash, Some(target), sink));
            self.strike_all(attacker, around, Cause::Splash, splash, sink);
        }
        if self[attacker].is_alive() && self[attacker].missing_life() > 0 {
            let stolen = share(damage, self.invoke(attacker, Mechanism::Lifesteal, Some(target), sink));
            self.heal(attacker, attacker, stolen.min(self[attacker].stats.life), sink);
        }
        let returned = share(damage, self.invoke(target, Mechanism::Thorns, Some(attacker), sink));
        self.strike_all(target, HexSet::of(self[attacker].hex), Cause::Thorns, returned, sink);
    }

    /// Turns the excess of a healer's cast against the enemy nearest to it.
    #[inline(never)]
    pub(super) fn after_overheal<S: Sink>(&mut self, healer: UnitId, excess: Points, sink: &mut S) {
        let living = self.living_on(healer, self.foes[self[healer].group]).map(|foe| self[foe].hex).collect();
        if let Some(foe) = self.nearest_of(healer, self[healer].hex, living) {
            let damage = share(excess, self.invoke(healer, Mechanism::Overheal, Some(foe), sink));
            self.strike_all(healer, HexSet::of(self[foe].hex), Cause::Overheal, damage, sink);
        }
    }

    /// Damage that nothing changes, to the living on `hexes`.
    fn strike_all<S: Sink>(&mut self, unit: UnitId, hexes: HexSet, cause: Cause, damage: Points, sink: &mut S) {
        if damage > 0 {
            let damage = damage.min(MAX_DAMAGE as Points);
            self.for_each_living(unit, hexes, |fight, victim| {
                fight.deal_damage(unit, victim, cause, damage, false, sink)
            });
        }
    }

    /// Before the dying leave the board, some return and some explode, which may bring down others.
    #[inline(never)]
    pub(super) fn revive_and_explode<S: Sink>(&mut self, sink: &mut S) {
        let mut gone = UnitSet::default();
        while let Some(id) = self.dying.without(gone).next() {
            if let Some((index, amount)) = self.unspent(id, Mechanism::Revive) {
                self.grants[index].is_spent = true;
                self.announce(id, index, sink);
                self.dying.remove(id);
                self[id].life = share(self[id].stats.life, amount.min(100)).max(1);
                sink.emit(self.tick, Event::Revive { unit: id, life: self[id].life });
                continue;
            }
            gone.insert(id);
            let around = self[id].hex.neighbours() & self.foes[self[id].group];
            if !around.is_empty() {
                let damage = share(self[id].stats.life, self.invoke(id, Mechanism::Explode, None, sink));
                self.strike_all(id, around, Cause::Explosion, damage, sink);
            }
        }
    }

    #[inline(never)]
    pub(super) fn pulse_effects<S: Sink>(&mut self, sink: &mut S) {
        for id in self.pulsing.and(self.present) {
            let full_life = self[id].stats.life;
            if self[id].is_alive() && self[id].missing_life() > 0 {
                let regained = share(full_life, self.invoke(id, Mechanism::Regenerate, None, sink).min(100));
                self.heal(id, id, regained, sink);
            }
            // What the ground does to a unit is not damage that it has dealt.
            let dealt = self[id].totals.dealt;
            let scorched = share(full_life, self.invoke(id, Mechanism::Scorch, None, sink));
            self.strike_all(id, HexSet::of(self[id].hex), Cause::Scorch, scorched, sink);
            self[id].totals.dealt = dealt;
            if self[id].grants.mechanisms.has(Mechanism::Leap) && self[id].is_alive() {
                self.leap(id, sink);
            }
        }
    }

    /// Once in a fight, a unit jumps beside the enemy that is furthest from it, and goes for that one.
    fn leap<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let Some((index, _)) = self.unspent(id, Mechanism::Leap) else { return };
        let Unit { hex: from, group, .. } = self[id];
        let furthest = self.living_on(id, self.foes[group]).max_by_key(|&foe| from.distance(self[foe].hex));
        let Some(prey) = furthest.filter(|_| !self[id].is(Status::Stunned, self.tick)) else { return };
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
    pub(super) fn weakest_in_range(&self, id: UnitId) -> Option<UnitId> {
        let unit = &self[id];
        let candidates = self.living_on(id, unit.in_normal_range & self.foes[unit.group]);
        candidates.min_by_key(|&foe| self[foe].life).filter(|_| !unit.is(Status::Taunted, self.tick))
    }
}
