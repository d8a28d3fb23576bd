//! A server's files: a folder for each player, a file for each shared game, and everybody's progress.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Context, Result};

use crate::game::SeatId;
use crate::lab::leaderboard::Rankings;
use crate::lab::progress::{Achievement, Finish};
use crate::rules::{GameMode, Named, Rules};
use crate::session::log::{log, log_fault};
use crate::session::seeds::today;
use crate::session::storage::Profile;
use crate::store::files;
use crate::store::folder::Folder;
use crate::store::format::{self, Stored};
use crate::store::progress::ProgressFile;
use crate::store::time::{timestamp, timestamp_for_a_file_name};
use crate::table::{Name, Table};

pub struct ServerFiles {
    pub root: PathBuf,
    pub progress: Arc<ProgressFile>,
    pub daily_secret: u64,
    profile_count: AtomicUsize,
}

/// A damaged file is put aside and counts as missing. Any other fault leaves it untouched.
fn read_or_put_aside<T: Stored>(path: &Path) -> Result<Option<T>> {
    match format::read(path) {
        Err(fault) if format::is_damaged(&fault) => {
            let aside = files::put_aside(path)?;
            log(format_args!("fault {fault:#}; it is kept as {}", aside.display()));
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Those of the bots, and those by which the game itself speaks.
fn reserved_names() -> Vec<Name> {
    let rules = Rules::shipped();
    let bots = rules.bots.styles.values().map(|style| style.name.as_str());
    bots.chain(["Server", "You"]).map(|name| name.to_owned().into()).collect()
}

fn profile_in_seat(table: &Table, seat: SeatId) -> Option<&str> {
    table.occupant(seat).person.as_ref()?.identity.as_deref()
}

/// Takes over the first release's leaderboard, if there is one and that has not been done.
fn import_first_leaderboard(root: &Path, progress: &ProgressFile) -> Result<()> {
    let path = root.join("leaderboard.json");
    if path.exists()
        && !progress.has_imported()?
        && let Some(leaderboard) = read_or_put_aside(&path)?
    {
        progress.import(&leaderboard, &reserved_names())?;
    }
    Ok(())
}

impl ServerFiles {
    pub fn open(root: &Path) -> Result<Self> {
        for folder in ["players", "tables"].map(|name| root.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let progress = Arc::new(ProgressFile::of_server(root));
        import_first_leaderboard(root, &progress)?;
        let daily_secret = progress.daily_secret(rand::random())?;
        let opened = Self { root: root.into(), progress, daily_secret, profile_count: AtomicUsize::new(0) };
        opened.recount_profiles();
        Ok(opened)
    }

    /// A player's folder is named by the digits of their key's hash, and by nothing that they can choose.
    pub fn player_path(&self, profile: &str) -> PathBuf {
        let digits: String = profile.chars().filter(char::is_ascii_hexdigit).collect();
        self.root.join("players").join(digits)
    }

    pub fn folder(&self, profile: &str) -> Folder {
        Folder::at(self.player_path(profile))
    }

    pub(in crate::session) fn profile(&self, profile: &str) -> Profile {
        Profile { folder: self.folder(profile), progress: Arc::clone(&self.progress), id: profile.into() }
    }

    /// Every profile that has a folder.
    pub fn profiles(&self) -> Vec<String> {
        let entries = fs::read_dir(self.root.join("players")).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// As of the last count. Logins ask, so it comes from memory.
    pub fn profile_count(&self) -> usize {
        self.profile_count.load(Ordering::Relaxed)
    }

    /// It lists every profile's folder, which is too slow for the thread that moves everybody's bytes.
    pub fn recount_profiles(&self) {
        self.profile_count.store(self.profiles().len(), Ordering::Relaxed);
    }

    /// A profile's name is the first thing that is stored for it, so its folder is made here. If the name cannot be
    /// stored, play goes on under the one that was wanted.
    pub(super) fn public_name(&self, profile: Option<&str>, wanted: &Name) -> Name {
        if let Some(profile) = profile {
            let _ = self.folder(profile).create();
        }
        self.progress.public_name(profile, wanted, &reserved_names()).unwrap_or_else(|fault| {
            log_fault(&fault);
            wanted.clone()
        })
    }

    /// A file for a new shared game. The names sort by age.
    pub(super) fn new_game_path(&self) -> PathBuf {
        let name = format!("{}-{:08x}.json", timestamp_for_a_file_name(), rand::random::<u32>());
        self.tables_path().join(name)
    }

    fn tables_path(&self) -> PathBuf {
        self.root.join("tables")
    }

    pub fn unfinished_games(&self) -> Vec<(PathBuf, Table)> {
        let mut games = Vec::new();
        for path in files::json_files(&self.tables_path()) {
            match read_or_put_aside(&path) {
                Ok(Some(table)) => games.push((path, table)),
                Ok(None) => {}
                Err(fault) => log_fault(&fault),
            }
        }
        games
    }

    /// The profiles that have a part in a shared game that is not filed yet. It changes no file, and fails if a game
    /// that may yet be played cannot be read.
    pub fn seated_profiles(&self) -> Result<Vec<String>> {
        let mut profiles = Vec::new();
        for path in files::json_files(&self.tables_path()) {
            match format::read::<Table>(&path) {
                Ok(table) => profiles.extend(table.people().filter_map(|(_, person)| person.identity.clone())),
                Err(fault) if format::is_damaged(&fault) || !path.exists() => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(profiles)
    }

    /// It does nothing for a guest, or if the result is there already.
    pub(super) fn record_result(&self, table: &Table, seat: SeatId) -> Result<()> {
        let Some(profile) = profile_in_seat(table, seat) else { return Ok(()) };
        let Some(finish) = Finish::of(table, seat, timestamp()) else { return Ok(()) };
        self.progress.add(profile, &Achievement::Finished(finish))
    }

    /// Stores a finished shared game in one player's folder, as a solo game would be. It does nothing for a guest, or
    /// if the game is there already.
    pub(super) fn file_replay(&self, table: &Table, seat: SeatId) -> Result<()> {
        let Some(profile) = profile_in_seat(table, seat) else { return Ok(()) };
        let folder = self.folder(profile);
        let replay = table.replay(seat);
        let path = folder.store_replay(&replay)?;
        folder.archive(&replay, &path).map(drop)
    }

    /// One for each mode.
    pub fn rankings(&self, viewer: Option<&str>) -> Result<Vec<Rankings>> {
        GameMode::ALL.iter().map(|&mode| self.progress.rankings(viewer, mode, today())).collect()
    }
}
