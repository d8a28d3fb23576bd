//! The spare copy of a player's own progress file, which takes its place if it is emptied or damaged.

use std::fs;
use std::path::Path;

use anyhow::Result;
use tempfile::NamedTempFile;

use super::ProgressFile;
use crate::lab::progress::Progress;
use crate::store::files::{folder_of, is_missing_or_empty, put_aside};
use crate::store::{format, sqlite};

impl ProgressFile {
    pub(super) fn renew_spare(&self) -> Result<()> {
        let Some(spare) = &self.spare else { return Ok(()) };
        let copy = NamedTempFile::with_prefix_in(".progress.", folder_of(spare))?;
        sqlite::copy(&self.path, copy.path(), sqlite::BUSY_TIMEOUT)?;
        copy.as_file().sync_all()?;
        copy.persist(spare)?;
        Ok(())
    }

    /// A profile's progress, and what the player must be told.
    pub fn load_or_repair(&self, profile: &str) -> (Progress, Option<String>) {
        self.restore_if_emptied();
        let fault = match self.load(profile) {
            Ok(progress) => return (progress, None),
            Err(fault) => fault,
        };
        if let Some(spare) = &self.spare
            && format::is_damaged(&fault)
            && let Ok(aside) = put_aside(&self.path)
        {
            let restored = self.restore_from(spare, profile);
            let outcome =
                if restored.is_some() { "Its spare copy has taken its place." } else { "It has no good spare copy." };
            let notice = format!("{fault:#}.\nIt is kept as {}.\n{outcome}", aside.display());
            return (restored.unwrap_or_default(), Some(notice));
        }
        (Progress::default(), Some(format!("{fault:#}.\nIt is left untouched.")))
    }

    /// A spare that is damaged too is put aside in its turn, or nothing could ever be stored again.
    fn restore_from(&self, spare: &Path, profile: &str) -> Option<Progress> {
        fs::copy(spare, &self.path).ok()?;
        let loaded = self.load(profile);
        if loaded.as_ref().is_err_and(format::is_damaged) {
            let _ = put_aside(&self.path);
        }
        loaded.ok()
    }

    /// SQLite takes an empty file for a new database, and so reports no damage.
    fn restore_if_emptied(&self) {
        let is_emptied = self.path.exists() && is_missing_or_empty(&self.path);
        if let Some(spare) = &self.spare
            && is_emptied
            && spare.exists()
        {
            let _ = fs::copy(spare, &self.path);
        }
    }
}
