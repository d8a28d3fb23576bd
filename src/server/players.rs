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
    fn address(&self) -> Option<IpAddr> {
        limits::counted_address(self.peer.ip())
    }
}

/// What decides whether somebody gets in, besides who is online.
pub(super) struct Claim {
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
    pub earlier_session: Option<Receiver<()>>,
    _holding_files: Sender<()>,
}

#[derive(Default)]
struct Roll {
    /// Each with the other end of its hold on its files. A new connection of the same profile takes that.
    online: BTreeMap<u64, (OnlinePlayer, Option<Receiver<()>>)>,
    next_number: u64,
    new_profiles: BTreeMap<IpAddr, Allowance>,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Players(Mutex<Roll>);

fn daily_profiles(now: Instant) -> Allowance {
    Allowance::new(Duration::from_secs(24 * 3600) / limits::NEW_PROFILES_A_DAY, limits::NEW_PROFILES_A_DAY, now)
}

impl Roll {
    fn refusal(&self, player: &OnlinePlayer, claim: &Claim) -> Option<String> {
        let staying = self.online.values().filter(|(_, hold)| hold.is_some()).map(|(other, _)| other);
        let others: Vec<&OnlinePlayer> =
            staying.filter(|other| player.profile.is_none() || other.profile != player.profile).collect();
        let neighbours =
            others.iter().filter(|other| other.address().is_some() && other.address() == player.address()).count();
        if self.is_closed {
            Some("the server is shutting down.".into())
        } else if claim.holds_seat {
            None
        } else if others.len() >= claim.max_players {
            Some(format!("the server is full, with {} playing. Try again later.", others.len()))
        } else if neighbours >= limits::players_for_an_address(claim.max_players) {
            Some(format!("your address has {neighbours} players here already."))
        } else if claim.other_profiles? >= limits::MOST_PROFILES {
            Some(format!("the server has no room for another key's files. {AS_GUEST}"))
        } else {
            None
        }
    }

    fn spend_new_profile(&mut self, address: IpAddr, now: Instant) -> Result<(), String> {
        self.new_profiles.retain(|_, allowance| !allowance.is_full(now));
        if self.new_profiles.entry(address).or_insert_with(|| daily_profiles(now)).spend(1, now) {
            return Ok(());
        }
        Err(format!("your address has brought too many new keys today. {AS_GUEST}"))
    }
}

impl Players {
    /// Sends away any earlier connection of the same profile.
    pub fn admit(&self, player: OnlinePlayer, claim: &Claim) -> Result<Admission, String> {
        let mut roll = lock(&self.0);
        if let Some(refusal) = roll.refusal(&player, claim) {
            return Err(refusal);
        }
        let charged = player.address().filter(|_| claim.other_profiles.is_some() && !claim.holds_seat);
        if let Some(address) = charged {
            roll.spend_new_profile(address, player.since)?;
        }
        let mut same =
            roll.online.values_mut().filter(|(other, _)| player.profile.is_some() && other.profile == player.profile);
        let earlier_session = same.find_map(|(other, hold)| {
            other.mailbox.send(Message::Dismiss("Another connection with your key has taken over."));
            hold.take()
        });
        let (holding_files, hold) = mpsc::channel();
        let number = roll.next_number;
        roll.next_number += 1;
        roll.online.insert(number, (player, Some(hold)));
        Ok(Admission { number, charged, earlier_session, _holding_files: holding_files })
    }

    /// A new key that has kept nothing costs its address nothing.
    pub fn leave(&self, admission: Admission, has_made_profile: bool) {
        let mut roll = lock(&self.0);
        roll.online.remove(&admission.number);
        let repaid = admission.charged.filter(|_| !has_made_profile);
        if let Some(allowance) = repaid.and_then(|address| roll.new_profiles.get_mut(&address)) {
            allowance.give_one_back();
        }
    }

    pub fn online(&self) -> Vec<OnlinePlayer> {
        lock(&self.0).online.values().map(|(player, _)| player.clone()).collect()
    }

    pub fn close(&self, reason: &'static str) {
        let mut roll = lock(&self.0);
        roll.is_closed = true;
        for (player, _) in roll.online.values() {
            player.mailbox.send(Message::Dismiss(reason));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const OLD_KEY: Claim = Claim { max_players: 100, holds_seat: false, other_profiles: None };
    const NEW_KEY: Claim = Claim { other_profiles: Some(0), ..OLD_KEY };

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
        let admit = |address: &str, profile: usize, claim: &Claim| {
            players.admit(player(address, profile, Instant::now()), claim)
        };
        assert!((0..25).all(|profile| admit("192.0.2.1", profile, &OLD_KEY).is_ok()));
        assert!(admit("192.0.2.1", 25, &OLD_KEY).is_err_and(|reason| reason.contains("25 players here")));
        assert!(admit("192.0.2.1", 3, &OLD_KEY).is_ok() && admit("192.0.2.2", 26, &OLD_KEY).is_ok());
        assert!(admit("192.0.2.1", 27, &Claim { holds_seat: true, ..OLD_KEY }).is_ok());
        assert_eq!(limits::players_for_an_address(12), 8);
    }

    #[test]
    fn one_address_makes_twenty_profiles_a_day_and_visits_that_keep_nothing_are_free() {
        let players = Players::default();
        let now = Instant::now();
        let visit = |profile: usize, keeps: bool, at: Instant, claim: &Claim| {
            players
                .admit(player("192.0.2.1", profile, at), claim)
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
        let claim = Claim { other_profiles: Some(10_000), ..NEW_KEY };
        let refusal = Players::default().admit(player("192.0.2.1", 0, Instant::now()), &claim).err();
        assert!(refusal.is_some_and(|reason| reason.contains("no room")));
    }
}
