//! Which profile a key plays as, and which are banned. Logins ask, so the answers come from memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Refusal;
use super::lobbies::random_code;
use crate::session::locking::lock;
use crate::session::log::log;
use crate::store::progress::ProgressFile;
use crate::ui::online::LINK_MINUTES;

/// Twelve of twenty letters are 51 bits.
const CODE_LETTERS: usize = 12;
const MOST_LINKED_KEYS: usize = 8;

pub struct Accounts {
    file: Arc<ProgressFile>,
    /// By key.
    links: Mutex<BTreeMap<String, String>>,
    bans: Mutex<BTreeSet<String>>,
    /// Each profile's code, and when it runs out.
    codes: Mutex<BTreeMap<String, (String, Instant)>>,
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
        let code = random_code(CODE_LETTERS);
        let mut codes = lock(&self.codes);
        codes.retain(|_, &mut (_, end)| end > now);
        codes.insert(profile.into(), (code.clone(), now + Duration::from_secs(60 * LINK_MINUTES)));
        format!("{}-{}-{}", &code[..4], &code[4..8], &code[8..])
    }

    pub fn link(&self, key: &str, typed: &str, now: Instant) -> Result<(), Refusal> {
        let code: String =
            typed.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase()).collect();
        let mut codes = lock(&self.codes);
        let owner =
            codes.iter().find(|(_, (known, end))| *known == code && *end > now).map(|(profile, _)| profile.clone());
        let profile = owner.ok_or("That code is wrong, used, or too old.")?;
        if self.profile_of(key) == profile {
            return Err("That is this profile's own code. Enter it with the other key.");
        }
        if lock(&self.links).values().filter(|&linked| *linked == profile).count() >= MOST_LINKED_KEYS {
            return Err("That profile has all the keys that it may have.");
        }
        codes.remove(&profile);
        drop(codes);
        self.store_link(key, Some(&profile))?;
        lock(&self.links).insert(key.into(), profile);
        Ok(())
    }

    pub fn unlink(&self, key: &str) -> Result<(), Refusal> {
        self.store_link(key, None)?;
        lock(&self.links).remove(key);
        Ok(())
    }

    fn store_link(&self, key: &str, profile: Option<&str>) -> Result<(), Refusal> {
        self.file.link(key, profile).map_err(|fault| {
            log(format_args!("fault {fault:#}"));
            "The server could not store that. Its log has the details."
        })
    }
}
