//! A server's files: a folder for each player, a file for each shared game, and everybody's progress.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::game::SeatId;
use crate::lab::leaderboard::Rankings;
use crate::lab::progress::{Achievement, Finish};
use crate::rules::{GameMode, Named, Rules};
use crate::session::log::log;
use crate::session::seeds::today;
use crate::session::storage::Profile;
use crate::store::files;
use crate::store::folder::Folder;
use crate::store::format::{self, Stored, Unreadable};
use crate::store::progress::ProgressFile;
use crate::store::time::timestamp;
use crate::table::{Name, Table};

pub struct ServerFiles {
    pub root: PathBuf,
    pub progress: Arc<ProgressFile>,
    pub daily_secret: u64,
}

/// A damaged file is put aside and counts as missing. Any other fault leaves it untouched.
fn read_or_put_aside<T: Stored>(path: &Path) -> Result<Option<T>> {
    match format::read(path) {
        Err(fault) if matches!(fault.downcast_ref(), Some(Unreadable::Damaged(_))) => {
            log(format_args!("fault {fault:#}; it is kept as {}", files::put_aside(path)?.display()));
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

impl ServerFiles {
    pub fn open(root: &Path) -> Result<Self> {
        for folder in ["players", "tables"].map(|name| root.join(name)) {
            fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let progress = Arc::new(ProgressFile::of_server(root));
        let first_leaderboard = root.join("leaderboard.json");
        if first_leaderboard.exists()
            && !progress.has_imported()?
            && let Some(leaderboard) = read_or_put_aside(&first_leaderboard)?
        {
            progress.import(&leaderboard, &reserved_names())?;
        }
        Ok(Self { root: root.into(), daily_secret: progress.daily_secret(rand::random())?, progress })
    }

    /// A player's folder is named by the digits of their key's hash, and by nothing that they can choose.
    pub fn player_path(&self, identity: &str) -> PathBuf {
        self.root.join("players").join(identity.chars().filter(char::is_ascii_hexdigit).collect::<String>())
    }

    pub fn folder(&self, identity: &str) -> Folder {
        Folder::at(self.player_path(identity))
    }

    pub(in crate::session) fn profile(&self, identity: &str) -> Profile {
        Profile { folder: self.folder(identity), progress: Arc::clone(&self.progress), id: identity.into() }
    }

    /// Every profile that has a folder.
    pub fn profiles(&self) -> Vec<String> {
        let entries = fs::read_dir(self.root.join("players")).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }

    /// A profile keeps its name from then on, so this is the first thing that it has to keep. If the name cannot be
    /// stored, play goes on under the one that was wanted.
    pub(super) fn public_name(&self, profile: Option<&str>, wanted: &Name) -> Name {
        if let Some(profile) = profile {
            let _ = self.folder(profile).create();
        }
        self.progress.public_name(profile, wanted, &reserved_names()).unwrap_or_else(|fault| {
            log(format_args!("fault {fault:#}"));
            wanted.clone()
        })
    }

    /// A file for a new shared game. The names sort by age.
    pub(super) fn new_game_path(&self) -> PathBuf {
        let name = format!("{}-{:08x}.json", timestamp().replace(':', ""), rand::random::<u32>());
        self.root.join("tables").join(name)
    }

    pub fn unfinished_games(&self) -> Vec<(PathBuf, Table)> {
        let mut games = Vec::new();
        for path in files::json_files(&self.root.join("tables")) {
            match read_or_put_aside(&path) {
                Ok(Some(table)) => games.push((path, table)),
                Ok(None) => {}
                Err(fault) => log(format_args!("fault {fault:#}")),
            }
        }
        games
    }

    fn identity_in(table: &Table, seat: SeatId) -> Option<&str> {
        table.occupant(seat).person.as_ref()?.identity.as_deref()
    }

    /// It does nothing for a guest, or if the result is there already.
    pub(super) fn record_result(&self, table: &Table, seat: SeatId) -> Result<()> {
        match Self::identity_in(table, seat).zip(Finish::of(table, seat, timestamp())) {
            Some((identity, finish)) => self.progress.add(identity, &Achievement::Finished(finish)),
            None => Ok(()),
        }
    }

    /// Stores a finished shared game in one player's folder, as a solo game would be. The same holds.
    pub(super) fn file_replay(&self, table: &Table, seat: SeatId) -> Result<()> {
        let Some(folder) = Self::identity_in(table, seat).map(|identity| self.folder(identity)) else { return Ok(()) };
        let replay = table.replay(seat);
        folder.archive(&replay, &folder.store_replay(&replay)?).map(drop)
    }

    /// One for each mode.
    pub fn rankings(&self, viewer: Option<&str>) -> Result<Vec<Rankings>> {
        GameMode::ALL.iter().map(|&mode| self.progress.rankings(viewer, mode, today())).collect()
    }
}
