//! Which profile a key plays as, and which are banned. Logins ask, so the answers come from memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Refusal;
use super::lobbies::random_code;
use crate::session::locking::lock;
use crate::session::log::log_fault;
use crate::store::progress::ProgressFile;
use crate::ui::online::LINK_MINUTES;

/// Each is one of twenty letters, so a code has 51 bits.
const LINK_CODE_LENGTH: usize = 12;
const MOST_LINKED_KEYS: usize = 8;

/// What another key must enter to be linked to a profile.
struct LinkCode {
    letters: String,
    expires_at: Instant,
}

pub struct Accounts {
    file: Arc<ProgressFile>,
    /// The profile of each key that is linked.
    links: Mutex<BTreeMap<String, String>>,
    bans: Mutex<BTreeSet<String>>,
    /// By profile.
    codes: Mutex<BTreeMap<String, LinkCode>>,
}

impl Accounts {
    pub fn load(file: Arc<ProgressFile>) -> Result<Self> {
        Ok(Self { links: Mutex::new(file.links()?), bans: Mutex::new(file.bans()?), codes: Mutex::default(), file })
    }

    pub fn profile_of(&self, key: &str) -> String {
        lock(&self.links).get(key).map_or(key, String::as_str).to_owned()
    }

    /// A ban holds for a profile's own key, whatever that is linked to, and for every key that is linked to it.
    pub fn is_banned(&self, key: &str) -> bool {
        let profile = self.profile_of(key);
        let bans = lock(&self.bans);
        bans.contains(key) || bans.contains(&profile)
    }

    /// Says whether that changed anything.
    pub fn set_banned(&self, profile: &str, is_banned: bool) -> Result<bool> {
        self.file.set_banned(profile, is_banned)?;
        let mut bans = lock(&self.bans);
        Ok(if is_banned { bans.insert(profile.into()) } else { bans.remove(profile) })
    }

    pub fn forget(&self, profile: &str) -> Result<()> {
        self.file.forget(profile)?;
        lock(&self.links).retain(|_, linked| linked != profile);
        Ok(())
    }

    /// It replaces any earlier code of the profile.
    pub fn new_code(&self, profile: &str, now: Instant) -> String {
        let letters = random_code(LINK_CODE_LENGTH);
        let shown = format!("{}-{}-{}", &letters[..4], &letters[4..8], &letters[8..]);
        let expires_at = now + Duration::from_secs(60 * LINK_MINUTES);
        let mut codes = lock(&self.codes);
        codes.retain(|_, code| code.expires_at > now);
        codes.insert(profile.into(), LinkCode { letters, expires_at });
        shown
    }

    pub fn link(&self, key: &str, typed: &str, now: Instant) -> Result<(), Refusal> {
        let letters: String = typed.to_ascii_uppercase().chars().filter(char::is_ascii_alphabetic).collect();
        let mut codes = lock(&self.codes);
        let found = codes.iter().find(|(_, code)| code.letters == letters && code.expires_at > now);
        let (profile, _) = found.ok_or("That code is wrong, used, or too old.")?;
        let profile = profile.clone();
        if self.profile_of(key) == profile {
            return Err("That is this profile's own code. Enter it with the other key.");
        }
        if lock(&self.links).values().filter(|&linked| *linked == profile).count() >= MOST_LINKED_KEYS {
            return Err("That profile has all the keys that it may have.");
        }
        codes.remove(&profile);
        drop(codes);
        self.file.link(key, &profile).map_err(not_stored)?;
        lock(&self.links).insert(key.into(), profile);
        Ok(())
    }

    pub fn unlink(&self, key: &str) -> Result<(), Refusal> {
        self.file.unlink(key).map_err(not_stored)?;
        lock(&self.links).remove(key);
        Ok(())
    }
}

fn not_stored(fault: anyhow::Error) -> Refusal {
    log_fault(&fault);
    "The server could not store that. Its log has the details."
}
