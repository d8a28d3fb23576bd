//! Where a player's files live, and the care with which each is read and written.

use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use anyhow::{Context, Result, anyhow};
use atomic_write_file::AtomicWriteFile;

use crate::lab::history::History;
use crate::lab::summary::Summary;
use crate::store::archive::{self, Archive};
use crate::store::text::{self, MIB};
use crate::table::format::{self, Stored, Unreadable};
use crate::table::{Replay, Table};
use crate::ui::settings::Settings;

const SETTINGS_LIMIT: usize = MIB;
/// A real save or replay is about 100 KiB.
const GAME_LIMIT: usize = 64 * MIB;

#[derive(Debug, Clone)]
pub struct Folder {
    config: PathBuf,
    data: PathBuf,
}

/// What looking for a save turned up.
#[derive(Default)]
pub struct Found {
    pub table: Option<Table>,
    /// What the player must be told about it.
    pub notice: Option<String>,
    /// Whether the file must be left alone.
    pub untouchable: bool,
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

    fn save_path(&self) -> PathBuf {
        self.path("save.json")
    }

    fn previous_path(&self) -> PathBuf {
        self.path("save.previous.json")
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
        let entries = fs::read_dir(&self.data)?.flatten();
        for unfinished_write in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".save.")) {
            let _ = fs::remove_file(unfinished_write.path());
        }
        Ok(Some(file))
    }

    pub fn load_settings(&self) -> Result<Settings> {
        let path = self.settings_path();
        if !path.exists() {
            return Ok(Settings::default());
        }
        Settings::from_json(&text::read_file(&path, SETTINGS_LIMIT)?)
            .map_err(|problems| anyhow!("{}: {problems}", path.display()))
    }

    /// Stores what differs between `before` and `after`, and keeps whatever else has been edited by hand meanwhile.
    /// A file that does not load is left alone.
    pub fn store_settings(&self, before: &Settings, after: &Settings) -> Result<()> {
        write_atomically(&self.settings_path(), self.load_settings()?.with_changes(before, after).to_json().as_bytes())
    }

    /// Loads the save. A damaged one is put aside, and the one before it takes its place.
    pub fn find_save(&self) -> Found {
        let path = self.save_path();
        if !path.exists() {
            return Found::default();
        }
        let fault = match read_stored(&path) {
            Ok(table) => return Found { table: Some(table), ..Found::default() },
            Err(fault) => fault,
        };
        let must_stay = fault.is::<std::io::Error>() || matches!(fault.downcast_ref(), Some(Unreadable::Newer(_)));
        let Some(aside) = (!must_stay).then(|| put_aside(&path).ok()).flatten() else {
            let notice = format!("{fault:#}.\nIt is left untouched, so new games will not be saved.");
            return Found { table: None, notice: Some(notice), untouchable: true };
        };
        let previous: Option<Table> = read_stored(&self.previous_path()).ok();
        let offer = previous.as_ref().map_or("There is no earlier save to offer.".into(), |table| {
            // If this fails, so will the next save, which says so.
            let _ = write_atomically(&path, &format::encode(table));
            format!("Continue offers the previous good save, from round {}.", table.game().round())
        });
        Found {
            table: previous,
            notice: Some(format!("{fault:#}.\nIt is kept as {}.\n{offer}", aside.display())),
            untouchable: false,
        }
    }

    /// Replaces the save, and keeps the one before. At no moment is there no save.
    pub fn store_save(&self, table: &Table) -> Result<()> {
        let (path, link) = (self.save_path(), self.path(".save.link"));
        let _ = fs::remove_file(&link);
        if fs::hard_link(&path, &link).or_else(|_| fs::copy(&path, &link).map(drop)).is_ok() {
            let _ = fs::rename(&link, self.previous_path());
        }
        write_atomically(&path, &format::encode(table))
    }

    pub fn remove_save(&self) -> Result<()> {
        for path in [self.previous_path(), self.save_path()].iter().filter(|path| path.exists()) {
            fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }

    /// Files a finished game under the time and its checksum, unless it is there already.
    pub fn store_replay(&self, replay: &Replay) -> Result<PathBuf> {
        let bytes = format::encode(replay);
        let ending = format!("-{}.json", crate::rules::Checksum::of(&bytes));
        if let Some(path) = self.replays().into_iter().find(|path| path.to_string_lossy().ends_with(&ending)) {
            return Ok(path);
        }
        let path = self.path("replays").join(crate::store::timestamp().replace(':', "") + &ending);
        write_atomically(&path, &bytes).map(|()| path)
    }

    pub fn archive_path(&self) -> PathBuf {
        self.path("games.db")
    }

    /// Adds a filed game to the archive. A damaged archive is put aside and rebuilt from the replays, and then the
    /// result says so.
    pub fn archive(&self, replay: &Replay, file: &Path) -> Result<Option<String>> {
        let add = |replay: &Replay, file: &Path| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let finished_at =
                humantime::format_rfc3339_seconds(fs::metadata(file)?.modified()?.max(UNIX_EPOCH)).to_string();
            Archive::create(&self.archive_path())?.store(&Summary::of(replay), Some((&finished_at, &name)))
        };
        // An archive that has been emptied or removed looks new, and is filled again just the same.
        let is_new = fs::metadata(self.archive_path()).map_or(true, |file| file.len() == 0);
        let add_all = || {
            self.replays()
                .iter()
                .try_for_each(|file| read_stored(file).into_iter().try_for_each(|replay| add(&replay, file)))
        };
        let fault = match if is_new { add_all() } else { add(replay, file) } {
            Err(fault) if archive::is_damaged(&fault) => fault,
            result => return result.map(|()| None),
        };
        let aside = put_aside(&self.archive_path())?;
        for log in ["db-wal", "db-shm"] {
            let _ = fs::rename(self.archive_path().with_extension(log), aside.with_extension(log));
        }
        add_all()?;
        Ok(Some(format!(
            "{fault:#}.\nIt is kept as {}.\nYour history has been rebuilt from your replays.",
            aside.display()
        )))
    }

    pub fn history(&self) -> Result<History> {
        Archive::history(&self.archive_path())
    }

    /// A replay by the name that the archive has for it. The name is matched, never made into a path.
    pub fn replay(&self, name: &str) -> Result<Replay> {
        read_stored(
            &self
                .replays()
                .into_iter()
                .find(|path| path.file_name() == Some(name.as_ref()))
                .context("that game's replay is gone")?,
        )
    }

    /// The oldest first.
    pub fn replays(&self) -> Vec<PathBuf> {
        json_files(&self.path("replays"))
    }
}

/// A folder's JSON files by name, without those that were put aside or are half written.
pub fn json_files(folder: &Path) -> Vec<PathBuf> {
    let names =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut paths: Vec<PathBuf> = names
        .filter(|name| name.ends_with(".json") && !name.contains(".damaged-"))
        .map(|name| folder.join(name))
        .collect();
    paths.sort();
    paths
}

pub fn read_stored<T: Stored>(path: &Path) -> Result<T> {
    format::decode(&text::read_file(path, GAME_LIMIT)?).with_context(|| format!("cannot open {}", path.display()))
}

/// Writes the whole file or leaves the old one, and syncs both file and folder. A link is followed, not replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or_else(|_| path.into()))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Renames `save.json` to the first free `save.damaged-N.json`.
pub fn put_aside(path: &Path) -> Result<PathBuf> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|number: u32| path.with_extension(format!("damaged-{number}.{extension}")));
    let aside = names.find(|name| !name.exists()).context("no name is free")?;
    fs::rename(path, &aside)?;
    Ok(aside)
}
