//! Who is at the table: whom a phase waits for, and whether they all want a pause.

use super::{Person, Table};
use crate::game::{GameEvent, SeatId};

impl Table {
    /// Changes what is noted about a person, and ends the phase if nobody is left to wait for.
    pub fn update_person(&mut self, seat: SeatId, change: impl FnOnce(&mut Person)) -> Vec<GameEvent> {
        if let Some(person) = &mut self.occupants[seat].person {
            change(person);
        }
        self.end_phase_if_ready()
    }

    pub fn end_phase_if_ready(&mut self) -> Vec<GameEvent> {
        let is_ready = self.is_attended() && self.awaited().next().is_none();
        if is_ready && !self.awaits_arrivals { self.end_phase() } else { Vec::new() }
    }

    /// Notes a coming or going without ending the phase, since somebody who has dropped out may be back at once.
    pub fn set_present(&mut self, seat: SeatId, present: bool) {
        if let Some(person) = &mut self.occupants[seat].person {
            person.present = present && !person.has_resigned;
        }
    }

    /// The living seats whose people are here.
    fn attended(&self) -> impl Iterator<Item = (SeatId, &Person)> {
        self.people().filter(|&(seat, person)| person.present && self.game[seat].is_playing())
    }

    pub(super) fn is_attended(&self) -> bool {
        self.attended().next().is_some()
    }

    /// The people whom the phase still waits for.
    pub fn awaited(&self) -> impl Iterator<Item = SeatId> {
        self.attended().filter(|(_, person)| !person.done).map(|(seat, _)| seat)
    }

    /// The people whose agreement a pause still lacks.
    pub fn against_pause(&self) -> impl Iterator<Item = SeatId> {
        self.attended().filter(|(_, person)| !person.wants_pause).map(|(seat, _)| seat)
    }

    pub fn is_paused(&self) -> bool {
        self.is_attended() && self.against_pause().next().is_none()
    }
}
