//! Writes a player's files on a thread of its own, so that a slow disk never holds up a key.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::folder::Folder;
use crate::game::SeatId;
use crate::lobby::Lobby;
use crate::ui::settings::Settings;

pub enum Chore {
    Save(Box<Lobby>),
    Settings(Settings),
    /// Play the game out, record it for this seat, and then, if it was the saved one, remove the save.
    Finish {
        lobby: Box<Lobby>,
        seat: SeatId,
        saved: bool,
    },
}

impl Chore {
    fn is_outdated_by(&self, later: &Self) -> bool {
        matches!((self, later), (Self::Save(_), Self::Save(_)) | (Self::Settings(_), Self::Settings(_)))
    }

    fn run(self, folder: &Folder) -> Result<()> {
        match self {
            Self::Save(lobby) => folder.store_save(&lobby),
            Self::Settings(settings) => folder.store_settings(&settings),
            Self::Finish { mut lobby, seat, saved } => {
                lobby.play_out();
                folder.store_replay(&lobby.replay(seat))?;
                if saved { folder.remove_save() } else { Ok(()) }
            }
        }
    }
}

pub struct Keeper {
    chores: Option<Sender<Chore>>,
    worker: Option<JoinHandle<Option<String>>>,
}

impl Keeper {
    /// `report` hears of each change in whether writing works. Writes are at least `pause` apart, and those that pile
    /// up meanwhile are merged.
    pub fn start(folder: Folder, pause: Duration, report: impl Fn(Option<String>) + Send + 'static) -> Self {
        let (chores, inbox) = mpsc::channel();
        let worker = std::thread::spawn(move || work(&folder, &inbox, pause, report));
        Self { chores: Some(chores), worker: Some(worker) }
    }

    pub fn ask(&self, chore: Chore) {
        if let Some(chores) = &self.chores {
            let _ = chores.send(chore);
        }
    }

    /// Waits for everything to be written, and returns the fault if the last of it was not.
    pub fn finish(&mut self) -> Option<String> {
        self.chores = None;
        self.worker.take()?.join().unwrap_or_else(|_| Some("saving failed unexpectedly".into()))
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.finish();
    }
}

fn work(folder: &Folder, inbox: &Receiver<Chore>, pause: Duration, report: impl Fn(Option<String>)) -> Option<String> {
    let (mut fault, mut due) = (None, Instant::now());
    while let Ok(first) = inbox.recv() {
        let mut batch = vec![first];
        loop {
            match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                Ok(chore) => {
                    batch.pop_if(|last| last.is_outdated_by(&chore));
                    batch.push(chore);
                }
                Err(RecvTimeoutError::Timeout | RecvTimeoutError::Disconnected) => break,
            }
        }
        due = Instant::now() + pause;
        let latest = batch.into_iter().filter_map(|chore| chore.run(folder).err()).last();
        let latest = latest.map(|error| format!("Not saved: {}; {error}", error.root_cause()));
        if latest != fault {
            report(latest.clone());
            fault = latest;
        }
    }
    fault
}
