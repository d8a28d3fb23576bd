//! A shared game under way. A thread of its own keeps its time, saves it, and records each result. Its lock is held
//! only to change the table or to take a snapshot: nobody draws, plans or writes a file under it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Listing;
use super::game_state::{Opening, State, Subscriber};
use super::server_files::ServerFiles;
use crate::game::{GameEvent, Rejection, SEATS, SeatId};
use crate::session::background::pause_after_saving;
use crate::session::locking::lock;
use crate::session::log::log;
use crate::session::message::{Mailbox, Message};
use crate::store::format;
use crate::table::Table;
use crate::ui::chat::{ChatLine, ChatText};
use crate::ui::online::RunningGameId;

const SAVE_PAUSE: Duration = Duration::from_millis(500);
/// After a result could not be recorded.
const RETRY_PAUSE: Duration = Duration::from_secs(10);

static NEXT_SUBSCRIPTION: AtomicU64 = AtomicU64::new(0);

pub struct SharedGame {
    pub id: RunningGameId,
    state: Mutex<State>,
    changed: Condvar,
    /// Held while the file is written, so that an older state never lands on a newer. None once it is removed.
    file: Mutex<Option<PathBuf>>,
}

/// One session's link to a shared game. When it is dropped, a bot takes over its seat.
pub struct Subscription {
    game: Arc<SharedGame>,
    id: u64,
}

/// The seats whose people have a key and a place, and no result yet.
fn results_due(table: &Table, recorded: [bool; SEATS]) -> impl Iterator<Item = SeatId> {
    let keyed = table.people().filter(|(_, person)| person.identity.is_some()).map(|(seat, _)| seat);
    keyed.filter(move |&seat| !recorded[seat] && table.place_of(seat).is_some())
}

impl SharedGame {
    pub(super) fn open(
        table: Table,
        file: PathBuf,
        opening: Opening,
        files: &Arc<ServerFiles>,
        listing: Listing,
    ) -> Arc<Self> {
        let game = Arc::new(Self {
            id: listing.id,
            state: Mutex::new(State::new(table, opening, listing)),
            changed: Condvar::new(),
            file: Mutex::new(Some(file)),
        });
        game.after_change(&mut lock(&game.state));
        let own = Arc::clone(&game);
        let files = Arc::clone(files);
        std::thread::spawn(move || own.run(&files));
        game
    }

    /// The table as it is now. Later changes do not touch it.
    pub fn snapshot(&self) -> Arc<Table> {
        Arc::clone(&lock(&self.state).table)
    }

    /// Follows the game from a seat, which its person takes back from the bot.
    pub fn subscribe(self: &Arc<Self>, seat: SeatId, mailbox: Mailbox) -> Subscription {
        let id = NEXT_SUBSCRIPTION.fetch_add(1, Ordering::Relaxed);
        self.change_state(|state| {
            state.subscribers.insert(id, Subscriber { seat, mailbox, unread: Vec::new() });
            state.set_present(seat, true, Instant::now());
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

    pub fn say(&self, seat: SeatId, text: ChatText) {
        let state = lock(&self.state);
        let line = ChatLine { speaker: Some(state.table.occupant(seat).name.clone()), text };
        state.tell(None, || Message::Chat(line.clone()));
    }

    fn change_state(self: &Arc<Self>, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        if !state.frozen {
            state.run_clock(Instant::now());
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
        if let Some(listing) = &mut state.listing {
            listing.update(&state.table);
        }
        state.tell(None, || Message::Changed);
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

    /// Whether it is over, and all has been done that can be.
    pub fn is_closed(&self) -> bool {
        lock(&self.state).listing.is_none()
    }

    /// The seat to which the player with this profile can come back.
    pub(super) fn seat_held_for(&self, identity: &str) -> Option<SeatId> {
        let state = lock(&self.state);
        let own = state.table.people().filter(|(_, person)| person.identity.as_deref() == Some(identity));
        own.map(|(seat, _)| seat).find(|&seat| !state.abandoned && state.table.place_of(seat).is_none())
    }

    /// Does what would be due after so long.
    #[cfg(test)]
    pub fn let_time_pass(self: &Arc<Self>, time: Duration) {
        let later = Instant::now() + time;
        self.change_state(|state| {
            if state.next_tick().is_some_and(|due| due <= later) {
                state.tick(later);
            }
        });
    }

    /// Saves the game and lets nothing change it again, so that players leaving one by one do not end its round.
    pub(super) fn freeze(&self) {
        lock(&self.state).frozen = true;
        self.changed.notify_all();
        self.save();
    }

    /// Returns the table that it saved, or tried to, and how long the next save should wait.
    fn save(&self) -> (Arc<Table>, Duration) {
        let file = lock(&self.file);
        let table = self.snapshot();
        let Some(file) = &*file else { return (table, SAVE_PAUSE) };
        let written = format::write(file, &*table).inspect_err(|fault| log(format_args!("fault {fault:#}"))).ok();
        let mut state = lock(&self.state);
        if state.save_failed || written.is_none() {
            let warning = written.is_none().then(|| "Not saved: the server cannot write this game.".to_owned());
            state.tell(None, || Message::StorageFault(warning.clone()));
        }
        state.save_failed = written.is_none();
        (table, pause_after_saving(written.unwrap_or(0), SAVE_PAUSE))
    }

    fn wait_for_change<'a>(&self, state: MutexGuard<'a, State>, until: Option<Instant>) -> MutexGuard<'a, State> {
        let Some(until) = until else { return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner) };
        let time = until.saturating_duration_since(Instant::now());
        let (state, _) = self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner);
        state
    }

    /// The game's own thread. A result is recorded only after the table that holds it has been saved, so a game that is
    /// resumed after a crash never ends otherwise than its record says.
    fn run(self: &Arc<Self>, files: &ServerFiles) {
        let mut next_save = Instant::now();
        let mut next_recording = next_save;
        let mut recorded = [false; SEATS];
        loop {
            let mut state = lock(&self.state);
            let now = Instant::now();
            let recording_due = results_due(&state.table, recorded).next().map(|_| next_recording);
            let write_due = recording_due.into_iter().chain(state.unsaved.then_some(next_save)).min();
            if state.frozen {
                return;
            } else if write_due.is_some_and(|due| due <= now) {
                state.unsaved = false;
                drop(state);
                let (table, pause) = self.save();
                next_save = now + pause;
                if now >= next_recording && !self.record_results(&table, &mut recorded, files) {
                    next_recording = now + RETRY_PAUSE;
                }
            } else if state.is_over() && recording_due.is_none() {
                break;
            } else if state.next_tick().is_some_and(|due| due <= now) {
                state.tick(now);
                self.after_change(&mut state);
            } else {
                let until = state.next_tick().into_iter().chain(write_due).min();
                drop(self.wait_for_change(state, until));
            }
        }
        self.file_replays(files);
        lock(&self.state).listing = None;
    }

    /// Says whether all that were due are recorded.
    fn record_results(&self, table: &Table, recorded: &mut [bool; SEATS], files: &ServerFiles) -> bool {
        for seat in results_due(table, *recorded) {
            recorded[seat] = self.report(seat, "your result", files.record_result(table, seat));
            lock(&self.state).tell(Some(seat), || Message::ResultRecorded);
        }
        results_due(table, *recorded).next().is_none()
    }

    /// The game's file stays until every player has their replay, so that the next start can try again.
    fn file_replays(&self, files: &ServerFiles) {
        let (table, _) = self.save();
        let filed: Vec<bool> =
            table.people().map(|(seat, _)| self.report(seat, "your replay", files.file_replay(&table, seat))).collect();
        if let Some(file) = lock(&self.file).take().filter(|_| !filed.contains(&false)) {
            let _ = std::fs::remove_file(file);
        }
    }

    /// Tells the log and the player of a write that failed, and says whether it succeeded.
    fn report(&self, seat: SeatId, what: &str, result: anyhow::Result<()>) -> bool {
        let Err(fault) = result else { return true };
        log(format_args!("fault {fault:#}"));
        let warning = format!("Not saved: the server cannot write {what} yet. It will try again.");
        lock(&self.state).tell(Some(seat), || Message::StorageFault(Some(warning.clone())));
        false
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
            if let Some(subscriber) = state.subscribers.remove(&self.id) {
                state.set_present(subscriber.seat, false, Instant::now());
            }
        });
    }
}
