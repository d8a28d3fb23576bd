//! A fight being watched. It is decided and recorded once; each frame re-runs it to the tick on show.

use std::sync::Arc;

use super::keymap::Act;
use super::settings::Settings;
use crate::combat::{Event, Fight, Group, Hex, Outcome, Setup, TimedEvent};
use crate::lab::coach::Matchup;
use crate::rules::{Rules, TICK_MS, Tick};
use crate::table::Millis;

/// Time to take in the boards before the first step, and the result after the last blow.
const PAUSE_BEFORE: Millis = 500;
const PAUSE_AFTER: Millis = 800;
const FRAME: Millis = 80;
/// With reduced motion, the picture changes only this often.
const REDUCED_MOTION_FRAME: Millis = 1000;
/// The slowest speed is a quarter, so a position in quarters of a millisecond loses no time to rounding.
const QUARTERS_PER_MILLI: u64 = 4;

fn millis_of(ticks: Tick) -> Millis {
    Millis::from(ticks) * Millis::from(TICK_MS)
}

/// One event of a fight, with the hexes on which its actor and its target stood.
#[derive(Debug, Clone, Copy)]
pub struct LocatedEvent {
    pub tick: Tick,
    pub event: Event,
    pub from: Hex,
    pub at: Hex,
    /// For a combination or a stranded healer: whether this is the first time in the fight, for that side.
    pub is_first_of_its_kind: bool,
}

impl LocatedEvent {
    pub fn locate(fight_at_start: &Fight<'_>, events: &[TimedEvent]) -> Vec<Self> {
        let mut hexes: Vec<Hex> = fight_at_start.units().map(|(_, unit)| unit.hex).collect();
        let mut located = Vec::with_capacity(events.len());
        let mut kinds_seen = Vec::new();
        for &TimedEvent { tick, event } in events {
            if let Event::Step { unit, to, .. } = event {
                hexes[unit.index()] = to;
            }
            let (unit, target) = event.parties();
            let group = fight_at_start[unit].group;
            let kind = match event {
                Event::Combination { combination, .. } => Some((group, Some(combination))),
                Event::Stranded { .. } => Some((group, None)),
                _ => None,
            };
            let new_kind = kind.filter(|kind| !kinds_seen.contains(kind));
            kinds_seen.extend(new_kind);
            let from = hexes[unit.index()];
            let at = hexes[target.unwrap_or(unit).index()];
            located.push(Self { tick, event, from, at, is_first_of_its_kind: new_kind.is_some() });
        }
        located
    }

    pub fn millis(&self) -> Millis {
        millis_of(self.tick)
    }

    /// Whether it is a step to a hex that is not a neighbour.
    pub fn is_leap(&self) -> bool {
        matches!(self.event, Event::Step { from, to, .. } if from.distance(to) > 1)
    }

    /// Whether stepping by event stops here. A hit is told by the damage that follows its roll.
    pub fn is_stop(&self) -> bool {
        !matches!(self.event, Event::Attack { terms, roll, .. } if terms.hits(roll.face))
    }
}

pub struct Playback {
    /// With the fight's twist in force.
    pub rules: Arc<Rules>,
    pub setup: Setup,
    pub outcome: Outcome,
    pub events: Vec<LocatedEvent>,
    /// The group whose side is shown at the bottom.
    pub viewer: Group,
    pub paused: bool,
    /// Quarters of a millisecond since the pause before the first tick began.
    position: u64,
    /// After a step by event, how many events have been shown: a tick may hold several.
    stepped_to: Option<usize>,
}

impl Playback {
    pub fn new(rules: Arc<Rules>, setup: Setup, viewer: Group) -> Self {
        let rules = if rules.twist_key() == setup.twist { rules } else { Arc::clone(rules.with_twist(setup.twist)) };
        let (outcome, recorded) = Fight::record(&rules, &setup);
        let events = LocatedEvent::locate(&Fight::new(&rules, &setup), &recorded);
        Self { rules, setup, outcome, events, viewer, paused: false, position: 0, stepped_to: None }
    }

    /// Paused at its start.
    pub fn paused(matchup: Matchup) -> Self {
        Self { paused: true, ..Self::new(matchup.rules, matchup.setup, matchup.side) }
    }

    pub fn matchup(&self) -> Matchup {
        Matchup::new(&self.rules, self.setup.clone(), self.viewer)
    }

    /// The time since the fight's first tick.
    pub fn millis(&self) -> Millis {
        (self.position / QUARTERS_PER_MILLI).saturating_sub(PAUSE_BEFORE)
    }

    pub fn tick(&self) -> Tick {
        ((self.millis() / Millis::from(TICK_MS)) as Tick).min(self.outcome.ticks)
    }

    pub fn fight(&self) -> Fight<'_> {
        Fight::at(&self.rules, &self.setup, self.tick())
    }

    /// Turns a hex of the fight into the hex that the viewer sees. Turning twice gives the first again.
    pub fn seen(&self, hex: Hex) -> Hex {
        hex.turned_if(self.viewer.faces_down())
    }

    /// The events so far.
    pub fn past(&self) -> &[LocatedEvent] {
        let tick = self.tick();
        let shown = self.stepped_to.unwrap_or_else(|| self.events.partition_point(|located| located.tick <= tick));
        &self.events[..shown]
    }

    /// The event that a step by event has stopped on.
    pub fn focus(&self) -> Option<&LocatedEvent> {
        self.stepped_to.and(self.past().last())
    }

    /// The events from `before` ago to `after` ahead.
    pub fn around(&self, before: Millis, after: Millis) -> &[LocatedEvent] {
        let now = self.millis();
        let start = self.events.partition_point(|located| located.millis() + before <= now);
        let end = self.events.partition_point(|located| located.millis() <= now + after);
        &self.events[start..end]
    }

    fn end(&self) -> u64 {
        (PAUSE_BEFORE + millis_of(self.outcome.ticks) + PAUSE_AFTER) * QUARTERS_PER_MILLI
    }

    /// Whether anything has happened yet.
    pub fn has_begun(&self) -> bool {
        self.tick() > 0 || self.stepped_to.is_some()
    }

    pub fn is_decided(&self) -> bool {
        self.tick() == self.outcome.ticks
    }

    pub fn is_finished(&self) -> bool {
        self.position >= self.end()
    }

    pub fn advance(&mut self, elapsed: Millis, settings: &Settings) {
        if !self.paused {
            self.position = (self.position + elapsed * settings.speed.quarters).min(self.end());
            self.stepped_to = None;
        }
    }

    pub fn wake_in(&self, settings: &Settings) -> Option<Millis> {
        let frame = if settings.reduced_motion { REDUCED_MOTION_FRAME } else { FRAME };
        (!self.paused && !self.is_finished()).then_some(frame)
    }

    pub fn seek(&mut self, tick: Tick) {
        self.position = (PAUSE_BEFORE + millis_of(tick.min(self.outcome.ticks))) * QUARTERS_PER_MILLI;
        self.stepped_to = None;
    }

    /// Pauses on the next or the previous event that `wanted` accepts, and says whether there was one.
    pub fn step(&mut self, direction: Act, wanted: impl Fn(&LocatedEvent) -> bool) -> bool {
        let shown = self.past().len();
        let found = match direction {
            Act::EventBack => self.events[..shown.saturating_sub(1)].iter().rposition(wanted),
            _ => self.events[shown..].iter().position(wanted).map(|offset| shown + offset),
        };
        self.paused = true;
        match found {
            Some(index) => {
                self.seek(self.events[index].tick);
                self.stepped_to = Some(index + 1);
            }
            None if direction == Act::EventBack => self.seek(0),
            None => {}
        }
        found.is_some()
    }
}
