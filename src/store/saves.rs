//! The save of a player's unfinished game, and the one before it.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::files::put_aside;
use super::folder::Folder;
use super::format;
use crate::table::Table;

/// What looking for a save turned up.
#[derive(Default)]
pub struct FoundSave {
    pub table: Option<Table>,
    /// What the player must be told about it.
    pub notice: Option<String>,
    /// Whether the file must be left alone.
    pub untouchable: bool,
}

impl FoundSave {
    fn untouchable(fault: &anyhow::Error) -> Self {
        let notice = format!("{fault:#}.\nIt is left untouched, so new games will not be saved.");
        Self { table: None, notice: Some(notice), untouchable: true }
    }
}

impl Folder {
    fn save_path(&self) -> PathBuf {
        self.path("save.json")
    }

    fn previous_save_path(&self) -> PathBuf {
        self.path("save.previous.json")
    }

    /// Loads the save. A damaged one is put aside, and the one before it takes its place.
    pub fn find_save(&self) -> FoundSave {
        let path = self.save_path();
        if !path.exists() {
            return FoundSave::default();
        }
        match format::read(&path) {
            Ok(table) => FoundSave { table: Some(table), ..FoundSave::default() },
            Err(fault) if fault.is::<std::io::Error>() || format::is_newer(&fault) => FoundSave::untouchable(&fault),
            Err(fault) => self.replace_damaged_save(&fault),
        }
    }

    fn replace_damaged_save(&self, fault: &anyhow::Error) -> FoundSave {
        let previous: Option<Table> = match format::read(&self.previous_save_path()) {
            Err(newer) if format::is_newer(&newer) => return FoundSave::untouchable(&newer),
            previous => previous.ok(),
        };
        let Ok(aside) = put_aside(&self.save_path()) else { return FoundSave::untouchable(fault) };
        let offer = match &previous {
            Some(table) => {
                // If this fails, so will the next save, which says so.
                let _ = format::write(&self.save_path(), table);
                format!("Continue offers the previous good save, from round {}.", table.game().round())
            }
            None => "There is no earlier save to offer.".into(),
        };
        let notice = format!("{fault:#}.\nIt is kept as {}.\n{offer}", aside.display());
        FoundSave { table: previous, notice: Some(notice), untouchable: false }
    }

    /// Replaces the save, and keeps the one before. At no moment is there no save. Returns the bytes written.
    pub fn store_save(&self, table: &Table) -> Result<usize> {
        let path = self.save_path();
        let copy = self.path(".save.link");
        let _ = fs::remove_file(&copy);
        // Some file systems have no hard links.
        if fs::hard_link(&path, &copy).is_ok() || fs::copy(&path, &copy).is_ok() {
            let _ = fs::rename(&copy, self.previous_save_path());
            // After a kill at this point both names are links to one file, and renaming them leaves both.
            let _ = fs::remove_file(&copy);
        }
        format::write(&path, table)
    }

    pub fn remove_save(&self) -> Result<()> {
        for path in [self.previous_save_path(), self.save_path()].iter().filter(|path| path.exists()) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }
}
