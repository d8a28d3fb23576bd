//! The lobbies in which people wait for a shared game to start.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::game::SEATS;
use crate::rules::Rules;
use crate::session::message::{Mailbox, Message};
use crate::table::{GameOptions, Name};
use crate::ui::online::{CODE_LENGTH, LobbyView};

/// Without vowels, a code spells no word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

/// Tells the connections of one server apart.
pub(super) type ClientId = u64;

pub(super) struct Member {
    pub client: ClientId,
    pub identity: Option<String>,
    pub name: Name,
    pub mailbox: Mailbox,
}

struct Lobby {
    code: String,
    listed: bool,
    rules: Arc<Rules>,
    options: GameOptions,
    /// Never empty. The first can start the game.
    members: Vec<Member>,
}

impl Lobby {
    fn position_of(&self, client: ClientId) -> Option<usize> {
        self.members.iter().position(|member| member.client == client)
    }

    fn view(&self) -> LobbyView {
        let names = self.members.iter().map(|member| member.name.clone()).collect();
        LobbyView {
            code: self.code.clone(),
            listed: self.listed,
            rules: Arc::clone(&self.rules),
            options: self.options.clone(),
            names,
        }
    }

    /// Two people of one name are told apart by a number. It goes in front, since a long name is cut at its end.
    fn unused_name(&self, wanted: &Name) -> Name {
        let mut name = wanted.clone();
        let mut number = 1;
        while self.members.iter().any(|member| member.name == name) {
            number += 1;
            name = Name::from(format!("{number} {wanted}"));
        }
        name
    }
}

#[derive(Default)]
pub(super) struct Lobbies {
    waiting: Vec<Lobby>,
    /// Those who are told of every change.
    browsers: BTreeMap<ClientId, Mailbox>,
}

impl Lobbies {
    /// The lobbies that anybody may join.
    pub fn listed(&self) -> Vec<LobbyView> {
        self.waiting.iter().filter(|lobby| lobby.listed && lobby.members.len() < SEATS).map(Lobby::view).collect()
    }

    /// The lobby that a client is in, and their position there.
    pub fn joined_by(&self, client: ClientId) -> Option<(LobbyView, usize)> {
        self.waiting.iter().find_map(|lobby| lobby.position_of(client).map(|position| (lobby.view(), position)))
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

    /// With a mailbox, a client starts to hear of changes, and without one stops.
    pub fn browse(&mut self, client: ClientId, mailbox: Option<Mailbox>) {
        match mailbox {
            Some(mailbox) => self.browsers.insert(client, mailbox),
            None => self.browsers.remove(&client),
        };
        self.leave(client);
    }

    pub fn create(&mut self, member: Member, listed: bool, rules: Arc<Rules>, options: GameOptions) {
        self.leave(member.client);
        let mut code = random_code();
        while self.waiting.iter().any(|lobby| lobby.code == code) {
            code = random_code();
        }
        self.waiting.push(Lobby { code, listed, rules, options, members: vec![member] });
        self.tell_browsers();
    }

    pub fn join(&mut self, member: Member, code: &str) -> Result<(), &'static str> {
        self.leave(member.client);
        let Some(lobby) = self.waiting.iter_mut().find(|lobby| lobby.code == code) else {
            return Err("No lobby has that code. It may have started.");
        };
        if lobby.members.len() == SEATS {
            return Err("That lobby is full.");
        }
        let name = lobby.unused_name(&member.name);
        lobby.members.push(Member { name, ..member });
        self.tell_browsers();
        Ok(())
    }

    /// Hands a client's lobby to `start_game`, and closes it if that succeeds.
    pub fn start(
        &mut self,
        client: ClientId,
        start_game: impl FnOnce(Arc<Rules>, GameOptions, &[Member]) -> Result<(), &'static str>,
    ) -> Result<(), &'static str> {
        let Some(index) = self.waiting.iter().position(|lobby| lobby.position_of(client) == Some(0)) else {
            return Err("Only the first in a lobby can start it.");
        };
        let lobby = &self.waiting[index];
        if lobby.members.len() < 2 {
            return Err("A shared game needs at least two people.");
        }
        start_game(Arc::clone(&lobby.rules), lobby.options.clone(), &lobby.members)?;
        for member in self.waiting.remove(index).members {
            self.browsers.remove(&member.client);
        }
        self.tell_browsers();
        Ok(())
    }
}

fn random_code() -> String {
    (0..CODE_LENGTH).map(|_| char::from(CODE_LETTERS[rand::random_range(0..CODE_LETTERS.len())])).collect()
}
