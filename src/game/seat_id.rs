//! Which of a game's eight seats is meant. It indexes any array that has one value for each seat.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

pub const SEATS: usize = 8;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
pub struct SeatId(u8);

impl SeatId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..SEATS as u8).map(Self)
    }

    /// One value for each seat.
    pub fn each<T>(mut value: impl FnMut(Self) -> T) -> [T; SEATS] {
        std::array::from_fn(|index| value(Self(index as u8)))
    }

    /// The seat with this number, going on from the first after the last.
    pub fn wrapping(number: u64) -> Self {
        Self((number % SEATS as u64) as u8)
    }

    /// The seat so many places further round the table.
    pub fn after(self, places: usize) -> Self {
        Self(((self.index() + places) % SEATS) as u8)
    }

    /// Every seat, in order round the table, beginning with this one.
    pub fn round_the_table(self) -> impl Iterator<Item = Self> {
        (0..SEATS).map(move |places| self.after(places))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<SeatId> for usize {
    fn from(seat: SeatId) -> Self {
        seat.index()
    }
}

impl TryFrom<usize> for SeatId {
    type Error = String;

    fn try_from(index: usize) -> Result<Self, String> {
        Self::all().nth(index).ok_or_else(|| format!("there is no seat {index}"))
    }
}

impl<T> Index<SeatId> for [T; SEATS] {
    type Output = T;

    fn index(&self, seat: SeatId) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<SeatId> for [T; SEATS] {
    fn index_mut(&mut self, seat: SeatId) -> &mut T {
        &mut self[seat.index()]
    }
}
