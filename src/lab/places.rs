//! Counting the places in which games ended.

use std::ops::AddAssign;

use super::statistics::Z95;
use crate::game::SEATS;

/// The mean place of equal players.
pub const MIDDLE_PLACE: f64 = (SEATS as f64 + 1.0) / 2.0;

/// How often each place was taken, from the first to the last.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Places(pub [u64; SEATS]);

impl Places {
    pub fn add(&mut self, placement: u8) {
        self.0[usize::from(placement).clamp(1, SEATS) - 1] += 1;
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn wins(&self) -> u64 {
        self.0[0]
    }

    pub fn best(&self) -> Option<u8> {
        (1..).zip(self.0).find(|&(_, count)| count > 0).map(|(place, _)| place)
    }

    /// The sum of a function of the place, over all the games.
    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        (1..).zip(self.0).map(|(place, count): (u8, _)| of(place.into()) * count as f64).sum()
    }

    pub fn mean(&self) -> f64 {
        self.sum(|place| place) / self.count().max(1) as f64
    }

    /// Half the width of the mean's 95% interval; 0 where there is too little to tell.
    pub fn ci95(&self) -> f64 {
        let mean = self.mean();
        let count = self.count().max(2) as f64;
        let variance = self.sum(|place| (place - mean).powi(2)) / (count - 1.0);
        Z95 * (variance / count).sqrt()
    }
}

impl AddAssign for Places {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }
}
