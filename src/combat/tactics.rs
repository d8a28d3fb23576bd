//! What a unit decides to do: whom it targets, where it walks, and when it acts next.

use super::event::{Event, Sink, Status};
use super::fight::Fight;
use super::hex::{Hex, HexSet};
use super::reach::Action;
use super::speed::time_at_speed;
use super::unit::Unit;
use super::unit_id::UnitId;
use crate::rules::effects::Mechanism;
use crate::rules::{Tick, ticks};

#[derive(Debug, Clone, Copy)]
pub(super) enum Intent {
    Wait(Tick),
    Walk,
    Attack,
    Cast,
}

/// Why a unit has its target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TargetReason {
    Taunted,
    StillInRange,
    NearestInRange,
    Weakest,
    ShortestWalk,
}

/// Whom a unit is going for, as the board stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aim {
    pub target: UnitId,
    pub reason: TargetReason,
    /// The steps that would bring the target into normal range.
    pub path: Vec<Hex>,
}

impl Fight<'_> {
    #[inline]
    pub(super) fn choose<const EFFECTS: bool, S: Sink>(&mut self, id: UnitId, sink: &mut S) -> Intent {
        let unit = &self[id];
        if unit.is(Status::Stunned, self.tick) {
            return Intent::Wait(unit.stunned_until);
        }
        if EFFECTS && let Some(weakest) = self.preferred_target(id) {
            self[id].target = weakest;
        } else if !self.has_target_in_range(unit) {
            self[id].target = self.look_for_target(id).map_or(UnitId::NOBODY, |(target, _)| target);
        }
        let unit = &self[id];
        let reaches = |hexes: HexSet| hexes.meets(self.target_spot(unit));
        if unit.ready_at > self.tick * 100 {
            return if reaches(unit.in_normal_range) { Intent::Wait(unit.ready_tick()) } else { Intent::Walk };
        }
        if unit.mana(self.tick) >= unit.stats.mana_to_cast {
            let ability = unit.reach(Action::Ability);
            if !ability.heals() {
                if reaches(ability.in_range()) {
                    return Intent::Cast;
                }
            } else if self.has_patient(id, ability.in_range()) {
                return Intent::Cast;
            } else if S::LISTENS && self.has_patient(id, HexSet::ALL) {
                sink.emit(self.tick, Event::Stranded { unit: id });
            }
        }
        if reaches(unit.in_range) { Intent::Attack } else { Intent::Walk }
    }

    #[inline]
    fn has_target_in_range(&self, unit: &Unit) -> bool {
        unit.in_range.meets(self.target_spot(unit))
    }

    #[inline]
    fn preferred_target(&self, id: UnitId) -> Option<UnitId> {
        if self[id].grants.mechanisms.has(Mechanism::AimAtWeakest) { self.weakest_in_range(id) } else { None }
    }

    /// The enemy that a unit can attack from where it stands, or a taunter that it can walk to.
    fn pick_target(&self, id: UnitId) -> Option<(UnitId, TargetReason)> {
        let unit = &self[id];
        if let Some(weakest) = self.preferred_target(id) {
            return Some((weakest, TargetReason::Weakest));
        }
        if !self.has_target_in_range(unit) {
            return self.look_for_target(id);
        }
        let taunted = unit.is(Status::Taunted, self.tick);
        Some((unit.target, if taunted { TargetReason::Taunted } else { TargetReason::StillInRange }))
    }

    /// [`Self::pick_target`] for a unit that has no target in range.
    #[inline(always)]
    fn look_for_target(&self, id: UnitId) -> Option<(UnitId, TargetReason)> {
        let unit = &self[id];
        if unit.is(Status::Taunted, self.tick) && self.present.contains(unit.target) {
            let goal = self.goal(id, unit.target());
            if self.step_towards(id, unit.hex, goal).is_some() {
                return Some((unit.target, TargetReason::Taunted));
            }
        }
        let candidates = unit.in_range & self.foes[unit.group];
        if candidates.is_empty() {
            return None;
        }
        let nearest = self.nearest_of(id, unit.hex, candidates)?;
        Some((nearest, TargetReason::NearestInRange))
    }

    #[inline(always)]
    pub(super) fn nearest_of(&self, viewer: UnitId, from: Hex, candidates: HexSet) -> Option<UnitId> {
        from.nearest(candidates).rearmost(self[viewer].group.facing()).map(|hex| self.occupant(hex))
    }

    /// The first step of a shortest walk from `from` to any free hex of `goal`, round whatever is in the way.
    ///
    /// In a crowd the shortest way can change with every step. A unit that has just turned back therefore does not
    /// turn back again if any other way exists.
    #[inline]
    fn step_towards(&self, id: UnitId, from: Hex, goal: HexSet) -> Option<Hex> {
        let unit = &self[id];
        let free = self.free_hexes();
        let avoided = if unit.turned_back && from == unit.hex { unit.came_from } else { None };
        let onward = avoided.and_then(|hex| self.step_over(free.without(hex), id, from, goal));
        onward.or_else(|| self.step_over(free, id, from, goal))
    }

    /// Floods the `free` hexes outwards from `goal` until the flood touches `from`.
    #[inline]
    fn step_over(&self, free: HexSet, id: UnitId, from: Hex, goal: HexSet) -> Option<Hex> {
        let neighbours = from.neighbours();
        let mut flood = goal & free;
        while !flood.meets(neighbours) {
            let wider = flood.grown() & free;
            if wider == flood {
                return None;
            }
            flood = wider;
        }
        (flood & neighbours).foremost(self[id].group.facing())
    }

    /// The hexes from which a unit could attack: its target in normal range, or without one, any enemy.
    #[inline]
    fn goal(&self, id: UnitId, target: Option<UnitId>) -> HexSet {
        let unit = &self[id];
        match target {
            Some(target) => self[target].hex.within(unit.stats.normal_range),
            None => self.foes[unit.group].grown_by(unit.stats.range),
        }
    }

    /// Each walker finds its step after those before it have moved. If two chose at the same moment, they could
    /// chase each other round an obstacle for ever.
    #[inline(never)]
    pub(super) fn walk<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let now = self.tick;
        let unit = &self[id];
        let from = unit.hex;
        let goal = self.goal(id, unit.target());
        if goal.contains(from) {
            return self.schedule.wake(id, now, 0);
        }
        if let Some(to) = self.step_towards(id, from, goal) {
            let arrival = now + unit.slowed_duration(ticks(self.rules.combat.step_ms), now);
            self[id].turned_back = unit.came_from == Some(to);
            self[id].came_from = Some(from);
            self.take_off_board(id);
            self.put_on_board(id, to);
            self.wake_blocked();
            self.schedule.wake(id, now, arrival);
            sink.emit(now, Event::Step { unit: id, from, to });
        } else if unit.target().is_some() {
            self.schedule.wake(id, now, unit.ready_tick());
        } else {
            if unit.reach(Action::Ability).heals() {
                // A healer can get work while nobody moves, if an ally is hurt or it gains mana. So it keeps looking.
                self.schedule.wake(id, now, now + ticks(self.rules.combat.step_ms));
            } else {
                self.blocked.insert(id);
            }
            sink.emit(now, Event::Blocked { unit: id });
        }
    }

    /// Hundredths of a tick between a unit's attacks, as its statuses now stand.
    #[inline]
    pub fn attack_time(&self, id: UnitId) -> u32 {
        let unit = &self[id];
        let haste = self.rules.forms.wind.haste_percent * u32::from(unit.is(Status::Hastened, self.tick));
        let time = unit.slowed_duration(unit.stats.attack_time, self.tick);
        time_at_speed(time, 100 + haste)
    }

    /// Starts the wait after an attack or cast. A unit at long range is woken in time to take a step first.
    #[inline(always)]
    pub(super) fn wait_after_action(&mut self, id: UnitId) {
        let now = self.tick;
        let time = self.attack_time(id);
        // A unit that acted on time keeps the fraction of a tick that it waited, so small speed bonuses add up.
        let ready_at = self[id].ready_at.max(now * 100 - 99) + time;
        self[id].ready_at = ready_at;
        self[id].came_from = None;
        let unit = &self[id];
        let is_at_long_range = !(self.target_spot(unit) - unit.in_normal_range).is_empty();
        let time_to_step = ticks(self.rules.combat.step_ms) * Tick::from(is_at_long_range);
        self.schedule.wake(id, now, unit.ready_tick().saturating_sub(time_to_step));
    }

    /// Whom a living unit would go for if it chose now. None if it has no way to any enemy.
    pub fn aim(&self, id: UnitId) -> Option<Aim> {
        let start = self[id].hex;
        let picked = self.pick_target(id);
        let goal = self.goal(id, picked.map(|(target, _)| target));
        let next = |&from: &Hex| if goal.contains(from) { None } else { self.step_towards(id, from, goal) };
        let path: Vec<Hex> = std::iter::successors(next(&start), next).collect();
        let (target, reason) = match picked {
            Some(picked) => picked,
            None => (self.nearest_of(id, *path.last()?, self.foes[self[id].group])?, TargetReason::ShortestWalk),
        };
        Some(Aim { target, reason, path })
    }
}
