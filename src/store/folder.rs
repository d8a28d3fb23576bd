//! Where a player's files live. `settings.rs`, `saves.rs` and `replays.rs` read and write them.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use anyhow::{Context, Result};

#[derive(Debug, Clone)]
pub struct Folder {
    config: PathBuf,
    data: PathBuf,
}

impl Folder {
    /// `ELEMENTS_HOME`, or else the platform's usual places.
    pub fn of_user() -> Result<Self> {
        if let Some(home) = std::env::var_os("ELEMENTS_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::at(home.into()));
        }
        let places = directories::ProjectDirs::from("", "", "elements");
        let places = places.context("cannot find a home folder; set ELEMENTS_HOME to a folder for the game's files")?;
        Ok(Self { config: places.config_dir().into(), data: places.data_dir().into() })
    }

    pub fn at(root: PathBuf) -> Self {
        Self { config: root.clone(), data: root }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    pub fn settings_path(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    pub fn create(&self) -> Result<()> {
        fs::create_dir_all(&self.data).with_context(|| format!("cannot create {}", self.data.display()))
    }

    /// Claims the folder's save for this process until the file is dropped. None if another process has it.
    pub fn lock(&self) -> Result<Option<File>> {
        fs::create_dir_all(&self.data)?;
        // The lock is on a file of its own, because replacing a file would shed any lock on it.
        let file = File::options().create(true).truncate(false).write(true).open(self.path("lock"))?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Ok(None),
            Err(TryLockError::Error(error)) => return Err(error.into()),
        }
        self.remove_unfinished_saves()?;
        Ok(Some(file))
    }

    /// A crash can leave these behind. They may be removed only under the lock, when nobody can be writing one.
    fn remove_unfinished_saves(&self) -> Result<()> {
        let entries = fs::read_dir(&self.data)?.flatten();
        for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".save.")) {
            let _ = fs::remove_file(entry.path());
        }
        Ok(())
    }
}
