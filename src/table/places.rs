//! The place that a person is credited with. It is their seat's, unless they resigned or left the game to a bot.

use super::Table;
use super::bot_turns::BotsDue;
use crate::game::{GameEvent, SeatId};

/// A stand-in may play so many rounds for a person. Whatever it wins after that is not theirs.
pub const MOST_ROUNDS_AWAY: u32 = 3;

impl Table {
    /// The place that a seat's occupant is credited with. None until that is decided.
    pub fn place_of(&self, seat: SeatId) -> Option<u8> {
        let placement = self.game[seat].placement;
        match &self.occupants[seat].person {
            Some(person) if person.has_resigned => person.best_place,
            Some(person) => placement.map(|place| place.max(person.best_place.unwrap_or(place))),
            None => placement,
        }
    }

    pub fn has_resigned(&self, seat: SeatId) -> bool {
        self.occupants[seat].person.as_ref().is_some_and(|person| person.has_resigned)
    }

    /// The place of somebody who left now: behind everybody who is still playing.
    pub fn place_on_leaving(&self, seat: SeatId) -> u8 {
        let still_playing = self.game.living().count() as u8;
        let best_place = self.occupants[seat].person.as_ref().and_then(|person| person.best_place);
        still_playing.max(best_place.unwrap_or(1))
    }

    /// Ends a person's game. Their stand-in plays the seat from here on.
    pub fn resign(&mut self, seat: SeatId) -> Vec<GameEvent> {
        if self.place_of(seat).is_some() {
            return Vec::new();
        }
        let place = self.place_on_leaving(seat);
        self.update_person(seat, |person| {
            person.has_resigned = true;
            person.best_place = Some(place);
            person.present = false;
        })
    }

    /// Notes that these stand-ins have played a round.
    pub(super) fn count_rounds_away(&mut self, stand_ins: BotsDue) {
        for seat in SeatId::all() {
            if self.is_due(stand_ins, seat) {
                self.count_round_away(seat);
            }
        }
    }

    fn count_round_away(&mut self, seat: SeatId) {
        let place = self.place_on_leaving(seat);
        let is_playing = self.place_of(seat).is_none();
        if let Some(person) = self.occupants[seat].person.as_mut().filter(|_| is_playing) {
            person.rounds_away = person.rounds_away.saturating_add(1);
            if person.rounds_away > MOST_ROUNDS_AWAY {
                person.best_place = Some(place);
            }
        }
    }
}
