//! What every long run of simulated games needs: a watcher, all the threads, dice, and tables of bots.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use crate::bot::Policy;
use crate::rules::{Dice, Purpose, Rules};
use crate::table::Table;

/// Whoever waits for long work: it is told how the work goes, and can stop it.
pub trait Watcher: Sync {
    /// A new stage begins.
    fn begin(&self, stage: &str);

    /// One more piece of work is about to start. Answering false stops everything.
    fn go_on(&self) -> bool;
}

/// The watcher said stop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

/// The result of `work` for each number, in order. It is done on every thread, for as long as the watcher allows.
pub fn in_parallel<T: Send>(
    watcher: &dyn Watcher,
    numbers: Range<u64>,
    work: impl Fn(u64) -> T + Sync,
) -> Result<Vec<T>, Stopped> {
    let attempt = |number: u64| if watcher.go_on() { Ok(work(number)) } else { Err(Stopped) };
    numbers.into_par_iter().map(attempt).collect()
}

/// Dice for setting up the game or fight of a seed. They tell nothing about the dice within it.
pub fn search_dice(seed: u64) -> Dice {
    Dice::new(seed, Purpose::Search, [0; 3])
}

/// A table of eight bots. The first policy has the seat that the seed names, and the others follow it round the table.
pub fn table_of(rules: &Arc<Rules>, seed: u64, seating: &[Policy]) -> Table {
    Table::of_bots(Arc::clone(rules), seed, &seating[0], &seating[1..])
}
