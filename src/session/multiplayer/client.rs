//! One session's handle on what a server's sessions share.

use std::cell::Cell;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::lobbies::{ClientId, LobbyKind, Member};
use super::{Multiplayer, Refusal};
use crate::game::SeatId;
use crate::rules::{Checksum, Difficulty, Rules};
use crate::session::allowance::Allowance;
use crate::session::locking::lock;
use crate::session::message::Mailbox;
use crate::table::{Clock, GameOptions, Name};
use crate::ui::chat::ChatText;
use crate::ui::online::{LobbyTerms, OnlineStatus, RunningGameId};

const CHAT_LINES_AT_ONCE: u32 = 4;
const CHAT_PAUSE: Duration = Duration::from_secs(2);
/// Failed tries to join a lobby, so that a private one's code is slow to guess.
const LOBBY_TRIES_AT_ONCE: u32 = 5;
const LOBBY_TRY_PAUSE: Duration = Duration::from_secs(10);
/// Wrong link codes on one connection.
const MOST_GUESSES: u32 = 5;
const NO_KEY: Refusal = "A guest has no key.";

static NEXT_ID: AtomicU64 = AtomicU64::new(0);

/// Who has connected.
#[derive(Debug, Clone, Default)]
pub struct Visitor {
    /// The hash of a verified key, in hex. None for a guest.
    pub key: Option<String>,
    /// That key as `ssh-keygen -l` shows it.
    pub fingerprint: Option<String>,
    /// The name to go by until they choose one.
    pub login: Name,
    /// What the limits for one address count them under. None for the server's own machine, which has no such limits.
    pub address: Option<IpAddr>,
    pub message_of_the_day: Option<String>,
}

pub struct Client {
    pub multiplayer: Arc<Multiplayer>,
    id: ClientId,
    pub visitor: Visitor,
    /// The key's own hash, or that of the key that it is linked to. None for a guest.
    pub profile: Option<String>,
    pub mailbox: Mailbox,
    watched: Cell<Option<RunningGameId>>,
    chat: Cell<Allowance>,
    lobby_tries: Cell<Allowance>,
    guesses: Cell<u32>,
}

impl Client {
    pub fn connect(
        multiplayer: &Arc<Multiplayer>,
        visitor: Visitor,
        profile: Option<String>,
        mailbox: Mailbox,
    ) -> Self {
        Self {
            multiplayer: Arc::clone(multiplayer),
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            visitor,
            profile,
            mailbox,
            watched: Cell::new(None),
            chat: Cell::new(Allowance::new(CHAT_PAUSE, CHAT_LINES_AT_ONCE, Instant::now())),
            lobby_tries: Cell::new(Allowance::new(LOBBY_TRY_PAUSE, LOBBY_TRIES_AT_ONCE, Instant::now())),
            guesses: Cell::new(0),
        }
    }

    pub fn disconnect(&self) {
        self.stop_browsing();
        self.watch(None);
    }

    pub fn held_seat(&self) -> Option<(RunningGameId, SeatId)> {
        self.multiplayer.seat_held_for(self.profile.as_deref()?)
    }

    pub fn status(&self) -> OnlineStatus {
        let running = &self.multiplayer.running;
        let has_seat = self.held_seat().is_some();
        let lobbies = lock(&self.multiplayer.lobbies);
        let is_browsing = lobbies.is_browsing(self.id);
        OnlineStatus {
            key: self.visitor.fingerprint.clone(),
            is_linked: self.visitor.key != self.profile,
            message_of_the_day: self.visitor.message_of_the_day.clone(),
            listed: if is_browsing { lobbies.listed() } else { Vec::new() },
            joined: lobbies.joined_by(self.id),
            has_seat,
            open_games: if is_browsing { running.open_games() } else { Vec::new() },
            watched: self.watched.get().and_then(|id| running.open_game(id)),
        }
    }

    pub fn public_name(&self, wanted: &Name) -> Name {
        self.multiplayer.files.public_name(self.profile.as_deref(), wanted)
    }

    pub fn watch(&self, game: Option<RunningGameId>) {
        let running = &self.multiplayer.running;
        if let Some(earlier) = self.watched.replace(game) {
            running.remove_onlooker(earlier, self.id);
        }
        if let Some(game) = game {
            running.add_onlooker(game, self.id, self.mailbox.clone());
        }
    }

    pub fn start_browsing(&self) {
        lock(&self.multiplayer.lobbies).start_browsing(self.id, self.mailbox.clone());
    }

    pub fn stop_browsing(&self) {
        lock(&self.multiplayer.lobbies).stop_browsing(self.id);
    }

    /// A shared game always has a clock, or one player could hold up the rest for ever.
    pub fn create_lobby(&self, name: Name, listed: bool, mut terms: LobbyTerms) -> Result<(), Refusal> {
        if terms.options.clock == Clock::Off {
            terms.options.clock = Clock::Seconds(terms.rules.game.planning_seconds);
        }
        let member = self.as_member(name)?;
        let kind = if listed { LobbyKind::Open } else { LobbyKind::Private };
        lock(&self.multiplayer.lobbies).create(member, kind, terms);
        Ok(())
    }

    pub fn join_lobby(&self, name: Name, code: &str) -> Result<(), Refusal> {
        let member = self.as_member(name)?;
        let mut allowance = self.lobby_tries.get();
        if !allowance.spend(1, Instant::now()) {
            return Err("That is too many tries. Wait a moment.");
        }
        let joined = lock(&self.multiplayer.lobbies).join(member, code);
        if joined.is_err() {
            self.lobby_tries.set(allowance);
        }
        joined
    }

    pub fn join_quick_game(&self, name: Name, rules: Arc<Rules>) -> Result<(), Refusal> {
        let member = self.as_member(name)?;
        let options = GameOptions::new(Difficulty::Normal, Clock::Seconds(rules.game.planning_seconds));
        let kind = LobbyKind::Quick(rules.mode);
        lock(&self.multiplayer.lobbies).join_or_create(member, kind, LobbyTerms { rules, options })?;
        self.multiplayer.keep_counting_down();
        Ok(())
    }

    pub fn join_rematch(&self, name: Name, game: Checksum, terms: LobbyTerms) -> Result<(), Refusal> {
        let member = self.as_member(name)?;
        lock(&self.multiplayer.lobbies).join_or_create(member, LobbyKind::Rematch(game), terms)
    }

    pub fn set_terms(&self, terms: LobbyTerms) -> Result<(), Refusal> {
        lock(&self.multiplayer.lobbies).set_terms(self.id, terms)
    }

    pub fn remove_from_lobby(&self, name: &Name) -> Result<(), Refusal> {
        lock(&self.multiplayer.lobbies).remove(self.id, name)
    }

    /// Turns this player's lobby into a shared game.
    pub fn start_game(&self) -> Result<(), Refusal> {
        lock(&self.multiplayer.lobbies).start(self.id, |terms, members| self.multiplayer.start_game(terms, members))
    }

    /// A key holds one seat at a time, so that it cannot fill the server with games that wait for it.
    fn as_member(&self, name: Name) -> Result<Member, Refusal> {
        if self.held_seat().is_some() {
            return Err("You have a seat already. Rejoin it, or resign there.");
        }
        let profile = self.profile.clone();
        Ok(Member { client: self.id, profile, address: self.visitor.address, name, mailbox: self.mailbox.clone() })
    }

    pub fn spend_on_chat(&self) -> Result<(), Refusal> {
        let mut allowance = self.chat.get();
        if !allowance.spend(1, Instant::now()) {
            return Err("That was not sent. Wait a moment between lines.");
        }
        self.chat.set(allowance);
        Ok(())
    }

    pub fn say_in_lobby(&self, text: ChatText) {
        lock(&self.multiplayer.lobbies).say(self.id, text);
    }

    fn key(&self) -> Result<&str, Refusal> {
        self.visitor.key.as_deref().ok_or(NO_KEY)
    }

    pub fn link_code(&self) -> Result<String, Refusal> {
        let profile = self.profile.as_deref().ok_or(NO_KEY)?;
        Ok(self.multiplayer.accounts.new_code(profile, Instant::now()))
    }

    pub fn link(&self, code: &str) -> Result<(), Refusal> {
        let guesses = self.guesses.get();
        if guesses >= MOST_GUESSES {
            return Err("That is too many wrong codes for one connection.");
        }
        self.guesses.set(guesses + 1);
        self.multiplayer.accounts.link(self.key()?, code, Instant::now())
    }

    pub fn unlink(&self) -> Result<(), Refusal> {
        self.multiplayer.accounts.unlink(self.key()?)
    }
}
