//! The SQLite file of players' progress: one player's on their own computer, and everybody's on a server.

mod accounts;
mod first_leaderboard;
mod reading;
mod schema;
mod writing;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

pub use first_leaderboard::FirstLeaderboard;

use super::files::put_aside;
use super::folder::Folder;
use super::{format, sqlite};
use crate::lab::progress::Progress;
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
        let attempt = || {
            let mut connection = PROGRESS.connect(&self.path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
            PROGRESS.upgrade(&mut connection)?;
            read(&*connection.transaction()?)
        };
        if self.path.exists() {
            attempt().map_err(|error| PROGRESS.explain(error, "read", &self.path))
        } else {
            Ok(T::default())
        }
    }

    /// Makes a change whole or not at all. It is on the disk when this returns.
    fn write<T>(&self, write: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        let _turn = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let attempt = || {
            fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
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

    fn renew_spare(&self) -> Result<()> {
        let Some(spare) = &self.spare else { return Ok(()) };
        let copy = tempfile::NamedTempFile::with_prefix_in(".progress.", spare.parent().unwrap_or(Path::new(".")))?;
        sqlite::copy(&self.path, copy.path())?;
        copy.as_file().sync_all()?;
        copy.persist(spare)?;
        Ok(())
    }

    /// A profile's progress, and what the player must be told. A damaged file gives way to its spare.
    pub fn load_or_repair(&self, profile: &str) -> (Progress, Option<String>) {
        let is_emptied = !fs::metadata(&self.path).is_ok_and(|file| file.len() > 0);
        if let Some(spare) = self.spare.as_ref().filter(|spare| is_emptied && self.path.exists() && spare.exists()) {
            let _ = fs::copy(spare, &self.path);
        }
        let fault = match self.load(profile) {
            Ok(progress) => return (progress, None),
            Err(fault) => fault,
        };
        let spare = self.spare.as_ref().filter(|_| format::is_damaged(&fault));
        let Some((spare, aside)) = spare.and_then(|spare| Some((spare, put_aside(&self.path).ok()?))) else {
            return (Progress::default(), Some(format!("{fault:#}.\nIt is left untouched.")));
        };
        let restored = fs::copy(spare, &self.path).ok().and_then(|_| self.load(profile).ok());
        let outcome =
            if restored.is_some() { "Its spare copy has taken its place." } else { "It has no good spare copy." };
        (restored.unwrap_or_default(), Some(format!("{fault:#}.\nIt is kept as {}.\n{outcome}", aside.display())))
    }
}
