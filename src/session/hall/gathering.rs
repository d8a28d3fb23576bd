//! The lobbies in which people wait for a shared game to start.

use super::Visit;
use crate::game::SEATS;
use crate::table::{GameOptions, Name};
use crate::terminal::event_loop::Event;
use crate::ui::lounge::{CODE_LENGTH, Gathering};

/// Without vowels, a code spells no word.
const CODE_LETTERS: &[u8] = b"BCDFGHJKLMNPQRSTVWXZ";

pub(super) struct Member {
    pub visit: Visit,
    pub name: Name,
}

struct Waiting {
    code: String,
    listed: bool,
    terms: GameOptions,
    /// Never empty. The first can start the game.
    members: Vec<Member>,
}

impl Waiting {
    fn place_of(&self, visit: u64) -> Option<usize> {
        self.members.iter().position(|member| member.visit.id == visit)
    }

    fn describe(&self) -> Gathering {
        let names = self.members.iter().map(|member| member.name.clone()).collect();
        Gathering { code: self.code.clone(), listed: self.listed, terms: self.terms.clone(), names }
    }
}

#[derive(Default)]
pub(super) struct Gatherings {
    lobbies: Vec<Waiting>,
    /// Those who are told of every change.
    browsers: Vec<Visit>,
}

impl Gatherings {
    /// The lobbies that are listed and have room, and the one that this visitor is in.
    pub fn seen_by(&self, visit: u64) -> (Vec<Gathering>, Option<(Gathering, usize)>) {
        let open = self.lobbies.iter().filter(|lobby| lobby.listed && lobby.members.len() < SEATS);
        (
            open.map(Waiting::describe).collect(),
            self.lobbies.iter().find_map(|lobby| lobby.place_of(visit).map(|place| (lobby.describe(), place))),
        )
    }

    fn announce(&self) {
        self.browsers.iter().for_each(|browser| drop(browser.events.send(Event::Changed)));
    }

    fn leave(&mut self, visit: u64) {
        if let Some((index, place)) =
            self.lobbies.iter().enumerate().find_map(|(index, lobby)| Some((index, lobby.place_of(visit)?)))
        {
            self.lobbies[index].members.remove(place);
            self.lobbies.retain(|lobby| !lobby.members.is_empty());
            self.announce();
        }
    }

    pub fn browse(&mut self, visit: &Visit, browsing: bool) {
        self.browsers.retain(|browser| browser.id != visit.id);
        self.browsers.extend(browsing.then(|| visit.clone()));
        self.leave(visit.id);
    }

    pub fn create(&mut self, member: Member, listed: bool, terms: GameOptions) {
        self.leave(member.visit.id);
        let draw = || {
            (0..CODE_LENGTH)
                .map(|_| char::from(CODE_LETTERS[rand::random_range(0..CODE_LETTERS.len())]))
                .collect::<String>()
        };
        let code = std::iter::repeat_with(draw)
            .find(|code| self.lobbies.iter().all(|lobby| lobby.code != *code))
            .unwrap_or_default();
        self.lobbies.push(Waiting { code, listed, terms, members: vec![member] });
        self.announce();
    }

    pub fn join(&mut self, member: Member, code: &str) -> Result<(), &'static str> {
        self.leave(member.visit.id);
        let lobby = self
            .lobbies
            .iter_mut()
            .find(|lobby| lobby.code == code)
            .ok_or("No lobby has that code. It may have started.")?;
        if lobby.members.len() == SEATS {
            return Err("That lobby is full.");
        }
        // Two people of one name are told apart by a number in front, where no cut can lose it.
        let numbered = (2..).map(|number: u8| Name::from(format!("{number} {}", member.name)));
        let name = [member.name.clone()]
            .into_iter()
            .chain(numbered)
            .find(|name| lobby.members.iter().all(|other| other.name != *name));
        lobby.members.push(Member { name: name.unwrap_or_default(), visit: member.visit });
        self.announce();
        Ok(())
    }

    /// Hands a visitor's lobby to `seat`, and closes it if that succeeds.
    pub fn start(
        &mut self,
        visit: u64,
        seat: impl FnOnce(GameOptions, &[Member]) -> Result<(), &'static str>,
    ) -> Result<(), &'static str> {
        let index = self
            .lobbies
            .iter()
            .position(|lobby| lobby.place_of(visit) == Some(0))
            .ok_or("Only the first in a lobby can start it.")?;
        let lobby = &self.lobbies[index];
        if lobby.members.len() < 2 {
            return Err("A shared game needs at least two people.");
        }
        seat(lobby.terms.clone(), &lobby.members)?;
        let started = self.lobbies.remove(index);
        self.browsers.retain(|browser| started.place_of(browser.id).is_none());
        self.announce();
        Ok(())
    }
}
