//! A game as an onlooker gets it. It holds only what every rival can see, so no screen can give away more.

use std::sync::Arc;

use super::{Name, Table};
use crate::combat::{Group, Setup};
use crate::game::{Lineup, Phase, SEATS, SeatId, Standing};
use crate::rules::{Rules, Slug};

#[derive(Debug, Clone)]
pub struct PublicSeat {
    pub name: Name,
    pub is_person: bool,
    pub standing: Standing,
    /// As it last fought.
    pub board: Lineup,
    pub augments: Vec<Slug>,
    /// Its latest fight, and its group there.
    pub fight: Option<(Setup, Group)>,
}

#[derive(Debug, Clone)]
pub struct PublicGame {
    pub rules: Arc<Rules>,
    pub round: u32,
    pub phase: Phase,
    pub is_shared: bool,
    pub seats: [PublicSeat; SEATS],
}

impl PublicGame {
    /// The round whose fights the seats hold.
    pub fn round_fought(&self) -> u32 {
        self.round - u32::from(self.phase == Phase::Planning)
    }

    pub fn people(&self) -> impl Iterator<Item = &PublicSeat> {
        self.seats.iter().filter(|seat| seat.is_person)
    }
}

impl Table {
    /// Everybody who still plays must allow it. A daily game would give away its day's bots.
    pub fn is_open_to_onlookers(&self) -> bool {
        let mut playing = self.people().filter(|&(seat, _)| self.place_of(seat).is_none()).peekable();
        let is_allowed = match playing.peek() {
            Some(_) => playing.all(|(_, person)| person.allows_onlookers),
            None => self.people().all(|(_, person)| person.allows_onlookers),
        };
        is_allowed && self.options.daily.is_none()
    }

    pub fn public(&self) -> PublicGame {
        let game = &self.game;
        let seat = |seat: SeatId| PublicSeat {
            name: self.occupants[seat].name.clone(),
            is_person: self.occupants[seat].person.is_some(),
            standing: self.view(seat).standing(seat),
            board: game[seat].last_board.clone(),
            augments: game[seat].augments.clone(),
            fight: game.fight_of(seat).map(|(fight, group)| (fight.setup.clone(), group)),
        };
        PublicGame {
            rules: Arc::clone(game.rules()),
            round: game.round(),
            phase: game.phase(),
            is_shared: self.is_shared(),
            seats: SeatId::each(seat),
        }
    }
}
