//! Reads and writes a player's files on a thread of its own, so that a slow disk never holds up a key.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::bots::play_out_on_the_pool;
use super::message::{Mailbox, Message};
use crate::game::SeatId;
use crate::lab::coach::PlayedGame;
use crate::store::folder::Folder;
use crate::table::Table;
use crate::ui::ScreenToOpen;
use crate::ui::settings::Settings;

pub enum StorageTask {
    Save(Arc<Table>),
    Settings(Settings),
    /// Play the game out, record it for this seat, and then, if it was the saved one, remove the save.
    Finish {
        table: Arc<Table>,
        seat: SeatId,
        owns_save: bool,
    },
    /// Any other write that must keep its place among these.
    Other(Box<dyn FnOnce() -> Result<()> + Send>),
    ShowHistory,
    /// By its file name.
    ShowReplay(String),
    ShowReview(String),
    /// The end of a practice game, which leaves nothing behind.
    RemoveSave,
}

/// What could not be written. A fault lasts until the same kind of thing is written again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FaultKind {
    Game,
    Settings,
}

struct StorageThread {
    folder: Folder,
    mailbox: Mailbox,
    /// The settings as the interface had them when they were last stored.
    settings: Settings,
    faults: BTreeMap<FaultKind, String>,
}

impl StorageThread {
    fn show(&self, screen: Result<ScreenToOpen>) {
        let screen = screen.unwrap_or_else(|fault| ScreenToOpen::Notice {
            title: "That cannot be shown".into(),
            text: format!("{fault:#}."),
        });
        self.mailbox.send(Message::Open(Box::new(screen)));
    }

    fn finish(&self, mut table: Table, seat: SeatId, owns_save: bool) -> Result<()> {
        play_out_on_the_pool(&mut table);
        let replay = table.replay(seat);
        let path = self.folder.store_replay(&replay)?;
        if owns_save {
            self.folder.remove_save()?;
        }
        let repair = self.folder.archive(&replay, &path)?;
        if let Some(text) = repair {
            self.show(Ok(ScreenToOpen::Notice { title: "The archive was damaged".into(), text }));
        }
        Ok(())
    }

    fn store_settings(&mut self, settings: Settings) -> Result<()> {
        self.folder.store_settings(&self.settings, &settings)?;
        self.settings = settings;
        Ok(())
    }

    fn run(&mut self, task: StorageTask) {
        let (kind, result) = match task {
            StorageTask::Save(table) => (FaultKind::Game, self.folder.store_save(&table)),
            StorageTask::Finish { table, seat, owns_save } => {
                (FaultKind::Game, self.finish(Arc::unwrap_or_clone(table), seat, owns_save))
            }
            StorageTask::Settings(settings) => (FaultKind::Settings, self.store_settings(settings)),
            StorageTask::Other(write) => (FaultKind::Game, write()),
            StorageTask::RemoveSave => (FaultKind::Game, self.folder.remove_save()),
            StorageTask::ShowReview(name) => {
                let game = self.folder.replay(&name).map(|replay| PlayedGame::of_replay(&replay, replay.seat));
                return self.show(game.map(|game| ScreenToOpen::Review(Box::new(game))));
            }
            StorageTask::ShowHistory => return self.show(self.folder.history().map(ScreenToOpen::History)),
            StorageTask::ShowReplay(name) => {
                return self.show(self.folder.replay(&name).map(|replay| ScreenToOpen::Replay(Box::new(replay))));
            }
        };
        let subject = if kind == FaultKind::Game { "Not saved" } else { "Settings not saved" };
        let fault = result.err().map(|error| format!("{subject}: {}; {error}", error.root_cause()));
        if self.faults.get(&kind) != fault.as_ref() {
            self.faults.remove(&kind);
            self.faults.extend(fault.map(|fault| (kind, fault)));
            self.mailbox.send(Message::StorageFault(self.faults.values().next().cloned()));
        }
    }

    /// Runs tasks until no more can come, and returns a fault if one remains. A save is put off until `pause` after
    /// the last task, and is replaced by any newer one that comes meanwhile.
    fn serve(mut self, queue: &Receiver<StorageTask>, pause: Duration) -> Option<String> {
        let mut waiting = None;
        let mut due = Instant::now();
        while let Some(mut task) = waiting.take().or_else(|| queue.recv().ok()) {
            while matches!(task, StorageTask::Save(_)) && waiting.is_none() {
                match queue.recv_timeout(due.saturating_duration_since(Instant::now())) {
                    Ok(newer @ StorageTask::Save(_)) => task = newer,
                    Ok(other) => waiting = Some(other),
                    Err(_) => break,
                }
            }
            due = Instant::now() + pause;
            self.run(task);
        }
        self.faults.into_values().next()
    }
}

/// The handle on the thread. Tasks are done in the order in which they are sent.
pub struct Storage {
    tasks: Option<Sender<StorageTask>>,
    thread: Option<JoinHandle<Option<String>>>,
}

impl Storage {
    /// Saves are at least `pause` apart. What it finds, and each change in whether writing works, goes to `mailbox`.
    pub fn start(folder: Folder, settings: Settings, pause: Duration, mailbox: Mailbox) -> Self {
        let (tasks, queue) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            StorageThread { folder, mailbox, settings, faults: BTreeMap::new() }.serve(&queue, pause)
        });
        Self { tasks: Some(tasks), thread: Some(thread) }
    }

    pub fn send(&self, task: StorageTask) {
        if let Some(tasks) = &self.tasks {
            let _ = tasks.send(task);
        }
    }

    /// Waits for everything to be written, and returns a fault if one remains.
    pub fn finish(&mut self) -> Option<String> {
        self.tasks = None;
        self.thread.take()?.join().unwrap_or_else(|_| Some("saving failed unexpectedly".into()))
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        self.finish();
    }
}
