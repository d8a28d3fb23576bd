//! A server's files: a folder for each player, a file for each shared game, and everybody's progress.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use crate::lab::leaderboard::Rankings;
use crate::lab::progress::{Achievement, Finish};
use crate::rules::{GameMode, Named};
use crate::session::log::log;
use crate::session::seeds::today;
use crate::session::storage::Profile;
use crate::store::files;
use crate::store::folder::Folder;
use crate::store::format::{self, Stored, Unreadable};
use crate::store::progress::ProgressFile;
use crate::store::time::timestamp;
use crate::table::Table;

pub struct ServerFiles {
    root: PathBuf,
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
            progress.import(&leaderboard)?;
        }
        Ok(Self { root: root.into(), daily_secret: progress.daily_secret(rand::random())?, progress })
    }

    /// A player's folder is named by the digits of their key's hash, and by nothing that they can choose.
    fn player_path(&self, identity: &str) -> PathBuf {
        self.root.join("players").join(identity.chars().filter(char::is_ascii_hexdigit).collect::<String>())
    }

    pub fn folder(&self, identity: &str) -> Folder {
        Folder::at(self.player_path(identity))
    }

    pub(in crate::session) fn profile(&self, identity: &str) -> Profile {
        Profile { folder: self.folder(identity), progress: Arc::clone(&self.progress), id: identity.into() }
    }

    /// Whether this key has a folder, or fewer than `most` keys have.
    pub fn has_room_for(&self, identity: &str, most: usize) -> bool {
        self.player_path(identity).exists() || fs::read_dir(self.root.join("players")).map_or(0, Iterator::count) < most
    }

    /// A file for a new shared game. The names sort by age.
    pub(super) fn new_game_path(&self) -> PathBuf {
        let name = format!("{}-{:08x}.json", timestamp().replace(':', ""), rand::random::<u32>());
        self.root.join("tables").join(name)
    }

    pub(super) fn unfinished_games(&self) -> Vec<(PathBuf, Table)> {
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

    /// Stores a finished shared game in the folder of each player who has a key, as a solo game would be.
    pub(super) fn record(&self, table: &Table) -> Result<()> {
        for (seat, person) in table.people() {
            let Some(identity) = &person.identity else { continue };
            let folder = self.folder(identity);
            let replay = table.replay(seat);
            folder.archive(&replay, &folder.store_replay(&replay)?)?;
            if let Some(finish) = Finish::of(table, seat, timestamp()) {
                self.progress.add(identity, &Achievement::Finished(finish))?;
            }
        }
        Ok(())
    }

    /// One for each mode.
    pub fn rankings(&self, viewer: Option<&str>) -> Result<Vec<Rankings>> {
        GameMode::ALL.iter().map(|&mode| self.progress.rankings(viewer, mode, today())).collect()
    }
}
