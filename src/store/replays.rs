//! A player's finished games: a replay file for each, and their archive, which can be rebuilt from those files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::archive::{Archive, FiledReplay};
use super::files::{is_missing_or_empty, json_files, put_aside};
use super::folder::Folder;
use super::format;
use super::time::{timestamp_for_a_file_name, timestamp_of};
use crate::lab::history::History;
use crate::lab::summary::Summary;
use crate::rules::Checksum;
use crate::table::Replay;

impl Folder {
    /// The oldest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        json_files(&self.path("replays"))
    }

    /// A replay by the name that the archive has for it. The name is matched, never made into a path.
    pub fn replay(&self, name: &str) -> Result<Replay> {
        format::read(&self.replay_named(name).context("that game's replay is gone")?)
    }

    fn replay_named(&self, name: &str) -> Option<PathBuf> {
        self.replays().into_iter().find(|path| path.file_name() == Some(name.as_ref()))
    }

    /// Files a finished game under the time and its checksum, unless it is there already.
    pub fn store_replay(&self, replay: &Replay) -> Result<PathBuf> {
        let bytes = format::encode(replay);
        let ending = format!("-{}.json", Checksum::of(&bytes));
        let same_bytes = self.replays().into_iter().find(|path| path.to_string_lossy().ends_with(&ending));
        if let Some(path) = same_bytes.or_else(|| self.filed_in_older_version(replay)) {
            return Ok(path);
        }
        let path = self.path("replays").join(timestamp_for_a_file_name() + &ending);
        format::write_encoded(&path, &bytes)?;
        Ok(path)
    }

    /// An older version wrote the same game in other bytes, so its file has another checksum. It is the file that the
    /// archive names, or the newest one if a crash came before the game was archived.
    fn filed_in_older_version(&self, replay: &Replay) -> Option<PathBuf> {
        let id = Summary::of(replay).id;
        let archived_name = Archive::open(&self.archive_path()).and_then(|archive| archive.replay_of(id));
        let archived = archived_name.ok().flatten().and_then(|name| self.replay_named(&name));
        let holds_the_game = |path: &PathBuf| format::read::<Replay>(path).is_ok_and(|filed| filed == *replay);
        archived.into_iter().chain(self.replays().pop()).find(holds_the_game)
    }

    pub fn archive_path(&self) -> PathBuf {
        self.path("games.db")
    }

    pub fn history(&self) -> Result<History> {
        Archive::history(&self.archive_path())
    }

    /// Adds a filed game to the archive. A damaged archive is put aside and rebuilt from the replays, and then the
    /// result says so.
    pub fn archive(&self, replay: &Replay, file: &Path) -> Result<Option<String>> {
        // An archive that has been emptied or removed looks new, and is filled again just the same.
        let is_new = is_missing_or_empty(&self.archive_path());
        let added = if is_new { self.archive_all() } else { self.archive_one(replay, file) };
        match added {
            Ok(()) => Ok(None),
            Err(fault) if format::is_damaged(&fault) => {
                let aside = self.rebuild_archive()?;
                let kept = format!("It is kept as {}.", aside.display());
                Ok(Some(format!("{fault:#}.\n{kept}\nYour history has been rebuilt from your replays.")))
            }
            Err(fault) => Err(fault),
        }
    }

    fn archive_one(&self, replay: &Replay, file: &Path) -> Result<()> {
        let modified = fs::metadata(file)?.modified()?;
        let filed = FiledReplay {
            finished_at: timestamp_of(modified),
            name: file.file_name().unwrap_or_default().to_string_lossy().into(),
        };
        Archive::create(&self.archive_path())?.store(&Summary::of(replay), Some(&filed))
    }

    /// Replays that cannot be read are left out.
    fn archive_all(&self) -> Result<()> {
        for file in self.replays() {
            if let Ok(replay) = format::read(&file) {
                self.archive_one(&replay, &file)?;
            }
        }
        Ok(())
    }

    /// Returns where the old archive is kept.
    fn rebuild_archive(&self) -> Result<PathBuf> {
        let aside = put_aside(&self.archive_path())?;
        for log in ["db-wal", "db-shm"] {
            let _ = fs::rename(self.archive_path().with_extension(log), aside.with_extension(log));
        }
        self.archive_all()?;
        Ok(aside)
    }
}
