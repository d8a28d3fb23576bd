//! The SQLite file of players' progress: one player's on their own computer, and everybody's on a server.

mod accounts;
mod first_leaderboard;
mod reading;
mod schema;
mod spare;
mod writing;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

pub use first_leaderboard::FirstLeaderboard;

use super::files::create_folder_for;
use super::folder::Folder;
use schema::PROGRESS;

/// The profile of the one player on their own computer.
pub const OWN_PROFILE: &str = "";

/// It is opened for each use, so that an idle server holds no file for it and several copies of the game can share it.
pub struct ProgressFile {
    path: PathBuf,
    /// Where the state after the last change is copied to. A server has backups instead.
    spare: Option<PathBuf>,
    /// SQLite makes waiting writers poll, so the threads of one process queue here instead.
    writing: Mutex<()>,
}

impl Folder {
    pub fn progress_file(&self) -> ProgressFile {
        ProgressFile { spare: Some(self.path("progress.spare.db")), ..ProgressFile::of_server(&self.path("")) }
    }
}

impl ProgressFile {
    pub fn of_server(root: &Path) -> Self {
        Self { path: root.join("progress.db"), spare: None, writing: Mutex::new(()) }
    }

    /// Reads in one transaction. Without a file, there is nothing to read.
    fn read<T: Default>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        if !self.path.exists() {
            return Ok(T::default());
        }
        let attempt = || {
            let mut connection = PROGRESS.connect(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            PROGRESS.upgrade(&mut connection)?;
            read(&*connection.transaction()?)
        };
        attempt().map_err(|error| PROGRESS.explain(error, "read", &self.path))
    }

    /// Makes a change whole or not at all. It is on the disk when this returns.
    fn write<T>(&self, write: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = || {
            create_folder_for(&self.path)?;
            let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE;
            let mut connection = PROGRESS.connect(&self.path, flags)?;
            PROGRESS.upgrade(&mut connection)?;
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let written = write(&transaction)?;
            transaction.commit()?;
            Ok(written)
        };
        let written = attempt().map_err(|error| PROGRESS.explain(error, "write to", &self.path))?;
        // The change itself is safe, so a spare that cannot be written is no fault.
        let _ = self.renew_spare();
        Ok(written)
    }
}
