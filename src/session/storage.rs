//! Reads and writes a player's files on a thread of its own, so that a slow disk never holds up a key.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::background::{self, Priority};
use super::bots::play_out_on_the_pool;
use super::message::{Mailbox, Message};
use super::save_pause::pause_after_saving;
use crate::game::SeatId;
use crate::lab::coach::PlayedGame;
use crate::lab::progress::Achievement;
use crate::store::folder::Folder;
use crate::store::progress::ProgressFile;
use crate::table::Table;
use crate::ui::ScreenToOpen;
use crate::ui::settings::Settings;

/// Where one player's things are kept.
#[derive(Clone)]
pub struct Profile {
    pub folder: Folder,
    pub progress: Arc<ProgressFile>,
    /// Which of that file's profiles is theirs.
    pub id: String,
}

pub enum StorageTask {
    Save(Arc<Table>),
    Settings(Settings),
    Record(Achievement),
    /// Play the game out, file it for this seat, and then, if it was the saved one, remove the save.
    FileReplay {
        table: Arc<Table>,
        seat: SeatId,
        owns_save: bool,
    },
    ShowHistory,
    /// By the replay's file name.
    ShowReplay(String),
    /// By the replay's file name.
    ShowReview(String),
    /// For a game that leaves no replay: a practice game, or one that was resigned.
    RemoveSave,
}

/// What could not be written. A fault lasts until the same kind of thing is written again.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FaultKind {
    Game,
    Progress,
    Settings,
}

impl FaultKind {
    /// The cause comes before the file's name, so that a narrow screen still shows it.
    fn describe(self, error: &anyhow::Error) -> String {
        if error.chain().count() > 1 {
            format!("{}: {}; {error}", self.heading(), error.root_cause())
        } else {
            format!("{}: {error}", self.heading())
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::Game => "Not saved",
            Self::Progress => "Progress not saved",
            Self::Settings => "Settings not saved",
        }
    }
}

struct StorageThread {
    profile: Profile,
    mailbox: Mailbox,
    /// The settings as the interface had them when they were last stored.
    settings: Settings,
    /// What could not be recorded yet, the oldest first.
    unrecorded: VecDeque<Achievement>,
    /// Of the last one written, in bytes.
    save_size: usize,
    faults: BTreeMap<FaultKind, String>,
}

impl StorageThread {
    fn new(profile: Profile, settings: Settings, mailbox: Mailbox) -> Self {
        Self { profile, mailbox, settings, unrecorded: VecDeque::new(), save_size: 0, faults: BTreeMap::new() }
    }

    fn show(&self, screen: Result<ScreenToOpen>) {
        let screen = screen.unwrap_or_else(|fault| ScreenToOpen::unshowable(&fault));
        self.mailbox.send(Message::Open(Box::new(screen)));
    }

    fn record_all(&mut self) -> Result<()> {
        while let Some(achievement) = self.unrecorded.front() {
            // A server counts its profiles by their folders.
            let _ = self.profile.folder.create();
            self.profile.progress.add(&self.profile.id, achievement)?;
            self.unrecorded.pop_front();
        }
        Ok(())
    }

    /// The save stays while a result is not recorded, so that the next start still has the game.
    fn remove_save(&self) -> Result<()> {
        if self.unrecorded.is_empty() { self.profile.folder.remove_save() } else { Ok(()) }
    }

    /// This function is rarely called and needs a large stack frame. If it were inlined, every player's thread would
    /// hold that much all the time.
    #[inline(never)]
    fn file_replay(&self, table: Arc<Table>, seat: SeatId, owns_save: bool) -> Result<()> {
        let mut table = Arc::unwrap_or_clone(table);
        play_out_on_the_pool(&mut table);
        let replay = table.replay(seat);
        let path = self.profile.folder.store_replay(&replay)?;
        if owns_save {
            self.remove_save()?;
        }
        let repair = self.profile.folder.archive(&replay, &path)?;
        if let Some(text) = repair {
            self.show(Ok(ScreenToOpen::Fault { title: "The archive was damaged".into(), text }));
        }
        Ok(())
    }

    fn store_settings(&mut self, settings: Settings) -> Result<()> {
        self.profile.folder.store_settings(&self.settings, &settings)?;
        self.settings = settings;
        Ok(())
    }

    fn store_save(&mut self, table: &Table) -> Result<()> {
        self.save_size = self.profile.folder.store_save(table)?;
        Ok(())
    }

    fn replay_screen(&self, name: &str) -> Result<ScreenToOpen> {
        let replay = self.profile.folder.replay(name)?;
        Ok(ScreenToOpen::Replay(Box::new(replay)))
    }

    fn review_screen(&self, name: &str) -> Result<ScreenToOpen> {
        let replay = self.profile.folder.replay(name)?;
        let game = PlayedGame::of_replay(&replay, replay.seat);
        Ok(ScreenToOpen::Review(Box::new(game)))
    }

    fn run(&mut self, task: StorageTask) {
        let (kind, result) = match task {
            StorageTask::ShowHistory => return self.show(self.profile.folder.history().map(ScreenToOpen::History)),
            StorageTask::ShowReplay(name) => return self.show(self.replay_screen(&name)),
            StorageTask::ShowReview(name) => return self.show(self.review_screen(&name)),
            StorageTask::Save(table) => (FaultKind::Game, self.store_save(&table)),
            StorageTask::RemoveSave => (FaultKind::Game, self.remove_save()),
            StorageTask::FileReplay { table, seat, owns_save } => {
                (FaultKind::Game, self.file_replay(table, seat, owns_save))
            }
            StorageTask::Record(achievement) => {
                self.unrecorded.push_back(achievement);
                (FaultKind::Progress, self.record_all())
            }
            StorageTask::Settings(settings) => (FaultKind::Settings, self.store_settings(settings)),
        };
        self.report(kind, result);
    }

    /// Tells the session when a fault begins, changes or ends.
    fn report(&mut self, kind: FaultKind, result: Result<()>) {
        let fault = result.err().map(|error| kind.describe(&error));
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
            let begun = Instant::now();
            self.run(task);
            due = begun + pause_after_saving(self.save_size, pause);
        }
        let last_try = self.record_all();
        self.report(FaultKind::Progress, last_try);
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
    pub fn start(profile: Profile, settings: Settings, pause: Duration, mailbox: Mailbox) -> Self {
        let (tasks, queue) = mpsc::channel();
        let thread = std::thread::spawn(move || {
            background::lower_this_threads_priority(Priority::Background);
            StorageThread::new(profile, settings, mailbox).serve(&queue, pause)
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
