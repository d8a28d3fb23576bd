//! A shared game under way. A thread of its own keeps its time, saves it, and records it at the end. Its lock is held
//! only to change the table or to take a snapshot: nobody draws, plans or writes a file under it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::server_files::ServerFiles;
use crate::game::{GameEvent, Phase, Rejection, SeatId};
use crate::session::bots::BotScheduler;
use crate::session::locking::lock;
use crate::session::log::log;
use crate::session::message::{Mailbox, Message, SharedGameId};
use crate::store::files::write_atomically;
use crate::store::format;
use crate::table::{Millis, Table, until_next_second};

/// A crash loses at most this much of a game.
const SAVE_PAUSE: Duration = Duration::from_millis(500);
/// How long an empty game waits, with its clock stopped, for a living player who has a key. Then bots play it out.
const WAIT_FOR_KEYED_PLAYERS: Duration = Duration::from_secs(24 * 3600);
/// How long it waits if only guests are alive. They cannot come back, but may still be on their way to their seats.
const WAIT_FOR_GUESTS: Duration = Duration::from_secs(10);
/// How long the others wait for somebody who has just dropped out, before a bot plays that phase.
const WAIT_FOR_DROPOUT: Duration = Duration::from_secs(3);

/// Numbers both games and subscriptions.
static NEXT_ID: AtomicU64 = AtomicU64::new(0);

struct Subscriber {
    /// None for an onlooker.
    seat: Option<SeatId>,
    mailbox: Mailbox,
    unread: Vec<GameEvent>,
}

struct State {
    /// Copied on a change if a snapshot of it is still in use.
    table: Arc<Table>,
    bots: BotScheduler,
    subscribers: BTreeMap<u64, Subscriber>,
    /// The instant up to which the table's clock has been advanced.
    clock_read_at: Instant,
    /// Since when no seat has had its person.
    empty_since: Option<Instant>,
    /// When to stop waiting for those who have dropped out.
    dropouts_due_at: Option<Instant>,
    /// Nobody is expected back, so the bots are playing it to its end.
    abandoned: bool,
    unsaved: bool,
    save_failed: bool,
    /// The server is closing, so nothing changes any more.
    frozen: bool,
}

pub struct SharedGame {
    pub id: SharedGameId,
    state: Mutex<State>,
    changed: Condvar,
    /// Held while the file is written, so that an older state never lands on a newer. None once the game is
    /// recorded, since a file would have it recorded again at the next start.
    file: Mutex<Option<PathBuf>>,
}

/// One session's link to a shared game. When it is dropped, a bot takes over its seat.
pub struct Subscription {
    game: Arc<SharedGame>,
    id: u64,
}

impl State {
    fn table_mut(&mut self) -> &mut Table {
        Arc::make_mut(&mut self.table)
    }

    fn is_over(&self) -> bool {
        self.table.game().phase() == Phase::Over
    }

    /// Queues events for those who may see them.
    fn publish(&mut self, events: &[GameEvent]) {
        for subscriber in self.subscribers.values_mut() {
            subscriber.unread.extend(events.iter().filter(|event| event.is_visible_to(subscriber.seat)));
        }
        self.unsaved = true;
    }

    /// Brings the clock up to this instant. Time passes only while somebody is there.
    fn run_clock(&mut self) {
        let elapsed = self.clock_read_at.elapsed().as_millis() as Millis;
        self.clock_read_at += Duration::from_millis(elapsed);
        if self.empty_since.is_none()
            && let Some(events) = self.table_mut().advance(elapsed)
        {
            self.publish(&events);
        }
        if self.dropouts_due_at.take_if(|due| *due <= Instant::now()).is_some() {
            let events = self.table_mut().end_phase_if_ready();
            self.publish(&events);
        }
    }

    /// When the game's own thread next has something to do, other than saving.
    fn next_tick(&self) -> Option<Instant> {
        if self.abandoned {
            return (!self.table.waits_for_bots()).then_some(self.clock_read_at);
        }
        if let Some(since) = self.empty_since {
            return Some(since + self.time_to_wait_while_empty());
        }
        let to_next_second = self.table.time_left().map(|left| Duration::from_millis(until_next_second(left)));
        let next_second = to_next_second.filter(|_| !self.table.waits_for_bots()).map(|time| self.clock_read_at + time);
        next_second.into_iter().chain(self.dropouts_due_at).min()
    }

    fn time_to_wait_while_empty(&self) -> Duration {
        let living = self.table.people().filter(|&(seat, _)| self.table.game()[seat].is_playing());
        let times =
            living.map(|(_, person)| if person.identity.is_some() { WAIT_FOR_KEYED_PLAYERS } else { WAIT_FOR_GUESTS });
        times.max().unwrap_or_default()
    }

    /// Does what [`Self::next_tick`] said was due.
    fn tick(&mut self) {
        self.run_clock();
        self.abandoned |= self.empty_since.is_some();
        if self.abandoned {
            let events = self.table_mut().end_phase();
            self.publish(&events);
        }
    }

    /// Notes that a seat's person has come or gone.
    fn set_present(&mut self, seat: SeatId, present: bool) {
        self.table_mut().set_present(seat, present);
        self.dropouts_due_at = Some(Instant::now() + WAIT_FOR_DROPOUT);
        let is_empty = self.subscribers.values().all(|subscriber| subscriber.seat.is_none());
        self.empty_since = is_empty.then(Instant::now);
        self.unsaved = true;
    }
}

impl SharedGame {
    /// Everybody at `table` is away until they [`Self::subscribe`].
    pub(super) fn open(mut table: Table, file: PathBuf, files: Arc<ServerFiles>) -> Arc<Self> {
        for seat in SeatId::all() {
            table.set_present(seat, false);
        }
        let now = Instant::now();
        let state = State {
            table: Arc::new(table),
            bots: BotScheduler::default(),
            subscribers: BTreeMap::new(),
            clock_read_at: now,
            empty_since: Some(now),
            dropouts_due_at: None,
            abandoned: false,
            unsaved: true,
            save_failed: false,
            frozen: false,
        };
        let game = Arc::new(Self {
            id: SharedGameId(NEXT_ID.fetch_add(1, Ordering::Relaxed)),
            state: Mutex::new(state),
            changed: Condvar::new(),
            file: Mutex::new(Some(file)),
        });
        game.after_change(&mut lock(&game.state));
        let own = Arc::clone(&game);
        std::thread::spawn(move || own.run(&files));
        game
    }

    /// The table as it is now. Later changes do not touch it.
    pub fn snapshot(&self) -> Arc<Table> {
        Arc::clone(&lock(&self.state).table)
    }

    /// Follows the game from a seat, which its person takes back from the bot, or without one as an onlooker.
    pub fn subscribe(self: &Arc<Self>, seat: Option<SeatId>, mailbox: Mailbox) -> Subscription {
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        self.change_state(|state| {
            state.subscribers.insert(id, Subscriber { seat, mailbox, unread: Vec::new() });
            if let Some(seat) = seat {
                state.set_present(seat, true);
            }
        });
        Subscription { game: Arc::clone(self), id }
    }

    /// Changes the table as it stands at this instant, and tells everybody. It does nothing once the server is closing.
    pub fn change(
        self: &Arc<Self>,
        change: impl FnOnce(&mut Table) -> Result<Vec<GameEvent>, Rejection>,
    ) -> Result<(), Rejection> {
        let mut result = Ok(());
        self.change_state(|state| match change(state.table_mut()) {
            Ok(events) => state.publish(&events),
            Err(rejection) => result = Err(rejection),
        });
        result
    }

    fn change_state(self: &Arc<Self>, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        if !state.frozen {
            state.run_clock();
            change(&mut state);
            self.after_change(&mut state);
        }
    }

    /// Keeps the bots going, and wakes everybody who follows the game.
    fn after_change(self: &Arc<Self>, state: &mut State) {
        let game = Arc::downgrade(self);
        let when_bots_are_done = move || {
            if let Some(game) = game.upgrade() {
                game.change_state(|_| {});
            }
        };
        let was_waiting = state.table.waits_for_bots();
        let events = state.bots.poll(Arc::make_mut(&mut state.table), when_bots_are_done);
        if was_waiting {
            state.publish(&events);
        }
        for subscriber in state.subscribers.values() {
            subscriber.mailbox.send(Message::Changed);
        }
        self.changed.notify_all();
    }

    /// Blocks until the table waits for no bots, and says whether it got there. It does not once the game is frozen.
    pub fn wait_for_bots(&self) -> bool {
        let mut state = lock(&self.state);
        while state.table.waits_for_bots() && !state.frozen {
            state = self.wait_for_change(state, None);
        }
        !state.table.waits_for_bots()
    }

    pub(super) fn is_over(&self) -> bool {
        lock(&self.state).is_over()
    }

    pub(super) fn is_abandoned(&self) -> bool {
        lock(&self.state).abandoned
    }

    /// Since when the game has been empty, if it is still waiting for somebody to come back.
    pub(super) fn waiting_since(&self) -> Option<Instant> {
        let state = lock(&self.state);
        state.empty_since.filter(|_| !state.abandoned)
    }

    /// The seat to which the player with this key can come back.
    pub(super) fn seat_held_for(&self, identity: &str) -> Option<SeatId> {
        if self.is_abandoned() {
            return None;
        }
        let table = self.snapshot();
        let own = table.people().filter(|(_, person)| person.identity.as_deref() == Some(identity));
        own.map(|(seat, _)| seat).find(|&seat| table.game()[seat].is_playing())
    }

    /// Stops waiting for anybody, and lets the bots play the game out.
    pub fn abandon(self: &Arc<Self>) {
        self.change_state(|state| state.abandoned = true);
    }

    /// Saves the game and lets nothing change it again, so that players leaving one by one do not end its round.
    pub(super) fn freeze(&self) {
        lock(&self.state).frozen = true;
        self.changed.notify_all();
        self.save();
    }

    fn save(&self) {
        let file = lock(&self.file);
        let Some(file) = &*file else { return };
        let result = write_atomically(file, &format::encode(&*self.snapshot()));
        if let Err(fault) = &result {
            log(format_args!("fault {fault:#}"));
        }
        let mut state = lock(&self.state);
        if state.save_failed || result.is_err() {
            let warning = result.is_err().then(|| "Not saved: the server cannot write this game.".to_owned());
            for subscriber in state.subscribers.values() {
                subscriber.mailbox.send(Message::StorageFault(warning.clone()));
            }
        }
        state.save_failed = result.is_err();
    }

    fn wait_for_change<'a>(&self, state: MutexGuard<'a, State>, until: Option<Instant>) -> MutexGuard<'a, State> {
        let Some(until) = until else { return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner) };
        let time = until.saturating_duration_since(Instant::now());
        let (state, _) = self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner);
        state
    }

    /// The game's own thread.
    fn run(self: &Arc<Self>, files: &ServerFiles) {
        let mut next_save = Instant::now();
        loop {
            let mut state = lock(&self.state);
            let now = Instant::now();
            if state.frozen {
                return;
            } else if state.is_over() {
                break;
            } else if state.unsaved && now >= next_save {
                state.unsaved = false;
                next_save = now + SAVE_PAUSE;
                drop(state);
                self.save();
            } else if state.next_tick().is_some_and(|due| due <= now) {
                state.tick();
                self.after_change(&mut state);
            } else {
                let until = state.next_tick().into_iter().chain(state.unsaved.then_some(next_save)).min();
                drop(self.wait_for_change(state, until));
            }
        }
        self.record(files);
    }

    /// The game's file stays until every player's record is made, so that a crash in between loses none.
    fn record(&self, files: &ServerFiles) {
        self.save();
        if let Err(fault) = files.record(&self.snapshot()) {
            return log(format_args!("fault {fault:#}"));
        }
        if let Some(file) = lock(&self.file).take() {
            let _ = std::fs::remove_file(file);
        }
    }
}

impl Subscription {
    pub fn game(&self) -> &Arc<SharedGame> {
        &self.game
    }

    /// A snapshot of the table, and the events between the last one and this.
    pub fn read(&self) -> (Arc<Table>, Vec<GameEvent>) {
        let mut state = lock(&self.game.state);
        let unread = state.subscribers.get_mut(&self.id).map(|subscriber| std::mem::take(&mut subscriber.unread));
        (Arc::clone(&state.table), unread.unwrap_or_default())
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.game.change_state(|state| {
            if let Some(Subscriber { seat: Some(seat), .. }) = state.subscribers.remove(&self.id) {
                state.set_present(seat, false);
            }
        });
    }
}
