//! Which effects of augments, the twist and creatures' powers act now.

mod announcements;
mod on_attack;
mod triggers;

pub use on_attack::ListedEffects;
pub(super) use on_attack::{AttackGrants, DEFENSIVE, EffectsOnAttack, OFFENSIVE};
pub(super) use triggers::PULSING;

use super::event::Status;
use super::fight::Fight;
use super::grants::{Grant, LEAST_AMOUNT, MOST_AMOUNT, Mechanisms};
use super::hex::HexSet;
use super::unit::Unit;
use super::unit_id::UnitId;
use crate::rules::TICKS_PER_SECOND;
use crate::rules::effect_table::SourceId;
use crate::rules::effects::{Count, Mechanism};

impl Fight<'_> {
    /// The sum of a unit's effects of one mechanism that act now, whoever the other unit is.
    pub(super) fn total_now(&self, unit: &Unit, mechanism: Mechanism) -> i32 {
        let mut total = 0;
        self.each_acting(unit, Mechanisms::of(&[mechanism]), None, &mut |_, amount| total += amount);
        total.clamp(LEAST_AMOUNT, MOST_AMOUNT)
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

    /// None while the grant does not act.
    #[inline(always)]
    fn amount_now(&self, grant: &Grant, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        let times = if grant.is_steady { 1 } else { self.times_now(grant, unit, other) };
        (times > 0).then(|| grant.amount_at(times))
    }

    /// How many times a grant's amount counts. It is 0 while a clause does not hold, or asks about another unit and
    /// there is none.
    #[inline(always)]
    fn times_now(&self, grant: &Grant, unit: &Unit, other: Option<&Unit>) -> i32 {
        let mut times = 1;
        for clause in &self.rules.effect(grant.effect).live_clauses {
            times *= self.live_count(clause.count, grant.hexes, unit, other).map_or(0, |count| clause.factor(count));
        }
        times
    }

    /// None for a count about another unit, if there is none.
    ///
    /// Inlined into a loop, it would have the compiler work out every kind of count beforehand.
    #[inline(never)]
    fn live_count(&self, count: Count, marked: HexSet, unit: &Unit, other: Option<&Unit>) -> Option<i32> {
        let adjacent_allies = |unit: &Unit| (unit.hex.neighbours() & self.friends(unit.group)).len() as i32;
        let life_share = |unit: &Unit| 100 * unit.life / unit.stats.life;
        let is_hindered = |unit: &Unit| unit.is(Status::Stunned, self.tick) | unit.is(Status::Slowed, self.tick);
        let beats = |first: &Unit, second: &Unit| self.rules.is_element_counter(&first.stats, &second.stats);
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
