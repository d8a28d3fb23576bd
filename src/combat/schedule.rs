//! Who acts when: a timing wheel, so that finding the next busy tick is one bit scan.

use super::unit::{UnitId, UnitSet};
use crate::rules::Tick;

const SLOTS: Tick = 64;

#[derive(Debug, Clone)]
pub(super) struct Schedule {
    due: [UnitSet; SLOTS as usize],
    /// One bit for each slot that holds a unit.
    busy: u64,
}

impl Schedule {
    /// Everyone is due on the first tick.
    pub fn new(units: UnitSet) -> Self {
        let mut due = [UnitSet::default(); SLOTS as usize];
        due[1] = units;
        Self { due, busy: 1 << 1 }
    }

    /// Wakes `unit` at `wanted`, or on the next tick if that has passed. A unit that wants a longer sleep than the
    /// wheel holds is woken early, finds that it is not ready, and sleeps again.
    #[inline]
    pub fn wake(&mut self, unit: UnitId, now: Tick, wanted: Tick) {
        let slot = wanted.clamp(now + 1, now + SLOTS - 1) % SLOTS;
        self.due[slot as usize].insert(unit);
        self.busy |= 1 << slot;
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
        std::mem::take(&mut self.due[(tick % SLOTS) as usize])
    }

    /// The first tick after `now` on which anyone may be due.
    #[inline]
    pub fn next(&self, now: Tick) -> Tick {
        now + 1 + self.busy.rotate_right((now + 1) % SLOTS).trailing_zeros()
    }
}
