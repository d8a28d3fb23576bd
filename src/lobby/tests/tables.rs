//! Lobbies for tests to start from.

use crate::combat::Fight;
use crate::game::SeatId;
use crate::lobby::format::{Stored, encode};
use crate::lobby::{Clock, Lobby, Person, Terms};
use crate::rules::{Difficulty, Rules};

pub fn lobby_at(difficulty: Difficulty, seed: u64, people: usize, clock: Clock) -> Lobby {
    let people = (0..people).map(|index| (format!("Person {index}").into(), Person::new(None))).collect();
    Lobby::new(Rules::shipped(), seed, Terms { difficulty, clock, daily: None }, people)
}

/// With seed 0, the people sit in the first seats.
pub fn lobby(people: usize, clock: Clock) -> Lobby {
    lobby_at(Difficulty::Normal, 0, people, clock)
}

/// A solo game after its person's stand-in has played so many rounds.
pub fn played(seed: u64, rounds: usize) -> Lobby {
    let mut lobby = lobby_at(Difficulty::Normal, seed, 1, Clock::Off);
    lobby.update_person(SeatId::wrapping(seed), |person| person.present = false);
    (0..rounds).for_each(|_| lobby.play_round(Fight::resolve));
    lobby.update_person(SeatId::wrapping(seed), |person| person.present = true);
    lobby
}

pub fn seat(index: u64) -> SeatId {
    SeatId::wrapping(index)
}

pub fn text_of(value: &impl Stored) -> String {
    String::from_utf8(encode(value)).unwrap()
}
