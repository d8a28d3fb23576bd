//! Removing old replays, and profiles that nobody has used for as long.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::orders::Office;
use crate::server::keys;
use crate::ui::styled::count;

/// Whoever is online, or has a part in a shared game that is not filed yet.
fn profiles_in_use(office: &Office<'_>) -> BTreeSet<String> {
    let mut in_use: BTreeSet<String> = office.online().into_iter().filter_map(|player| player.profile).collect();
    for (_, table) in office.files.unfinished_games() {
        in_use.extend(table.people().filter_map(|(_, person)| person.identity.clone()));
    }
    in_use
}

/// Returns a line for each thing, and a summary. Unless it `removes`, it only lists them.
pub(super) fn prune(office: &Office<'_>, days: u32, removes: bool) -> Result<Vec<String>> {
    let age = Duration::from_secs(u64::from(days) * 24 * 3600);
    let now = SystemTime::now();
    let is_old = |path: &Path| {
        let modified = path.metadata().and_then(|file| file.modified());
        modified.is_ok_and(|modified| now.duration_since(modified).is_ok_and(|since| since > age))
    };
    let in_use = profiles_in_use(office);
    let mut profiles = Vec::new();
    let mut replays = Vec::new();
    for profile in office.files.profiles().into_iter().filter(|name| keys::identity_in(name).as_ref() == Some(name)) {
        let folder = office.files.player_path(&profile);
        let mut contents = fs::read_dir(&folder).into_iter().flatten().flatten();
        if !in_use.contains(&profile) && is_old(&folder) && contents.all(|entry| is_old(&entry.path())) {
            profiles.push((profile, folder));
        } else {
            replays.extend(office.files.folder(&profile).replays().into_iter().filter(|replay| is_old(replay)));
        }
    }
    let cannot_remove = |path: &Path| format!("cannot remove {}", path.display());
    for (profile, folder) in profiles.iter().filter(|_| removes) {
        office.accounts.forget(profile)?;
        fs::remove_dir_all(folder).with_context(|| cannot_remove(folder))?;
    }
    for replay in replays.iter().filter(|_| removes) {
        fs::remove_file(replay).with_context(|| cannot_remove(replay))?;
    }
    let paths = profiles.iter().map(|(_, folder)| folder).chain(&replays);
    let sum = format!("{} and {}", count(profiles.len(), "profile"), count(replays.len(), "replay"));
    let summary =
        if removes { format!("Removed {sum}.") } else { format!("This would remove {sum}. Add --yes to do it.") };
    Ok(paths.map(|path| path.display().to_string()).chain([summary]).collect())
}
