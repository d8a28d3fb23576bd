//! The numbers of a fight's units, and sets of them.

/// A unit's number within one fight. The numbers are dealt by dice, and decide who goes first within a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(super) u8);

/// A fight has room for so many units. It is a power of two, so that a mask replaces each bounds check.
pub(super) const MAX_UNITS: usize = 64;

impl UnitId {
    /// The last place, which is always vacant because the board has fewer hexes.
    pub(super) const NOBODY: Self = Self(MAX_UNITS as u8 - 1);

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % MAX_UNITS
    }
}

/// One bit for each unit. `& 63` tells the compiler that a shift cannot overflow.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct UnitSet(u64);

impl UnitSet {
    pub fn first(count: usize) -> Self {
        Self((1 << count) - 1)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, unit: UnitId) -> bool {
        self.0 >> (unit.0 & 63) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, unit: UnitId) {
        self.0 |= 1 << (unit.0 & 63);
    }

    /// Needs no branch, for a condition that the processor cannot predict.
    #[inline]
    pub fn insert_if(&mut self, condition: bool, unit: UnitId) {
        self.0 |= u64::from(condition) << (unit.0 & 63);
    }

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0 &= !(1 << (unit.0 & 63));
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Iterator for UnitSet {
    type Item = UnitId;

    #[inline]
    fn next(&mut self) -> Option<UnitId> {
        let first = (self.0 != 0).then(|| UnitId(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
