//! Removing old replays, and profiles that nobody has used for as long.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::orders::Administration;
use crate::server::keys;
use crate::session::multiplayer::Accounts;
use crate::ui::styled::count;

/// Whoever is online, or has a part in a shared game that is not filed yet.
fn profiles_in_use(administration: &Administration<'_>) -> Result<BTreeSet<String>> {
    let online = administration.online().into_iter().filter_map(|player| player.profile);
    let seated = administration.files.seated_profiles().context("cannot tell who has a part in a shared game")?;
    Ok(online.chain(seated).collect())
}

struct UnusedProfile {
    id: String,
    folder: PathBuf,
}

/// What pruning removes.
#[derive(Default)]
struct OldFiles {
    profiles: Vec<UnusedProfile>,
    /// Of the profiles that stay.
    replays: Vec<PathBuf>,
}

impl OldFiles {
    fn find(administration: &Administration<'_>, age: Duration) -> Result<Self> {
        let now = SystemTime::now();
        let is_old = |path: &Path| {
            let modified = path.metadata().and_then(|file| file.modified());
            modified.is_ok_and(|modified| now.duration_since(modified).is_ok_and(|since| since > age))
        };
        let files = administration.files;
        let in_use = profiles_in_use(administration)?;
        let mut old = Self::default();
        for id in files.profiles().into_iter().filter(|name| is_a_hash_in_hex(name)) {
            let folder = files.player_path(&id);
            let mut contents = fs::read_dir(&folder).into_iter().flatten().flatten();
            if !in_use.contains(&id) && is_old(&folder) && contents.all(|entry| is_old(&entry.path())) {
                old.profiles.push(UnusedProfile { id, folder });
            } else {
                old.replays.extend(files.folder(&id).replays().into_iter().filter(|replay| is_old(replay)));
            }
        }
        Ok(old)
    }

    fn remove(&self, accounts: &Accounts) -> Result<()> {
        let cannot_remove = |path: &Path| format!("cannot remove {}", path.display());
        for UnusedProfile { id, folder } in &self.profiles {
            accounts.forget(id)?;
            fs::remove_dir_all(folder).with_context(|| cannot_remove(folder))?;
        }
        for replay in &self.replays {
            fs::remove_file(replay).with_context(|| cannot_remove(replay))?;
        }
        Ok(())
    }
}

/// A folder with any other name was not made by the server.
fn is_a_hash_in_hex(name: &str) -> bool {
    keys::parse_hash(name).as_deref() == Some(name)
}

/// Returns a line for each thing, and a summary. Unless it `removes`, it only lists them.
pub(super) fn prune(administration: &Administration<'_>, days: u32, removes: bool) -> Result<Vec<String>> {
    let age = Duration::from_secs(u64::from(days) * 24 * 3600);
    let old = OldFiles::find(administration, age)?;
    let total = format!("{} and {}", count(old.profiles.len(), "profile"), count(old.replays.len(), "replay"));
    let summary = if removes {
        old.remove(administration.accounts)?;
        format!("Removed {total}.")
    } else {
        format!("This would remove {total}. Add --yes to do it.")
    };
    administration.files.recount_profiles();
    let paths = old.profiles.iter().map(|profile| &profile.folder).chain(&old.replays);
    Ok(paths.map(|path| path.display().to_string()).chain([summary]).collect())
}
