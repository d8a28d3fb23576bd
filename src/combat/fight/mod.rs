//! The state of a fight and the order of a tick.

mod opening;

use std::hint::select_unpredictable;
use std::ops::{Index, IndexMut};

use enum_map::EnumMap;

use super::event::{Event, Sink, TimedEvent};
use super::grants::Grant;
use super::hex::{Hex, HexSet};
use super::outcome::{Outcome, UnitReport};
use super::schedule::Schedule;
use super::setup::{Alliances, Group, Setup};
use super::tactics::Intent;
use super::unit::Unit;
use super::unit_id::{MAX_UNITS, UnitId, UnitSet};
use crate::rules::{BODIES, Combination, Dice, Rules, Tick, ticks};

#[derive(Debug, Clone)]
pub struct Fight<'r> {
    pub(super) rules: &'r Rules,
    pub(super) tick: Tick,
    pub(super) dice: Dice,
    pub(super) schedule: Schedule,
    /// The first `unit_count` are in the fight, and the rest are vacant.
    units: [Unit; MAX_UNITS],
    unit_count: usize,
    /// By hex. An entry means nothing unless its hex is `occupied`.
    occupants: [UnitId; 64],
    /// For each unit, the hex that it stands on, or none once it is off the board.
    spots: [HexSet; MAX_UNITS],
    alliances: Alliances,
    members: EnumMap<Group, UnitSet>,
    combinations: EnumMap<Group, EnumMap<Combination, bool>>,
    pub(super) occupied: HexSet,
    /// For each group, where its enemies stand.
    pub(super) foes: EnumMap<Group, HexSet>,
    /// For each role and creature, where its units stand.
    pub(super) bodies: [HexSet; BODIES],
    /// The units on the board, which until the tick ends includes the `dying`.
    pub(super) present: UnitSet,
    pub(super) dying: UnitSet,
    pub(super) burning: UnitSet,
    /// Units with no way to an enemy. They get no turn until somebody moves or dies.
    pub(super) blocked: UnitSet,
    /// Whether anybody has a passive that asks who stands next to a target.
    pub(super) flanking_matters: bool,
    decided: bool,
    /// Every hex but the rocks.
    ground: HexSet,
    /// The effects of all units. It is empty in Classic.
    pub(super) grants: Vec<Grant>,
    /// The units with an effect that comes with each pulse.
    pub(super) pulsing: UnitSet,
}

impl Index<UnitId> for Fight<'_> {
    type Output = Unit;

    #[inline]
    fn index(&self, unit: UnitId) -> &Unit {
        &self.units[unit.index()]
    }
}

impl IndexMut<UnitId> for Fight<'_> {
    #[inline]
    fn index_mut(&mut self, unit: UnitId) -> &mut Unit {
        &mut self.units[unit.index()]
    }
}

impl<'r> Fight<'r> {
    /// Plays a fight to its end with events switched off.
    pub fn resolve(rules: &Rules, setup: &Setup) -> Outcome {
        Fight::new(rules, setup).finish()
    }

    /// Plays on to the end with events switched off.
    pub fn finish(&mut self) -> Outcome {
        self.run_to(Tick::MAX, &mut ());
        self.outcome()
    }

    /// Plays a fight to its end and keeps every event.
    pub fn record(rules: &Rules, setup: &Setup) -> (Outcome, Vec<TimedEvent>) {
        let mut fight = Fight::new(rules, setup);
        let mut events = Vec::new();
        fight.run_to(Tick::MAX, &mut events);
        (fight.outcome(), events)
    }

    /// The fight as it stands after so many ticks, or at its end if that comes first.
    pub fn at(rules: &'r Rules, setup: &Setup, tick: Tick) -> Self {
        let mut fight = Self::new(rules, setup);
        fight.run_to(tick, &mut ());
        fight
    }

    /// Plays on until `last` has been played or the fight is over, skipping the ticks on which nothing is due.
    pub fn run_to<S: Sink>(&mut self, last: Tick, sink: &mut S) {
        if S::LISTENS || !self.grants.is_empty() {
            self.play_ticks::<true, S>(last, sink);
        } else {
            self.play_ticks::<false, S>(last, sink);
        }
    }

    /// Without `EFFECTS`, turns and attacks are compiled with no test for one, so Classic does not pay for them.
    #[inline(never)]
    fn play_ticks<const EFFECTS: bool, S: Sink>(&mut self, last: Tick, sink: &mut S) {
        let last = last.min(ticks(self.rules.combat.limit_ms));
        let pulse = ticks(self.rules.combat.burn_pulse_ms);
        let mut next_pulse = (self.tick / pulse + 1) * pulse;
        if S::LISTENS && self.tick == 0 && last > 0 && !self.decided {
            self.announce_fixed_effects(sink);
        }
        while !self.decided && self.tick < last {
            self.tick = self.schedule.next().min(next_pulse).min(last);
            if self.tick == next_pulse {
                next_pulse += pulse;
                self.pulse_burns(sink);
                if !self.pulsing.is_empty() {
                    self.pulse_effects(sink);
                }
            }
            self.play_turns::<EFFECTS, S>(sink);
            if !self.dying.is_empty() {
                self.remove_dead(sink);
            }
        }
    }

    /// First every unit that is due decides what to do. Then the walkers move, and then the others attack or cast.
    ///
    /// Most turns are attacks, so all of an attack is inlined here, while walks and casts are kept out of its way.
    #[inline]
    fn play_turns<const EFFECTS: bool, S: Sink>(&mut self, sink: &mut S) {
        let [mut walkers, mut strikers, mut casters] = [UnitSet::default(); 3];
        for unit in self.schedule.take(self.tick).and(self.present) {
            match self.choose::<EFFECTS, S>(unit, sink) {
                Intent::Wait(until) => self.schedule.wake(unit, self.tick, until),
                Intent::Walk => walkers.insert(unit),
                Intent::Attack => strikers.insert(unit),
                Intent::Cast => {
                    strikers.insert(unit);
                    casters.insert(unit);
                }
            }
        }
        for unit in walkers {
            self.walk(unit, sink);
        }
        for unit in strikers {
            if !casters.contains(unit) {
                self.attack::<EFFECTS, S>(unit, sink);
            } else if !self.cast(unit, sink) {
                // A cast that came to nothing does not cost the turn.
                self.schedule.wake(unit, self.tick, 0);
                continue;
            }
            self.wait_after_action(unit);
        }
    }

    fn remove_dead<S: Sink>(&mut self, sink: &mut S) {
        if !self.grants.is_empty() {
            self.revive_and_explode(sink);
        }
        for unit in std::mem::take(&mut self.dying) {
            self.take_off_board(unit);
            self.present.remove(unit);
            sink.emit(self.tick, Event::Death { unit });
        }
        self.wake_blocked();
        self.decided = !self.has_enemies();
    }

    #[inline]
    pub(super) fn wake_blocked(&mut self) {
        for unit in std::mem::take(&mut self.blocked) {
            self.schedule.wake(unit, self.tick, 0);
        }
    }

    fn has_enemies(&self) -> bool {
        self.foes.iter().any(|(group, foes)| !foes.is_empty() && self.members[group].and(self.present).next().is_some())
    }

    #[inline]
    pub(super) fn take_off_board(&mut self, unit: UnitId) {
        let Unit { hex, stats, .. } = self[unit];
        self.spots[unit.index()] = HexSet::EMPTY;
        self.occupied = self.occupied.without(hex);
        let body = &mut self.bodies[usize::from(stats.body)];
        *body = body.without(hex);
        for foes in self.foes.values_mut() {
            *foes = foes.without(hex);
        }
    }

    #[inline]
    pub(super) fn put_on_board(&mut self, unit: UnitId, hex: Hex) {
        let Unit { group, stats, .. } = self[unit];
        self[unit].move_to(hex);
        self.spots[unit.index()] = HexSet::of(hex);
        self.occupants[hex.index()] = unit;
        self.occupied |= HexSet::of(hex);
        self.bodies[usize::from(stats.body)] |= HexSet::of(hex);
        for (other, foes) in &mut self.foes {
            *foes |= select_unpredictable(self.alliances.are_enemies(group, other), HexSet::of(hex), HexSet::EMPTY);
        }
    }

    /// The hexes that a unit could step on.
    #[inline]
    pub(super) fn free_hexes(&self) -> HexSet {
        self.ground - self.occupied
    }

    /// How many of a group's units have left the board.
    pub(super) fn fallen_of(&self, group: Group) -> usize {
        self.members[group].without(self.present).count()
    }

    /// Where a group's own units and its allies stand.
    #[inline]
    pub(super) fn friends(&self, group: Group) -> HexSet {
        self.occupied - self.foes[group]
    }

    /// The hex of a unit's target, or none if it has no target on the board.
    #[inline]
    pub(super) fn target_spot(&self, unit: &Unit) -> HexSet {
        self.spots[unit.target.index()]
    }

    /// The unit on a hex that is known to be occupied.
    #[inline]
    pub(super) fn occupant(&self, hex: Hex) -> UnitId {
        self.occupants[hex.index()]
    }

    /// Whether `unit`'s group has a combination; if so, emits the event that it acts.
    #[inline]
    pub(super) fn use_combination<S: Sink>(&self, unit: UnitId, combination: Combination, sink: &mut S) -> bool {
        let active = self.has_combination(unit, combination);
        if active {
            sink.emit(self.tick, Event::Combination { unit, combination });
        }
        active
    }

    #[inline]
    pub(super) fn has_combination(&self, unit: UnitId, combination: Combination) -> bool {
        self.combinations[self[unit].group][combination]
    }

    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    /// The ticks played so far.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Every unit, the fallen too.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        (0..).map(UnitId).zip(&self.units[..self.unit_count])
    }

    pub fn living(&self) -> impl Iterator<Item = (UnitId, &Unit)> + Clone {
        self.units().filter(|(_, unit)| unit.is_alive())
    }

    pub fn unit_at(&self, hex: Hex) -> Option<UnitId> {
        self.occupied.contains(hex).then(|| self.occupant(hex))
    }

    pub fn are_enemies(&self, first: Group, second: Group) -> bool {
        self.alliances.are_enemies(first, second)
    }

    /// The result, if the fight were to end now.
    pub fn outcome(&self) -> Outcome {
        let report = |unit: &Unit| UnitReport {
            group: unit.group,
            start: unit.start,
            fighter: unit.fighter,
            life: unit.life,
            totals: unit.totals,
        };
        Outcome::judge(&self.alliances, self.tick, self.units().map(|(_, unit)| report(unit)).collect())
    }
}
