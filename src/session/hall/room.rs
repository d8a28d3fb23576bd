//! A shared game under way. A thread of its own keeps its time, saves it, and records it at the end.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Records, lock};
use crate::game::{Phase, SEATS, SeatId};
use crate::store::files::write_atomically;
use crate::store::{format, log};
use crate::table::{Millis, Table, until_next_second};
use crate::terminal::event_loop::Event;

/// A crash loses at most this much of a game.
const SAVE_PAUSE: Duration = Duration::from_millis(500);
/// How long an empty room waits, frozen, for somebody who can still win it. Then bots play it out.
const VIGIL: Duration = Duration::from_secs(24 * 3600);
/// How long it waits when only guests can, who may still be on their way to their seats.
const GRACE: Duration = Duration::from_secs(10);

/// How long the others wait for somebody who has just dropped out, before a bot plays that phase.
const RETURN_TIME: Duration = Duration::from_secs(3);

struct State {
    lobby: Table,
    watchers: [Option<Sender<Event>>; SEATS],
    /// Up to when the lobby's clock has been advanced.
    counted: Instant,
    empty_since: Option<Instant>,
    /// When to see whether the phase has been waiting only for those who have left.
    roll_call: Option<Instant>,
    unsaved: bool,
    save_failed: bool,
    frozen: bool,
}

pub struct Room {
    state: Mutex<State>,
    changed: Condvar,
    /// Held while the file is written, so that an older state never lands on a newer. None once the game is
    /// recorded, since a file would have it recorded again at the next start.
    file: Mutex<Option<PathBuf>>,
}

impl State {
    /// Time passes only while somebody is there.
    fn catch_up(&mut self) {
        let elapsed = self.counted.elapsed().as_millis() as Millis;
        self.counted += Duration::from_millis(elapsed);
        self.unsaved |= self.empty_since.is_none() && self.lobby.advance(elapsed);
        if self.roll_call.take_if(|due| *due <= Instant::now()).is_some() {
            self.lobby.end_phase_if_ready();
            self.unsaved = true;
        }
    }

    fn announce(&self) {
        self.watchers.iter().flatten().for_each(|watcher| drop(watcher.send(Event::Changed)));
    }

    /// When the clock shows its next second, a roll call is due, or an empty room is given up.
    fn next_event(&self) -> Option<Instant> {
        let Some(since) = self.empty_since else {
            let second =
                self.lobby.time_left().map(|left| self.counted + Duration::from_millis(until_next_second(left)));
            return second.into_iter().chain(self.roll_call).min();
        };
        let living = self.lobby.people().filter(|&(seat, _)| self.lobby.game()[seat].is_playing());
        let patience = living.map(|(_, person)| if person.identity.is_some() { VIGIL } else { GRACE }).max();
        Some(since + patience.unwrap_or_default())
    }
}

impl Room {
    /// Everybody in `lobby` is away until they [`Self::attend`].
    pub(super) fn open(mut lobby: Table, file: PathBuf, records: Arc<Records>) -> Arc<Self> {
        SeatId::all().for_each(|seat| lobby.set_present(seat, false));
        let now = Instant::now();
        let state = State {
            lobby,
            watchers: Default::default(),
            counted: now,
            empty_since: Some(now),
            roll_call: None,
            unsaved: true,
            save_failed: false,
            frozen: false,
        };
        let room = Arc::new(Self { state: Mutex::new(state), changed: Condvar::new(), file: Mutex::new(Some(file)) });
        let tended = Arc::clone(&room);
        std::thread::spawn(move || tended.tend(&records));
        room
    }

    pub fn look<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&lock(&self.state).lobby)
    }

    /// Changes the lobby as it stands at this instant, and tells everybody. None once the server is closing.
    pub fn change<T>(&self, change: impl FnOnce(&mut Table) -> T) -> Option<T> {
        self.change_state(|state| change(&mut state.lobby))
    }

    fn change_state<T>(&self, change: impl FnOnce(&mut State) -> T) -> Option<T> {
        let mut state = Some(lock(&self.state)).filter(|state| !state.frozen)?;
        state.catch_up();
        let result = change(&mut state);
        state.unsaved = true;
        state.announce();
        self.changed.notify_one();
        Some(result)
    }

    /// Gives a seat to its person, who hears of changes through `watcher`, or with none leaves it to its bot.
    pub fn attend(&self, seat: SeatId, watcher: Option<Sender<Event>>) {
        self.change_state(|state| {
            state.lobby.set_present(seat, watcher.is_some());
            state.roll_call = Some(Instant::now() + RETURN_TIME);
            state.watchers[seat] = watcher;
            state.empty_since = state.watchers.iter().all(Option::is_none).then(Instant::now);
        });
    }

    pub(super) fn is_over(&self) -> bool {
        self.look(|lobby| lobby.game().phase() == Phase::Over)
    }

    pub(super) fn empty_since(&self) -> Option<Instant> {
        lock(&self.state).empty_since
    }

    /// Saves the game and lets nothing change it again, so that players leaving one by one do not end its round.
    pub(super) fn freeze(&self) {
        lock(&self.state).frozen = true;
        self.save();
    }

    fn save(&self) {
        let file = lock(&self.file);
        let Some(file) = &*file else { return };
        let result = write_atomically(file, &format::encode(&self.look(Table::clone)));
        let failed = result.inspect_err(|fault| log(format_args!("fault {fault:#}"))).is_err();
        let mut state = lock(&self.state);
        if std::mem::replace(&mut state.save_failed, failed) || failed {
            let warning = failed.then(|| "Not saved: the server cannot write this game.".to_owned());
            state.watchers.iter().flatten().for_each(|watcher| drop(watcher.send(Event::Stored(warning.clone()))));
        }
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>, until: Option<Instant>) -> MutexGuard<'a, State> {
        let time = until.map_or(VIGIL, |until| until.saturating_duration_since(Instant::now()));
        self.changed.wait_timeout(state, time).unwrap_or_else(PoisonError::into_inner).0
    }

    fn tend(&self, records: &Records) {
        let (mut state, mut next_save) = (lock(&self.state), Instant::now());
        while !state.frozen && state.lobby.game().phase() != Phase::Over {
            if state.unsaved && Instant::now() >= next_save {
                (state.unsaved, next_save) = (false, Instant::now() + SAVE_PAUSE);
                drop(state);
                self.save();
                state = lock(&self.state);
            } else if state.next_event().is_some_and(|due| due <= Instant::now()) {
                state.catch_up();
                if state.empty_since.is_some() {
                    state.lobby.play_out();
                }
                state.announce();
            } else {
                let until = state.next_event().into_iter().chain(state.unsaved.then_some(next_save)).min();
                state = self.wait(state, until);
            }
        }
        let finished = (!state.frozen).then(|| state.lobby.clone());
        drop(state);
        if let Some(lobby) = finished {
            // The file stays until everybody's record is made, so that a crash in between loses none.
            self.save();
            match records.record(&lobby) {
                Ok(()) => drop(lock(&self.file).take().map(std::fs::remove_file)),
                Err(fault) => log(format_args!("fault {fault:#}")),
            }
        }
    }
}
