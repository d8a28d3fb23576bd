//! Many games at once, on every thread, for as long as whoever watches wants them.

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::{SEATS, SeatId};
use crate::lab::simulation::{Stopped, Watcher, in_parallel, search_dice, table_of};
use crate::lab::statistics::Figure;
use crate::rules::{Dice, Rules};

/// A search tests plans in so many seats of each game at once. A field of opponents has the others.
pub const TESTED_SEATS: usize = SEATS / 2;

/// Where games are played: under which rules, and for which watcher.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub rules: &'a Arc<Rules>,
    pub watcher: &'a dyn Watcher,
}

/// Hands out seeds, and never the same one twice. That is how a report is kept to seeds that no search has seen.
pub struct Seeds {
    next: u64,
}

impl Seeds {
    /// Runs with different seeds share none.
    pub fn of_run(seed: u32) -> Self {
        Self { next: u64::from(seed) << 32 }
    }

    pub fn take(&mut self, count: u64) -> Range<u64> {
        let first = self.next;
        self.next += count;
        first..self.next
    }
}

impl Arena<'_> {
    /// The result of `work` for each seed, in the order of the seeds.
    pub fn each<T: Send>(&self, seeds: Range<u64>, work: impl Fn(u64) -> T + Sync) -> Result<Vec<T>, Stopped> {
        in_parallel(self.watcher, seeds, work)
    }

    /// The places of the `tested` policies in one game. The `field` takes the other seats in turn. The game is given up
    /// as soon as they are all known.
    pub fn places(&self, seed: u64, tested: &[Policy], field: &[Policy]) -> Vec<u8> {
        let seating: Vec<Policy> = tested.iter().chain(field.iter().cycle()).take(SEATS).cloned().collect();
        let mut table = table_of(self.rules, seed, &seating);
        loop {
            let place = |offset: usize| table.game()[SeatId::wrapping(seed).after(offset)].placement;
            if let Some(places) = (0..tested.len()).map(place).collect() {
                return places;
            }
            table.play_round(Fight::resolve);
        }
    }

    /// The mean place of one policy against seven of another.
    pub fn mean_place(&self, seeds: Range<u64>, policy: &Policy, against: &Policy) -> Result<Figure, Stopped> {
        let place = |seed: u64| f64::from(self.places(seed, slice::from_ref(policy), slice::from_ref(against))[0]);
        Ok(Figure::mean(self.each(seeds, place)?))
    }

    /// The mean place of each policy, when they take turns in half the seats and the other half are drawn from a field.
    pub fn places_beside(&self, seeds: Range<u64>, policies: &[Policy], field: &[Policy]) -> Result<Vec<f64>, Stopped> {
        let play = |seed: u64| {
            let first = (seed % policies.len() as u64) as usize;
            let seated: Vec<usize> = (first..first + TESTED_SEATS).map(|turn| turn % policies.len()).collect();
            let tested: Vec<Policy> = seated.iter().map(|&index| policies[index].clone()).collect();
            let opponents = draw_opponents(field, &mut search_dice(seed));
            seated.into_iter().zip(self.places(seed, &tested, &opponents)).collect::<Vec<_>>()
        };
        let results = self.each(seeds, play)?.concat();
        let mean_place = |policy: usize| {
            let own = results.iter().filter(|&&(seated, _)| seated == policy);
            Figure::mean(own.map(|&(_, place)| place.into())).value
        };
        Ok((0..policies.len()).map(mean_place).collect())
    }
}

/// The mean place of each of `N` policies that took the seats in turn.
pub fn mean_places_in_turn<const N: usize>(places: &[u8]) -> [f64; N] {
    std::array::from_fn(|first| {
        let own_places = places[first..].iter().step_by(N);
        Figure::mean(own_places.map(|&place| place.into())).value
    })
}

/// One policy of a field for each seat that is not under test.
pub fn draw_opponents(field: &[Policy], dice: &mut Dice) -> Vec<Policy> {
    (TESTED_SEATS..SEATS).map(|_| field[dice.below(field.len())].clone()).collect()
}
