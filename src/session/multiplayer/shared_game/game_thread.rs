//! The thread that keeps a shared game's time, saves it, and records each result.
//!
//! A result is recorded only after the table that holds it has been saved, so a game that is resumed after a crash
//! never ends otherwise than its record says.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::{SaveAttempt, SharedGame};
use crate::game::{SEATS, SeatId};
use crate::session::locking::lock;
use crate::session::log::log_fault;
use crate::session::message::Message;
use crate::session::multiplayer::ServerFiles;
use crate::session::multiplayer::game_state::has_key;
use crate::session::save_pause::pause_after_saving;
use crate::table::Table;

const SAVE_PAUSE: Duration = Duration::from_millis(500);
/// After the game could not be saved.
const FAILED_SAVE_PAUSE: Duration = Duration::from_secs(2);
/// After a result could not be recorded.
const RETRY_PAUSE: Duration = Duration::from_secs(10);

pub(super) struct GameThread {
    game: Arc<SharedGame>,
    files: Arc<ServerFiles>,
    is_recorded: [bool; SEATS],
    /// Who has been told that their result could not be recorded.
    is_warned: [bool; SEATS],
    next_save: Instant,
    next_recording: Instant,
}

impl GameThread {
    pub fn start(game: Arc<SharedGame>, files: Arc<ServerFiles>) {
        let now = Instant::now();
        let nobody = [false; SEATS];
        let guarded = Arc::clone(&game);
        let thread = Self { game, files, is_recorded: nobody, is_warned: nobody, next_save: now, next_recording: now };
        std::thread::spawn(move || guarded.break_off_on_panic(|| thread.run()));
    }

    fn run(mut self) {
        let game = Arc::clone(&self.game);
        loop {
            let mut state = lock(&game.state);
            let now = Instant::now();
            let has_results_due = !self.results_due(&state.table).is_empty();
            let recording_due = has_results_due.then_some(self.next_recording);
            let save_due = state.unsaved.then_some(self.next_save);
            let write_due = earliest(recording_due, save_due);
            if state.frozen {
                return;
            } else if write_due.is_some_and(|due| due <= now) {
                state.unsaved = false;
                drop(state);
                self.save_and_record(now);
            } else if state.is_over() && !has_results_due {
                break;
            } else if state.next_tick().is_some_and(|due| due <= now) {
                state.tick(now);
                game.after_change(&mut state);
            } else {
                let until = earliest(state.next_tick(), write_due);
                drop(game.wait_for_change(state, until));
            }
        }
        self.file_replays();
        lock(&game.state).listing = None;
    }

    /// The seats whose people have a key and a place, and no result yet.
    fn results_due(&self, table: &Table) -> Vec<SeatId> {
        let keyed = table.people().filter(|(_, person)| has_key(person)).map(|(seat, _)| seat);
        keyed.filter(|&seat| !self.is_recorded[seat] && table.place_of(seat).is_some()).collect()
    }

    fn save_and_record(&mut self, now: Instant) {
        let SaveAttempt { table, bytes_written } = self.game.save();
        let Some(bytes_written) = bytes_written else {
            self.next_save = now + FAILED_SAVE_PAUSE;
            self.next_recording = self.next_recording.max(self.next_save);
            return;
        };
        self.next_save = now + pause_after_saving(bytes_written, SAVE_PAUSE);
        if now < self.next_recording {
            return;
        }
        for seat in self.results_due(&table) {
            let recorded = self.files.record_result(&table, seat);
            self.report(seat, "your result", &recorded);
            let was_warned = std::mem::replace(&mut self.is_warned[seat], recorded.is_err());
            if was_warned && recorded.is_ok() {
                lock(&self.game.state).tell_seat(seat, || Message::SharedGameFault(None));
            }
            match recorded {
                Ok(()) => self.is_recorded[seat] = true,
                Err(_) => self.next_recording = now + RETRY_PAUSE,
            }
            lock(&self.game.state).tell_seat(seat, || Message::ResultRecorded);
        }
    }

    /// The game's file stays until every player has their replay, so that the next start can try again.
    fn file_replays(&self) {
        let table = self.game.save().table;
        let mut are_all_filed = true;
        for (seat, _) in table.people() {
            let filed = self.files.file_replay(&table, seat);
            self.report(seat, "your replay", &filed);
            are_all_filed &= filed.is_ok();
        }
        if are_all_filed {
            self.game.remove_file();
        }
    }

    /// Tells the log and the player if a write has failed.
    fn report(&self, seat: SeatId, what: &str, written: &Result<()>) {
        let Err(fault) = written else { return };
        log_fault(fault);
        let warning = format!("Not saved: the server cannot write {what} yet. It will try again.");
        lock(&self.game.state).tell_seat(seat, || Message::SharedGameFault(Some(warning.clone())));
    }
}

fn earliest(first: Option<Instant>, second: Option<Instant>) -> Option<Instant> {
    first.into_iter().chain(second).min()
}
