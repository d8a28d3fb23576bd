//! Who acts when: a timing wheel, so that finding the next busy tick is one bit scan.

use super::unit_id::{UnitId, UnitSet};
use crate::rules::Tick;

const SLOTS: Tick = 64;

/// Tells the compiler that a branch is rare, as `std::hint::cold_path` does from Rust 1.95 on.
#[cold]
#[inline]
fn cold_path() {}

#[derive(Debug, Clone)]
pub(super) struct Schedule {
    due: [UnitSet; SLOTS as usize],
    /// One bit for each slot that holds a unit.
    busy: u64,
    next: Tick,
}

impl Schedule {
    /// Everyone is due on the first tick.
    pub fn new(units: UnitSet) -> Self {
        let mut due = [UnitSet::default(); SLOTS as usize];
        due[1] = units;
        Self { due, busy: 1 << 1, next: 1 }
    }

    /// Wakes `unit` at `wanted`, or on the next tick if that has passed. A unit that wants a longer sleep than the
    /// wheel holds is woken early, finds that it is not ready, and sleeps again. Only a step is cut short instead.
    #[inline]
    pub fn wake(&mut self, unit: UnitId, now: Tick, wanted: Tick) {
        // `clamp` would also check that its limits are in order.
        let tick = wanted.max(now + 1).min(now + SLOTS - 1);
        let slot = tick % SLOTS;
        self.due[slot as usize].insert(unit);
        self.busy |= 1 << slot;
        // This is rare. With a branch instead of `min`, the processor starts on the next tick before it knows `wanted`.
        if tick < self.next {
            cold_path();
            self.next = tick;
        }
    }

    /// Drops a unit's pending turn, and says whether it had one.
    pub fn cancel(&mut self, unit: UnitId) -> bool {
        let Some(slot) = self.due.iter_mut().find(|units| units.contains(unit)) else { return false };
        slot.remove(unit);
        true
    }

    #[inline]
    pub fn take(&mut self, tick: Tick) -> UnitSet {
        self.busy &= !(1 << (tick % SLOTS));
        let idle_ticks = self.busy.rotate_right((tick + 1) % SLOTS).trailing_zeros();
        self.next = tick + 1 + idle_ticks;
        std::mem::take(&mut self.due[(tick % SLOTS) as usize])
    }

    /// The first tick, after the one last taken, on which anyone may be due.
    #[inline]
    pub fn next(&self) -> Tick {
        self.next
    }
}
