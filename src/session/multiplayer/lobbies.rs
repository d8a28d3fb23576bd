//! The lobbies in which people wait for a shared game to start.

use std::collections::BTreeMap;
use std::net::IpAddr;

use super::Refusal;
use crate::game::SEATS;
use crate::rules::{Checksum, GameMode};
use crate::session::message::{Mailbox, Message};
use crate::table::Name;
use crate::ui::ScreenToOpen;
use crate::ui::chat::{ChatLine, ChatText};
use crate::ui::online::{CODE_LENGTH, LobbyTerms, LobbyView};

/// Without vowels, a code spells no word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";
/// How long a quick game waits for more people after its first.
const QUICK_SECONDS: u64 = 20;

/// Tells the connections of one server apart.
pub(super) type ClientId = u64;

pub(super) struct Member {
    pub client: ClientId,
    /// None for a guest.
    pub profile: Option<String>,
    pub address: Option<IpAddr>,
    pub name: Name,
    pub mailbox: Mailbox,
}

impl Member {
    /// A guest who connects again is known only by their address.
    fn is_same_person(&self, other: &Self) -> bool {
        if self.profile.is_some() || other.profile.is_some() {
            return self.profile == other.profile;
        }
        self.client == other.client || (self.address.is_some() && self.address == other.address)
    }

    fn tell(&self, title: &str, text: &str) {
        self.mailbox.send(Message::Open(Box::new(ScreenToOpen::Notice { title: title.into(), text: text.into() })));
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum LobbyKind {
    Open,
    Private,
    Quick(GameMode),
    /// For the players of the game with this id.
    Rematch(Checksum),
}

struct Lobby {
    code: String,
    kind: LobbyKind,
    terms: LobbyTerms,
    /// Never empty.
    members: Vec<Member>,
    /// Those who may not come back.
    removed: Vec<Member>,
    /// In seconds, for a quick game.
    starts_in: Option<u64>,
}

impl Lobby {
    fn position_of(&self, client: ClientId) -> Option<usize> {
        self.members.iter().position(|member| member.client == client)
    }

    /// The longest-standing member leads, except in a quick game, which has no leader.
    fn is_led_by(&self, client: ClientId) -> bool {
        self.position_of(client) == Some(0) && self.starts_in.is_none()
    }

    fn is_full(&self) -> bool {
        self.members.len() == SEATS
    }

    fn has_name_like(&self, name: &Name) -> bool {
        self.members.iter().any(|member| member.name.likeness() == name.likeness())
    }

    fn is_listed(&self) -> bool {
        matches!(self.kind, LobbyKind::Open | LobbyKind::Quick(_))
    }

    fn view(&self) -> LobbyView {
        LobbyView {
            code: self.code.clone(),
            listed: self.is_listed(),
            terms: self.terms.clone(),
            names: self.members.iter().map(|member| member.name.clone()).collect(),
            starts_in: self.starts_in,
        }
    }
}

#[derive(Default)]
pub(super) struct Lobbies {
    waiting: Vec<Lobby>,
    /// Those who are told of every change.
    browsers: BTreeMap<ClientId, Mailbox>,
    pub is_counting_down: bool,
    /// The server is closing, so no game starts.
    pub is_closed: bool,
}

impl Lobbies {
    /// The lobbies that anybody may join.
    pub fn listed(&self) -> Vec<LobbyView> {
        self.waiting.iter().filter(|lobby| lobby.is_listed() && !lobby.is_full()).map(Lobby::view).collect()
    }

    /// The lobby that a client is in, and their position there.
    pub fn joined_by(&self, client: ClientId) -> Option<(LobbyView, usize)> {
        self.waiting.iter().find_map(|lobby| lobby.position_of(client).map(|position| (lobby.view(), position)))
    }

    pub fn is_browsing(&self, client: ClientId) -> bool {
        self.browsers.contains_key(&client)
    }

    fn tell_browsers(&self) {
        for mailbox in self.browsers.values() {
            mailbox.send(Message::Changed);
        }
    }

    fn leave(&mut self, client: ClientId) {
        let Some(lobby) = self.waiting.iter_mut().find(|lobby| lobby.position_of(client).is_some()) else { return };
        lobby.members.retain(|member| member.client != client);
        self.waiting.retain(|lobby| !lobby.members.is_empty());
        self.tell_browsers();
    }

    /// The client hears of every change from now on. It leaves any lobby that it is in.
    pub fn start_browsing(&mut self, client: ClientId, mailbox: Mailbox) {
        self.browsers.insert(client, mailbox);
        self.leave(client);
    }

    /// The client also leaves any lobby that it is in.
    pub fn stop_browsing(&mut self, client: ClientId) {
        self.browsers.remove(&client);
        self.leave(client);
    }

    pub fn create(&mut self, member: Member, kind: LobbyKind, terms: LobbyTerms) {
        self.leave(member.client);
        let mut code = random_code(CODE_LENGTH);
        while self.waiting.iter().any(|lobby| lobby.code == code) {
            code = random_code(CODE_LENGTH);
        }
        let starts_in = matches!(kind, LobbyKind::Quick(_)).then_some(QUICK_SECONDS);
        self.waiting.push(Lobby { code, kind, terms, members: vec![member], removed: Vec::new(), starts_in });
        self.tell_browsers();
    }

    pub fn join(&mut self, member: Member, code: &str) -> Result<(), Refusal> {
        self.leave(member.client);
        let lobby = self.waiting.iter_mut().find(|lobby| lobby.code == code);
        let lobby = lobby.ok_or("No lobby has that code. It may have started.")?;
        if lobby.is_full() {
            return Err("That lobby is full.");
        }
        if lobby.removed.iter().any(|removed| removed.is_same_person(&member)) {
            return Err("You were removed from that lobby.");
        }
        let name = member.name.first_free(|name| lobby.has_name_like(name));
        lobby.members.push(Member { name, ..member });
        self.tell_browsers();
        Ok(())
    }

    /// `terms` are for a lobby that is still to be made.
    pub fn join_or_create(&mut self, member: Member, kind: LobbyKind, terms: LobbyTerms) -> Result<(), Refusal> {
        self.leave(member.client);
        let with_room = self.waiting.iter().find(|lobby| lobby.kind == kind && !lobby.is_full());
        if let Some(code) = with_room.map(|lobby| lobby.code.clone()) {
            return self.join(member, &code);
        }
        self.create(member, kind, terms);
        Ok(())
    }

    /// The index of the lobby that a client leads.
    fn led_by(&self, client: ClientId) -> Result<usize, Refusal> {
        self.waiting.iter().position(|lobby| lobby.is_led_by(client)).ok_or("Only the leader of a lobby can do that.")
    }

    pub fn set_terms(&mut self, client: ClientId, terms: LobbyTerms) -> Result<(), Refusal> {
        let index = self.led_by(client)?;
        self.waiting[index].terms = terms;
        self.tell_browsers();
        Ok(())
    }

    pub fn remove(&mut self, client: ClientId, name: &Name) -> Result<(), Refusal> {
        let index = self.led_by(client)?;
        let lobby = &mut self.waiting[index];
        let position = lobby.members.iter().position(|member| member.name == *name && member.client != client);
        let member = lobby.members.remove(position.ok_or("They have left.")?);
        member.tell("You were removed", "The lobby's leader has removed you from it.");
        lobby.removed.push(member);
        self.tell_browsers();
        Ok(())
    }

    pub fn say(&self, client: ClientId, text: ChatText) {
        let Some((lobby, position)) = self.waiting.iter().find_map(|lobby| Some((lobby, lobby.position_of(client)?)))
        else {
            return;
        };
        let line = ChatLine { speaker: Some(lobby.members[position].name.clone()), text };
        for member in &lobby.members {
            member.mailbox.send(Message::Chat(line.clone()));
        }
    }

    /// Hands a client's lobby to `start_game`, and closes it if that succeeds.
    pub fn start(
        &mut self,
        client: ClientId,
        start_game: impl FnOnce(&LobbyTerms, &[Member]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let index = self.led_by(client)?;
        if self.waiting[index].members.len() < 2 {
            return Err("A shared game needs at least two people.");
        }
        self.start_at(index, start_game)
    }

    fn start_at(
        &mut self,
        index: usize,
        start_game: impl FnOnce(&LobbyTerms, &[Member]) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if self.is_closed {
            return Err("The server is shutting down.");
        }
        start_game(&self.waiting[index].terms, &self.waiting[index].members)?;
        for member in self.waiting.remove(index).members {
            self.browsers.remove(&member.client);
        }
        self.tell_browsers();
        Ok(())
    }

    /// Lets a second pass, and starts each quick game that is due or full. Says whether any is left.
    pub fn count_down(&mut self, start_game: impl Fn(&LobbyTerms, &[Member]) -> Result<(), Refusal>) -> bool {
        for index in (0..self.waiting.len()).rev() {
            let lobby = &mut self.waiting[index];
            let Some(seconds) = lobby.starts_in else { continue };
            let seconds_left = if lobby.is_full() { 0 } else { seconds.saturating_sub(1) };
            lobby.starts_in = Some(seconds_left);
            if seconds_left == 0
                && let Err(refusal) = self.start_at(index, &start_game)
            {
                for member in self.waiting.remove(index).members {
                    member.tell("The game could not start", refusal);
                }
            }
        }
        self.tell_browsers();
        self.is_counting_down = self.waiting.iter().any(|lobby| lobby.starts_in.is_some());
        self.is_counting_down
    }
}

/// From the system's secure random numbers, since a code is all that keeps others out.
pub(super) fn random_code(length: usize) -> String {
    (0..length).map(|_| char::from(CODE_LETTERS[rand::random_range(0..CODE_LETTERS.len())])).collect()
}
