//! Who is online, and whether there is room for one more.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use super::limits;
use crate::session::allowance::Allowance;
use crate::session::locking::lock;
use crate::session::message::{Mailbox, Message};
use crate::table::Name;

const AS_GUEST: &str = "Connect as the user \"guest\" to play without.";

#[derive(Clone)]
pub(super) struct OnlinePlayer {
    pub peer: SocketAddr,
    pub login: Name,
    /// None for a guest.
    pub profile: Option<String>,
    pub mailbox: Mailbox,
    pub since: Instant,
}

impl OnlinePlayer {
    /// `stored_names` are by profile. Somebody who has none there goes by their login.
    pub fn name(&self, stored_names: &BTreeMap<String, String>) -> Name {
        let stored = self.profile.as_ref().and_then(|profile| stored_names.get(profile));
        stored.map_or_else(|| self.login.clone(), |name| name.clone().into())
    }

    fn address(&self) -> Option<IpAddr> {
        limits::counted_address(self.peer.ip())
    }

    fn shares_address_with(&self, other: &Self) -> bool {
        self.address().is_some() && self.address() == other.address()
    }

    fn shares_profile_with(&self, other: &Self) -> bool {
        self.profile.is_some() && self.profile == other.profile
    }
}

/// What decides whether somebody gets in, besides who is online.
pub(super) struct Conditions {
    pub max_players: usize,
    /// Somebody with a seat in a shared game gets in however full the server is.
    pub holds_seat: bool,
    /// For a key without a profile, how many profiles there are.
    pub other_profiles: Option<usize>,
}

/// A player's place among those online.
pub(super) struct Admission {
    number: u64,
    /// The address against which their new profile is counted.
    charged: Option<IpAddr>,
    /// Disconnects once an earlier session of the same profile has written its files.
    earlier_session: Option<Receiver<()>>,
    /// Dropping it tells a later session of the same profile that this one has written its files.
    _holding_files: Sender<()>,
}

impl Admission {
    /// Blocks until no earlier session of the same profile may still write its files.
    pub fn wait_for_earlier_session(&self) {
        if let Some(earlier) = &self.earlier_session {
            let _ = earlier.recv();
        }
    }
}

struct Registered {
    player: OnlinePlayer,
    /// Disconnects when their session has ended. None once a newer connection of the same profile has taken over.
    session_end: Option<Receiver<()>>,
}

#[derive(Default)]
struct Register {
    online: BTreeMap<u64, Registered>,
    next_number: u64,
    new_profiles: BTreeMap<IpAddr, Allowance>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Players(Mutex<Register>);

fn new_profile_allowance(now: Instant) -> Allowance {
    Allowance::new(Duration::from_secs(24 * 3600) / limits::NEW_PROFILES_A_DAY, limits::NEW_PROFILES_A_DAY, now)
}

impl Register {
    fn refusal(&self, player: &OnlinePlayer, conditions: &Conditions) -> Option<String> {
        let staying = self.online.values().filter(|entry| entry.session_end.is_some()).map(|entry| &entry.player);
        let others: Vec<&OnlinePlayer> = staying.filter(|other| !other.shares_profile_with(player)).collect();
        let neighbours = others.iter().filter(|other| other.shares_address_with(player)).count();
        if self.is_closed {
            Some("the server is shutting down.".into())
        } else if conditions.holds_seat {
            None
        } else if others.len() >= conditions.max_players {
            Some(format!("the server is full, with {} playing. Try again later.", others.len()))
        } else if neighbours >= limits::players_for_an_address(conditions.max_players) {
            Some(format!("your address has {neighbours} players here already."))
        } else if conditions.other_profiles.is_some_and(|profiles| profiles >= limits::MOST_PROFILES) {
            Some(format!("the server has no room for another key's files. {AS_GUEST}"))
        } else {
            None
        }
    }

    /// Returns the end of the session that the player takes over from, if there is one.
    fn dismiss_same_profile(&mut self, player: &OnlinePlayer) -> Option<Receiver<()>> {
        for entry in self.online.values_mut().filter(|entry| entry.player.shares_profile_with(player)) {
            entry.player.mailbox.send(Message::Dismiss("Another connection with your key has taken over."));
            if entry.session_end.is_some() {
                return entry.session_end.take();
            }
        }
        None
    }

    fn spend_new_profile(&mut self, address: IpAddr, now: Instant) -> Result<(), String> {
        self.new_profiles.retain(|_, allowance| !allowance.is_full(now));
        if self.new_profiles.entry(address).or_insert_with(|| new_profile_allowance(now)).spend(1, now) {
            return Ok(());
        }
        Err(format!("your address has brought too many new keys today. {AS_GUEST}"))
    }
}

impl Players {
    /// Sends away any earlier connection of the same profile.
    pub fn admit(&self, player: OnlinePlayer, conditions: &Conditions) -> Result<Admission, String> {
        let mut register = lock(&self.0);
        if let Some(refusal) = register.refusal(&player, conditions) {
            return Err(refusal);
        }
        let charged = player.address().filter(|_| conditions.other_profiles.is_some() && !conditions.holds_seat);
        if let Some(address) = charged {
            register.spend_new_profile(address, player.since)?;
        }
        let earlier_session = register.dismiss_same_profile(&player);
        let (holding_files, session_end) = mpsc::channel();
        let number = register.next_number;
        register.next_number += 1;
        register.online.insert(number, Registered { player, session_end: Some(session_end) });
        Ok(Admission { number, charged, earlier_session, _holding_files: holding_files })
    }

    /// A new key that has kept nothing costs its address nothing.
    pub fn leave(&self, admission: Admission, has_made_profile: bool) {
        let mut register = lock(&self.0);
        register.online.remove(&admission.number);
        let repaid = admission.charged.filter(|_| !has_made_profile);
        if let Some(allowance) = repaid.and_then(|address| register.new_profiles.get_mut(&address)) {
            allowance.give_one_back();
        }
    }

    pub fn online(&self) -> Vec<OnlinePlayer> {
        lock(&self.0).online.values().map(|entry| entry.player.clone()).collect()
    }

    pub fn close(&self, reason: &'static str) {
        let mut register = lock(&self.0);
        register.is_closed = true;
        for entry in register.online.values() {
            entry.player.mailbox.send(Message::Dismiss(reason));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD_KEY: Conditions = Conditions { max_players: 100, holds_seat: false, other_profiles: None };
    const NEW_KEY: Conditions = Conditions { other_profiles: Some(0), ..OLD_KEY };

    fn player(address: &str, profile: usize, since: Instant) -> OnlinePlayer {
        let peer = SocketAddr::new(address.parse().unwrap(), 1);
        OnlinePlayer {
            peer,
            login: Name::default(),
            profile: Some(profile.to_string()),
            mailbox: Mailbox::open().0,
            since,
        }
    }

    #[test]
    fn one_address_gets_a_quarter_of_the_places_unless_it_holds_a_seat() {
        let players = Players::default();
        let admit = |address: &str, profile: usize, conditions: &Conditions| {
            players.admit(player(address, profile, Instant::now()), conditions)
        };
        assert!((0..25).all(|profile| admit("192.0.2.1", profile, &OLD_KEY).is_ok()));
        assert!(admit("192.0.2.1", 25, &OLD_KEY).is_err_and(|reason| reason.contains("25 players here")));
        assert!(admit("192.0.2.1", 3, &OLD_KEY).is_ok() && admit("192.0.2.2", 26, &OLD_KEY).is_ok());
        assert!(admit("192.0.2.1", 27, &Conditions { holds_seat: true, ..OLD_KEY }).is_ok());
        assert_eq!(limits::players_for_an_address(12), 8);
    }

    #[test]
    fn one_address_makes_twenty_profiles_a_day_and_visits_that_keep_nothing_are_free() {
        let players = Players::default();
        let now = Instant::now();
        let visit = |profile: usize, keeps: bool, at: Instant, conditions: &Conditions| {
            players
                .admit(player("192.0.2.1", profile, at), conditions)
                .map(|admission| players.leave(admission, keeps))
                .is_ok()
        };
        assert!((0..50).all(|profile| visit(profile, false, now, &NEW_KEY)));
        assert_eq!((0..50).filter(|&profile| visit(profile, true, now, &NEW_KEY)).count(), 20);
        assert!(visit(0, false, now, &OLD_KEY));
        assert!(visit(50, true, now + Duration::from_secs(2 * 3600), &NEW_KEY));
    }

    #[test]
    fn new_keys_that_are_online_together_count_at_once() {
        let players = Players::default();
        let admit = |profile: usize| players.admit(player("192.0.2.1", profile, Instant::now()), &NEW_KEY);
        assert_eq!((0..25).flat_map(admit).count(), 20);
    }

    #[test]
    fn past_ten_thousand_profiles_a_new_key_is_refused() {
        let conditions = Conditions { other_profiles: Some(10_000), ..NEW_KEY };
        let refusal = Players::default().admit(player("192.0.2.1", 0, Instant::now()), &conditions).err();
        assert!(refusal.is_some_and(|reason| reason.contains("no room")));
    }
}
