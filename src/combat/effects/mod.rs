//! Which effects of augments, the twist and creatures' powers act now, and what they add to an attack.
//!
//! The engine asks one bit of a unit before it comes here, and none of this is inlined there, so fights without effects
//! do not pay for them.

mod announcements;
mod triggers;

pub(super) use triggers::PULSING;

use super::event::Status;
use super::fight::Fight;
use super::grants::{Grant, LEAST_AMOUNT, MOST_AMOUNT, Mechanisms};
use super::hex::HexSet;
use super::unit::{Unit, UnitId};
use crate::rules::TICKS_PER_SECOND;
use crate::rules::effects::{Count, Mechanism};
use crate::rules::powers::{EffectId, SourceId};

/// The layers that work for the attacker, and those that work for its target.
const OFFENSIVE: Mechanisms = Mechanisms::of(&[Mechanism::Damage, Mechanism::AttackBonus, Mechanism::Advantage]);
const DEFENSIVE: Mechanisms = Mechanisms::of(&[Mechanism::DamageTaken, Mechanism::Armour]);
/// Fixed effects that are part of an attack's base terms. They are listed with its layers.
const IN_BASE_TERMS: Mechanisms =
    Mechanisms::of(&[Mechanism::CritFaces, Mechanism::CritDamage, Mechanism::TraitStrength]);

/// The most effects that one attack lists by name.
const MOST_LISTED_EFFECTS: usize = 12;

/// The sum of the effects on one attack.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct EffectsOnAttack {
    pub attack_bonus: i32,
    pub armour_bonus: i32,
    pub damage_percent: i32,
    pub advantage: bool,
}

/// The effects on one attack, each with its amount. Unused places have the amount 0.
pub type ListedEffects = [(EffectId, i16); MOST_LISTED_EFFECTS];

impl Fight<'_> {
    /// Whether an effect may bear on an attack.
    #[inline]
    pub(super) fn has_effects_on_attack(attacker: &Unit, target: &Unit) -> bool {
        attacker.grants.mechanisms.meets(OFFENSIVE) | target.grants.mechanisms.meets(DEFENSIVE)
    }

    #[inline(never)]
    pub(super) fn effects_on_attack(&self, attacker: &Unit, target: &Unit) -> EffectsOnAttack {
        let mut sum = EffectsOnAttack::default();
        let mut add = |index: usize, amount: i32| match self.grants[index].mechanism {
            Mechanism::AttackBonus => sum.attack_bonus += amount,
            Mechanism::Armour => sum.armour_bonus += amount,
            Mechanism::Advantage => sum.advantage = true,
            _ => sum.damage_percent += amount,
        };
        self.each_acting(attacker, OFFENSIVE, Some(target), &mut add);
        self.each_acting(target, DEFENSIVE, Some(attacker), &mut add);
        EffectsOnAttack { damage_percent: sum.damage_percent.clamp(LEAST_AMOUNT, MOST_AMOUNT), ..sum }
    }

    /// The sum of a unit's effects of one mechanism that act now, whoever the other unit is.
    pub(super) fn total_now(&self, unit: &Unit, mechanism: Mechanism) -> i32 {
        let mut total = 0;
        self.each_acting(unit, Mechanisms::of(&[mechanism]), None, &mut |_, amount| total += amount);
        total.clamp(LEAST_AMOUNT, MOST_AMOUNT)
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
            match sources.last_mut() {
                Some((last, last_acts)) if *last == source => *last_acts |= acts,
                _ => sources.push((source, acts)),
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

    /// None while its conditions do not hold, or ask about another unit and there is none. An effect that has no amount
    /// counts as 1.
    #[inline(always)]
    fn amount_now(&self, grant: &Grant, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        if grant.is_steady { Some(grant.amount) } else { self.counted_amount(grant, unit, other) }
    }

    fn counted_amount(&self, grant: &Grant, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        let effect = self.rules.effect(grant.effect);
        let count = |count: Count| self.live_count(count, grant.hexes, unit, other);
        if !effect.live_bounds.iter().all(|(asked, bounds)| count(*asked).is_some_and(|now| bounds.contains(&now))) {
            return None;
        }
        let times = if effect.per.is_live() { count(effect.per)? } else { 1 };
        let amount = if grant.mechanism.has_amount() { grant.amount } else { 1 };
        (times > 0).then(|| (amount * times).clamp(LEAST_AMOUNT, MOST_AMOUNT))
    }

    /// None for a count about another unit, if there is none.
    #[inline(always)]
    fn live_count(&self, count: Count, marked: HexSet, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        let adjacent_allies = |unit: &Unit| (unit.hex.neighbours() & self.friends(unit.group)).len() as i32;
        let life_share = |unit: &Unit| 100 * unit.life / unit.stats.life;
        let is_hindered = |unit: &Unit| unit.is(Status::Stunned, self.tick) || unit.is(Status::Slowed, self.tick);
        let beats = |first: &Unit, second: &Unit| {
            let (by_element, _) = self.rules.counter_scales(first.fighter, second.fighter);
            by_element > 100
        };
        Some(match count {
            Count::OnHexes => marked.contains(unit.hex).into(),
            Count::AdjacentAllies => adjacent_allies(unit),
            Count::AdjacentEnemies => (unit.hex.neighbours() & self.foes[unit.group]).len() as i32,
            Count::LifeShare => life_share(unit),
            Count::FallenAllies => self.fallen_of(unit.group) as i32,
            Count::Seconds => (self.tick / TICKS_PER_SECOND) as i32,
            Count::Distance => unit.hex.distance(other?.hex).into(),
            Count::OtherLifeShare => life_share(other?),
            Count::OtherAdjacentAllies => adjacent_allies(other?),
            Count::OtherBurning => other?.is(Status::Burning, self.tick).into(),
            Count::OtherHindered => is_hindered(other?).into(),
            Count::OtherCounters => beats(other?, unit).into(),
            Count::OtherIsCountered => beats(unit, other?).into(),
            _ => return None,
        })
    }
}
