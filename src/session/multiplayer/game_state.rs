//! What a shared game keeps under its lock: the table, who follows it, and whom it is waiting for.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Listing;
use crate::game::{GameEvent, Phase, SeatId};
use crate::session::bots::BotScheduler;
use crate::session::message::{Mailbox, Message};
use crate::table::{Millis, Person, Table, until_next_second};

/// How long an empty game waits, with its clock stopped, for a living player who has a key. Then bots play it out.
const WAIT_FOR_KEYED_PLAYERS: Duration = Duration::from_secs(24 * 3600);
/// How long it waits for guests. They cannot come back, but may still be on their way to their seats.
const WAIT_FOR_GUESTS: Duration = Duration::from_secs(10);
/// How long the others wait for somebody who has just dropped out, before a bot plays that phase.
const WAIT_FOR_DROPOUT: Duration = Duration::from_secs(3);
/// How long the first one back after a restart waits for the rest.
const WAIT_AFTER_RESTART: Duration = Duration::from_secs(60);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    New,
    AfterRestart,
}

pub(super) struct Subscriber {
    pub seat: SeatId,
    pub mailbox: Mailbox,
    pub unread: Vec<GameEvent>,
}

pub(super) struct GameState {
    /// Copied on a change if a snapshot of it is still in use.
    pub table: Arc<Table>,
    pub bots: BotScheduler,
    pub subscribers: BTreeMap<u64, Subscriber>,
    /// None once the game is over and filed.
    pub listing: Option<Listing>,
    origin: Origin,
    /// The instant up to which the table's clock has been advanced.
    clock_read_at: Instant,
    /// Since when no seat has had its person.
    empty_since: Option<Instant>,
    /// When to stop waiting for those who have dropped out, or have not arrived.
    absentees_due_at: Option<Instant>,
    /// Nobody is expected back, so the bots are playing it to its end.
    pub abandoned: bool,
    pub unsaved: bool,
    pub save_failed: bool,
    /// The server is closing, so nothing changes any more.
    pub frozen: bool,
}

pub(super) fn has_key(person: &Person) -> bool {
    person.identity.is_some()
}

impl GameState {
    /// Everybody is away until they subscribe.
    pub fn new(mut table: Table, origin: Origin, listing: Listing) -> Self {
        for seat in SeatId::all() {
            table.set_present(seat, false);
        }
        table.awaits_arrivals = true;
        let now = Instant::now();
        Self {
            table: Arc::new(table),
            bots: BotScheduler::default(),
            subscribers: BTreeMap::new(),
            listing: Some(listing),
            origin,
            clock_read_at: now,
            empty_since: Some(now),
            absentees_due_at: None,
            abandoned: false,
            unsaved: true,
            save_failed: false,
            frozen: false,
        }
    }

    pub fn table_mut(&mut self) -> &mut Table {
        Arc::make_mut(&mut self.table)
    }

    pub fn is_over(&self) -> bool {
        self.table.game().phase() == Phase::Over
    }

    /// Queues events for those who may see them.
    pub fn publish(&mut self, events: &[GameEvent]) {
        for subscriber in self.subscribers.values_mut() {
            subscriber.unread.extend(events.iter().filter(|event| event.is_visible_to(Some(subscriber.seat))));
        }
        self.unsaved = true;
    }

    pub fn tell_all(&self, message: impl Fn() -> Message) {
        for subscriber in self.subscribers.values() {
            subscriber.mailbox.send(message());
        }
    }

    /// Sends a message to the person in a seat, if they are here.
    pub fn tell_seat(&self, seat: SeatId, message: impl Fn() -> Message) {
        for subscriber in self.subscribers.values().filter(|subscriber| subscriber.seat == seat) {
            subscriber.mailbox.send(message());
        }
    }

    /// Brings the clock up to this instant. Time passes only while somebody is there.
    pub fn run_clock(&mut self, now: Instant) {
        let elapsed = now.saturating_duration_since(self.clock_read_at).as_millis() as Millis;
        self.clock_read_at += Duration::from_millis(elapsed);
        if self.empty_since.is_none()
            && let Some(events) = self.table_mut().advance(elapsed)
        {
            self.publish(&events);
        }
        if self.absentees_due_at.take_if(|due| *due <= now).is_some() {
            self.stop_waiting();
        }
    }

    fn stop_waiting(&mut self) {
        self.table_mut().awaits_arrivals = false;
        let events = self.table_mut().end_phase_if_ready();
        self.publish(&events);
    }

    /// When the game's own thread next has something to do, other than writing.
    pub fn next_tick(&self) -> Option<Instant> {
        if self.is_over() {
            return None;
        }
        if self.abandoned {
            return (!self.table.waits_for_bots()).then(|| self.empty_since.unwrap_or(self.clock_read_at));
        }
        if let Some(since) = self.empty_since {
            return Some(since + self.time_to_wait_while_empty());
        }
        let time_left = self.table.time_left().filter(|_| !self.table.is_clock_stopped());
        let next_second = time_left.map(|left| self.clock_read_at + Duration::from_millis(until_next_second(left)));
        next_second.into_iter().chain(self.absentees_due_at).min()
    }

    /// Those who still play and are not here.
    fn absentees(&self) -> impl Iterator<Item = &Person> {
        let still_playing = self.table.people().filter(|&(seat, _)| self.table.place_of(seat).is_none());
        still_playing.map(|(_, person)| person).filter(|person| !person.present)
    }

    fn time_to_wait_while_empty(&self) -> Duration {
        let wait_for = |person: &Person| if has_key(person) { WAIT_FOR_KEYED_PLAYERS } else { WAIT_FOR_GUESTS };
        self.absentees().map(wait_for).max().unwrap_or_default()
    }

    /// Does what [`Self::next_tick`] said was due.
    pub fn tick(&mut self, now: Instant) {
        self.run_clock(now);
        if self.empty_since.is_some() {
            self.abandoned = true;
        }
        if self.abandoned {
            let events = self.table_mut().end_phase();
            self.publish(&events);
        }
    }

    /// Notes that a seat's person has come or gone.
    pub fn set_present(&mut self, seat: SeatId, present: bool, now: Instant) {
        self.table_mut().set_present(seat, present);
        self.empty_since = self.subscribers.is_empty().then_some(now);
        self.unsaved = true;
        let is_new = self.origin == Origin::New;
        if !self.table.awaits_arrivals {
            self.absentees_due_at = Some(now + WAIT_FOR_DROPOUT);
        } else if self.subscribers.is_empty() {
            self.absentees_due_at = None;
        } else if self.absentees().any(|person| is_new || has_key(person)) {
            let wait = if is_new { WAIT_FOR_GUESTS } else { WAIT_AFTER_RESTART };
            self.absentees_due_at.get_or_insert(now + wait);
        } else {
            self.absentees_due_at = None;
            self.stop_waiting();
        }
    }
}
