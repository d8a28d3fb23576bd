//! What a unit decides to do: whom it targets, where it walks, and when it acts next.

use super::event::{Event, Sink, Status};
use super::fight::Fight;
use super::hex::{Hex, HexSet};
use super::layers::Action;
use super::unit::UnitId;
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
    pub(super) fn choose<S: Sink>(&mut self, id: UnitId, sink: &mut S) -> Intent {
        let unit = &self[id];
        if unit.is(Status::Stunned, self.tick) {
            return Intent::Wait(unit.stunned_until);
        }
        let target = self.pick_target(id).map(|(target, _)| target);
        self[id].target = target;
        let unit = &self[id];
        let ready = unit.ready_at.div_ceil(100);
        let target_hex = target.map(|target| self[target].hex);
        let reaches = |hexes: HexSet| target_hex.is_some_and(|target_hex| hexes.contains(target_hex));
        let attack = unit.layer(Action::Attack);
        if ready > self.tick {
            return if reaches(attack.in_normal_range()) { Intent::Wait(ready) } else { Intent::Walk };
        }
        if unit.mana(self.tick) >= unit.stats.mana_to_cast {
            let ability = unit.layer(Action::Ability);
            if !ability.heals() {
                if reaches(ability.in_range()) {
                    return Intent::Cast;
                }
            } else if self.most_wounded(id, ability.in_range()).is_some() {
                return Intent::Cast;
            } else if S::LISTENS && self.most_wounded(id, HexSet::ALL).is_some() {
                sink.emit(self.tick, Event::Stranded { unit: id });
            }
        }
        if reaches(attack.in_range()) { Intent::Attack } else { Intent::Walk }
    }

    /// The enemy that a unit can attack from where it stands, or a taunter that it can walk to.
    #[inline]
    fn pick_target(&self, id: UnitId) -> Option<(UnitId, TargetReason)> {
        let unit = &self[id];
        let in_range = unit.layer(Action::Attack).in_range();
        if let Some(target) = unit.target.filter(|&target| self.present.contains(target)) {
            let target_hex = self[target].hex;
            let taunted = unit.is(Status::Taunted, self.tick);
            if in_range.contains(target_hex) {
                return Some((target, if taunted { TargetReason::Taunted } else { TargetReason::StillInRange }));
            }
            if taunted && self.step_towards(id, unit.hex, target_hex.within(unit.stats.normal_range)).is_some() {
                return Some((target, TargetReason::Taunted));
            }
        }
        let candidates = in_range & self.foes[unit.group];
        if candidates.is_empty() {
            return None;
        }
        let nearest = self.nearest_of(id, unit.hex, candidates)?;
        Some((nearest, TargetReason::NearestInRange))
    }

    #[inline]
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
        let free = HexSet::ALL - self.occupied;
        let avoided = unit.came_from.filter(|_| unit.turned_back && from == unit.hex);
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
    pub(super) fn walk<S: Sink>(&mut self, id: UnitId, sink: &mut S) {
        let now = self.tick;
        let unit = &self[id];
        let from = unit.hex;
        let goal = self.goal(id, unit.target);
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
        } else if unit.target.is_some() {
            self.schedule.wake(id, now, unit.ready_at.div_ceil(100));
        } else {
            if unit.layer(Action::Ability).heals() {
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
        let time = unit.slowed_duration(unit.stats.attack_time, self.tick);
        time * 100 / (100 + self.rules.forms.wind.haste_percent * u32::from(unit.is(Status::Hastened, self.tick)))
    }

    /// Starts the wait after an attack or cast. A unit at long range is woken in time to take a step first.
    #[inline]
    pub(super) fn wait_after_action(&mut self, id: UnitId) {
        let now = self.tick;
        let time = self.attack_time(id);
        // A unit that acted on time keeps the fraction of a tick that it waited, so small speed bonuses add up.
        let ready_at = self[id].ready_at.max(now * 100 - 99) + time;
        self[id].ready_at = ready_at;
        self[id].came_from = None;
        let unit = &self[id];
        let is_at_long_range =
            unit.target.is_some_and(|target| !unit.layer(Action::Attack).in_normal_range().contains(self[target].hex));
        let time_to_step = ticks(self.rules.combat.step_ms) * Tick::from(is_at_long_range);
        self.schedule.wake(id, now, ready_at.div_ceil(100).saturating_sub(time_to_step));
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
