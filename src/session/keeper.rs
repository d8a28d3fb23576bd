//! Reads and writes a player's files on a thread of its own, so that a slow disk never holds up a key.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::game::SeatId;
use crate::store::folder::Folder;
use crate::table::Table;
use crate::terminal::event_loop::Event;
use crate::ui::Opening;
use crate::ui::settings::Settings;

pub enum Chore {
    Save(Box<Table>),
    Settings(Settings),
    /// Play the game out, record it for this seat, and then, if it was the saved one, remove the save.
    Finish {
        lobby: Box<Table>,
        seat: SeatId,
        saved: bool,
    },
    /// Any other write that must keep its place among these.
    Other(Box<dyn FnOnce() -> Result<()> + Send>),
    ShowHistory,
    /// By its file name.
    ShowReplay(String),
}

/// What a fault is a fault of. Only a later success with the same thing ends it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Matter {
    Game,
    Settings,
}

struct Clerk {
    folder: Folder,
    events: Sender<Event>,
    /// The settings as the interface had them when they were last stored.
    settings: Settings,
    faults: BTreeMap<Matter, String>,
}

impl Clerk {
    fn show(&self, opening: Result<Opening>) {
        let opening = opening.unwrap_or_else(|fault| Opening::Notice {
            title: "That cannot be shown".into(),
            text: format!("{fault:#}."),
        });
        let _ = self.events.send(Event::Open(Box::new(opening)));
    }

    fn finish(&self, mut lobby: Table, seat: SeatId, saved: bool) -> Result<()> {
        lobby.play_out();
        let replay = lobby.replay(seat);
        let path = self.folder.store_replay(&replay)?;
        if saved {
            self.folder.remove_save()?;
        }
        let mended = self.folder.archive(&replay, &path)?;
        mended
            .into_iter()
            .for_each(|text| self.show(Ok(Opening::Notice { title: "The archive was damaged".into(), text })));
        Ok(())
    }

    fn run(&mut self, chore: Chore) {
        let (matter, result) = match chore {
            Chore::Save(lobby) => (Matter::Game, self.folder.store_save(&lobby)),
            Chore::Finish { lobby, seat, saved } => (Matter::Game, self.finish(*lobby, seat, saved)),
            Chore::Settings(settings) => (
                Matter::Settings,
                self.folder.store_settings(&self.settings, &settings).map(|()| self.settings = settings),
            ),
            Chore::Other(write) => (Matter::Game, write()),
            Chore::ShowHistory => return self.show(self.folder.history().map(Opening::History)),
            Chore::ShowReplay(name) => {
                return self.show(self.folder.replay(&name).map(|replay| Opening::Replay(Box::new(replay))));
            }
        };
        let subject = if matter == Matter::Game { "Not saved" } else { "Settings not saved" };
        let fault = result.err().map(|error| format!("{subject}: {}; {error}", error.root_cause()));
        if self.faults.get(&matter) != fault.as_ref() {
            self.faults.remove(&matter);
            self.faults.extend(fault.map(|fault| (matter, fault)));
            let _ = self.events.send(Event::Stored(self.faults.values().next().cloned()));
        }
    }

    /// A save waits until it is due, and gives way to any newer one that comes meanwhile.
    fn work(mut self, inbox: &Receiver<Chore>, pause: Duration) -> Option<String> {
        let (mut waiting, mut due) = (None, Instant::now());
        while let Some(mut chore) = waiting.take().or_else(|| inbox.recv().ok()) {
            while matches!(chore, Chore::Save(_)) && waiting.is_none() {
                match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(newer @ Chore::Save(_)) => chore = newer,
                    Ok(other) => waiting = Some(other),
                    Err(_) => break,
                }
            }
            due = Instant::now() + pause;
            self.run(chore);
        }
        self.faults.into_values().next()
    }
}

pub struct Keeper {
    chores: Option<Sender<Chore>>,
    clerk: Option<JoinHandle<Option<String>>>,
}

impl Keeper {
    /// Saves are at least `pause` apart. What it finds, and each change in whether writing works, goes to `events`.
    pub fn start(folder: Folder, settings: Settings, pause: Duration, events: Sender<Event>) -> Self {
        let (chores, inbox) = mpsc::channel();
        let clerk =
            std::thread::spawn(move || Clerk { folder, events, settings, faults: BTreeMap::new() }.work(&inbox, pause));
        Self { chores: Some(chores), clerk: Some(clerk) }
    }

    pub fn ask(&self, chore: Chore) {
        if let Some(chores) = &self.chores {
            let _ = chores.send(chore);
        }
    }

    /// Waits for everything to be written, and returns a fault if one remains.
    pub fn finish(&mut self) -> Option<String> {
        self.chores = None;
        self.clerk.take()?.join().unwrap_or_else(|_| Some("saving failed unexpectedly".into()))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.finish();
    }
}
