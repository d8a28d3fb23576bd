//! Tables for tests to start from.

use std::sync::Arc;

use crate::combat::Fight;
use crate::game::SeatId;
use crate::rules::{Difficulty, Rules};
use crate::store::format::{Stored, encode};
use crate::table::{Clock, GameOptions, Person, Table};

pub fn table_at(difficulty: Difficulty, seed: u64, people: usize, clock: Clock) -> Table {
    table_under(Rules::shipped(), difficulty, seed, people, clock)
}

fn table_under(rules: Arc<Rules>, difficulty: Difficulty, seed: u64, people: usize, clock: Clock) -> Table {
    let people = (0..people).map(|index| (format!("Person {index}").into(), Person::new(None))).collect();
    let mut table = Table::new(rules, seed, GameOptions::new(difficulty, clock), people);
    table.let_bots_plan();
    table
}

/// With seed 0, the people sit in the first seats.
pub fn table(people: usize, clock: Clock) -> Table {
    table_at(Difficulty::Normal, 0, people, clock)
}

/// A solo game after its person's stand-in has played so many rounds.
pub fn played(seed: u64, rounds: usize) -> Table {
    played_under(Rules::shipped(), seed, rounds)
}

pub fn played_under(rules: Arc<Rules>, seed: u64, rounds: usize) -> Table {
    let mut table = table_under(rules, Difficulty::Normal, seed, 1, Clock::Off);
    table.update_person(SeatId::wrapping(seed), |person| person.present = false);
    (0..rounds).for_each(|_| table.play_round(Fight::resolve));
    table.update_person(SeatId::wrapping(seed), |person| person.present = true);
    table
}

pub fn seat(index: u64) -> SeatId {
    SeatId::wrapping(index)
}

pub fn text_of(value: &impl Stored) -> String {
    String::from_utf8(encode(value)).unwrap()
}
