//! Ways to reach a position quickly.

use std::sync::Arc;

use crate::combat::{Fight, Group, Outcome, Setup};
use crate::game::{Card, Command, Game, Place, Rejection, Seat, SeatId};
use crate::rules::{Element, Role, Rules};

/// The first seat is group a in every fight.
pub fn me() -> SeatId {
    SeatId::wrapping(0)
}

pub fn place(name: &str) -> Place {
    name.parse().unwrap()
}

pub fn new_game() -> Game {
    Game::new(Rules::shipped(), 1)
}

/// A game in which the first seat can afford anything.
pub fn rich_game(rules: impl Into<Arc<Rules>>) -> Game {
    let mut game = Game::new(rules.into(), 1);
    game.set(|seat| seat.gold = 1000);
    game
}

/// An engine that gives every fight to one group, with nobody lost.
pub fn won_by(winner: Option<Group>) -> impl Fn(&Rules, &Setup) -> Outcome {
    move |rules, setup| Outcome { winner, ..Fight::new(rules, setup).outcome() }
}

impl Game {
    pub(super) fn set(&mut self, edit: impl FnOnce(&mut Seat)) {
        self.edit(me(), |seat, _| edit(seat));
    }

    pub(super) fn order(&mut self, command: Command) -> Result<(), Rejection> {
        self.apply(me(), &command).map(drop)
    }

    /// Buys a neutral card onto the bench, and says where it went.
    pub(super) fn recruit(&mut self, role: Role, element: Element) -> Place {
        let at = self[me()].free_bench().unwrap();
        self.set(|seat| seat.shop[0] = Some(Card::new(role, None)));
        self.order(Command::Buy { slot: 1, element: Some(element) }).unwrap();
        at
    }

    pub(super) fn field(&mut self, role: Role, element: Element, hex: &str) -> Place {
        let from = self.recruit(role, element);
        self.order(Command::Move { from, to: place(hex) }).unwrap();
        place(hex)
    }

    /// Buys one tank of each of these elements.
    pub(super) fn stock(&mut self, elements: &[Element]) {
        for &element in elements {
            self.recruit(Role::Tank, element);
        }
    }

    pub(super) fn promote(&mut self, at: Place, element: Element) -> Result<(), Rejection> {
        self.order(Command::Upgrade { at, element, consume: None })
    }

    pub(super) fn finish_round(&mut self, winner: Option<Group>) {
        self.fight(won_by(winner));
        self.settle();
    }

    /// Plays the rounds against the Wilds, and wins them.
    pub(super) fn pass_the_wilds(&mut self) {
        (0..2).for_each(|_| self.finish_round(Some(Group::A)));
    }

    /// The first seat's avatars, as "d4 tank fire".
    pub(super) fn roster(&self) -> Vec<String> {
        let pieces = self[me()].pieces.iter();
        pieces.map(|piece| format!("{} {}", piece.at, crate::rules::Fighter::from(piece.avatar))).collect()
    }
}
