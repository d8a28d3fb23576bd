//! A game in which the caller holds one or more seats.

use std::mem;
use std::sync::Arc;

use serde_json::{Value, json};

use super::failure::Failure;
use super::{events, state};
use crate::game::{GameEvent, Phase, SEATS, SeatId};
use crate::rules::{Difficulty, Rules};
use crate::table::{Clock, GameOptions, Name, Person, SeatAction, Table};

pub type GameId = u64;

/// A request's `seat`. It counts the caller's own seats from 0, wherever they are at the table.
pub type SeatNumber = usize;

#[derive(Clone)]
pub struct OpenGame {
    id: GameId,
    table: Table,
    /// The caller's seats, by their numbers.
    seats: Vec<SeatId>,
    /// For each seat, the events that no reply has given it yet.
    unread: [Vec<GameEvent>; SEATS],
}

impl OpenGame {
    pub fn new(id: GameId, rules: Arc<Rules>, seed: u64, difficulty: Difficulty, seat_count: usize) -> Self {
        let name = |number: SeatNumber| if seat_count == 1 { Name::default() } else { format!("Seat {number}").into() };
        let people = (0..seat_count).map(|number| (name(number), Person::new(None))).collect();
        let options = GameOptions::new(difficulty, Clock::Off);
        let mut table = Table::new(rules, seed, options, people);
        table.let_bots_plan();
        let seats = Table::seating_order(seed).take(seat_count).collect();
        Self { id, table, seats, unread: Default::default() }
    }

    pub fn seat(&self, number: SeatNumber) -> Result<SeatId, Failure> {
        self.seats.get(number).copied().ok_or_else(|| {
            let held = match self.seats.len() {
                1 => "only seat 0".to_owned(),
                count => format!("seats 0 to {}", count - 1),
            };
            Failure::new("unknown_seat", format!("You hold {held} in game {}.", self.id))
        })
    }

    fn check_turn(&self, seat: SeatId) -> Result<(), Failure> {
        self.table.game().check_turn(seat)?;
        if self.table.awaited().any(|awaited| awaited == seat) {
            return Ok(());
        }
        Err(Failure::new("waiting", "This seat has sent \"fight\", and waits for the seats in \"waiting_for\"."))
    }

    /// Does an action, or changes nothing. The last seat's `fight` is played through to the next round's planning.
    pub fn act(&mut self, seat: SeatId, action: SeatAction) -> Result<(), Failure> {
        self.check_turn(seat)?;
        let mut events = self.table.act(seat, action)?;
        if self.table.game().phase() == Phase::Combat {
            events.extend(self.table.end_phase());
        }
        events.extend(self.table.let_bots_plan());
        for &viewer in &self.seats {
            self.unread[viewer].extend(events.iter().filter(|event| event.is_visible_to(Some(viewer))));
        }
        Ok(())
    }

    /// Does all of the actions, or changes nothing.
    pub fn act_all(&mut self, seat: SeatId, actions: Vec<SeatAction>) -> Result<(), Failure> {
        let mut copy = self.clone();
        for (index, action) in actions.into_iter().enumerate() {
            copy.act(seat, action).map_err(|failure| failure.at_index(index))?;
        }
        *self = copy;
        Ok(())
    }

    /// The reply that gives a seat its state and its unread events, which then count as read.
    pub fn report_to(&mut self, seat: SeatId) -> Value {
        let unread = mem::take(&mut self.unread[seat]);
        json!({
            "game": self.id,
            "state": state::of(&self.table, seat, &self.seats),
            "events": events::told_to(&self.table, seat, &unread),
        })
    }

    pub fn legal_actions(&self, seat: SeatId) -> Value {
        let mut actions = Vec::new();
        if self.check_turn(seat).is_ok() {
            actions.extend(self.table.view(seat).legal().iter().map(|command| json!(command)));
            actions.extend([json!({ "type": "arrange" }), json!({ "type": "fight" })]);
        }
        json!({ "game": self.id, "actions": actions })
    }
}
