//! A shared game under way. A thread of its own keeps its time, saves it, and records each result. Its lock is held
//! only to change the table or to take a snapshot: nobody draws, plans or writes a file under it.

mod game_thread;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::Listing;
use super::game_state::{GameState, Origin, Subscriber};
use super::server_files::ServerFiles;
use crate::game::{GameEvent, Rejection, SeatId};
use crate::session::locking::lock;
use crate::session::log::log_fault;
use crate::session::message::{Mailbox, Message};
use crate::store::format;
use crate::table::Table;
use crate::ui::chat::{ChatLine, ChatText};
use crate::ui::online::RunningGameId;
use game_thread::GameThread;

static NEXT_SUBSCRIPTION: AtomicU64 = AtomicU64::new(0);

pub struct SharedGame {
    pub id: RunningGameId,
    state: Mutex<GameState>,
    changed: Condvar,
    /// Held while the file is written, so that an older state never lands on a newer. None once it is removed, or must stay as it is.
    file: Mutex<Option<PathBuf>>,
}

/// One session's link to a shared game. When it is dropped, a bot takes over its seat.
pub struct Subscription {
    game: Arc<SharedGame>,
    id: u64,
}

/// One attempt to write the game's file.
struct SaveAttempt {
    table: Arc<Table>,
    /// None if it failed.
    bytes_written: Option<usize>,
}

impl SharedGame {
    pub(super) fn open(
        table: Table,
        file: PathBuf,
        origin: Origin,
        files: &Arc<ServerFiles>,
        listing: Listing,
    ) -> Arc<Self> {
        let game = Arc::new(Self {
            id: listing.id,
            state: Mutex::new(GameState::new(table, origin, listing)),
            changed: Condvar::new(),
            file: Mutex::new(Some(file)),
        });
        game.after_change(&mut lock(&game.state));
        GameThread::start(Arc::clone(&game), Arc::clone(files));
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
        state.tell_all(|| Message::Chat(line.clone()));
    }

    fn change_state(self: &Arc<Self>, change: impl FnOnce(&mut GameState)) {
        let mut state = lock(&self.state);
        if !state.frozen {
            state.run_clock(Instant::now());
            change(&mut state);
            self.after_change(&mut state);
        }
    }

    /// Keeps the bots going, and wakes everybody who follows the game.
    fn after_change(self: &Arc<Self>, state: &mut GameState) {
        let game = Arc::downgrade(self);
        let when_bots_are_done = move || {
            if let Some(game) = game.upgrade() {
                game.break_off_on_panic(|| game.change_state(|_| {}));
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
        state.tell_all(|| Message::Changed);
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
    pub(super) fn seat_held_for(&self, profile: &str) -> Option<SeatId> {
        let state = lock(&self.state);
        let own = state.table.people().filter(|(_, person)| person.identity.as_deref() == Some(profile));
        own.map(|(seat, _)| seat).find(|&seat| !state.abandoned && state.table.place_of(seat).is_none())
    }

    /// Does what would be due after so long.
    #[cfg(test)]
    pub fn let_time_pass(self: &Arc<Self>, time: std::time::Duration) {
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

    /// For work on a thread that is no player's. After a panic there, everybody would wait for ever, so they are sent
    /// away. The table may be half changed and is not saved again: the server's next start resumes its last save.
    pub(in crate::session) fn break_off_on_panic(&self, work: impl FnOnce()) {
        if catch_unwind(AssertUnwindSafe(work)).is_ok() {
            return;
        }
        lock(&self.file).take();
        let mut state = lock(&self.state);
        state.frozen = true;
        state.abandoned = true;
        state.listing = None;
        state.tell_all(|| Message::Dismiss("Something went wrong in this game. It goes on when the server restarts."));
        self.changed.notify_all();
    }

    /// Everybody is told when saving fails, and when it works again.
    fn save(&self) -> SaveAttempt {
        let file = lock(&self.file);
        let table = self.snapshot();
        let Some(path) = &*file else { return SaveAttempt { table, bytes_written: Some(0) } };
        let written = format::write(path, &*table);
        let has_failed = written.is_err();
        let mut state = lock(&self.state);
        let had_failed = std::mem::replace(&mut state.save_failed, has_failed);
        state.unsaved |= has_failed;
        if had_failed || has_failed {
            let warning = has_failed.then(|| "Not saved: the server cannot write this game.".to_owned());
            state.tell_all(|| Message::SharedGameFault(warning.clone()));
        }
        drop(state);
        if let Err(fault) = &written
            && !had_failed
        {
            log_fault(fault);
        }
        SaveAttempt { table, bytes_written: written.ok() }
    }

    fn remove_file(&self) {
        if let Some(path) = lock(&self.file).take() {
            let _ = std::fs::remove_file(path);
        }
    }

    fn wait_for_change<'a>(
        &self,
        state: MutexGuard<'a, GameState>,
        until: Option<Instant>,
    ) -> MutexGuard<'a, GameState> {
        let Some(until) = until else { return self.changed.wait(state).unwrap_or_else(PoisonError::into_inner) };
        let time = until.saturating_duration_since(Instant::now());
        let (state, _) = self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner);
        state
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
