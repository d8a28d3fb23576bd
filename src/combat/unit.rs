//! One fighter's state during a fight.

use super::event::Status;
use super::hex::Hex;
use super::outcome::Totals;
use super::setup::{Group, Placement};
use crate::rules::{Fighter, Points, Stats, Tick};

/// A unit's handle within one fight. Handles are dealt by dice, and settle who goes first within a tick.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct UnitId(pub(super) u8);

impl UnitId {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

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

    #[inline]
    pub fn remove(&mut self, unit: UnitId) {
        self.0 &= !(1 << (unit.0 & 63));
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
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

#[derive(Debug, Clone)]
pub struct Unit {
    pub fighter: Fighter,
    pub group: Group,
    pub start: Hex,
    /// Where it stands, or where it fell.
    pub hex: Hex,
    /// Its numbers, traits included.
    pub stats: Stats,
    pub life: Points,
    pub shield: Points,
    pub totals: Totals,
    pub(super) target: Option<UnitId>,
    /// The hex that it last left, unless it has attacked or cast since.
    pub(super) came_from: Option<Hex>,
    /// Whether its last step undid the one before.
    pub(super) turned_back: bool,
    /// Its mana less the Water trait's flow since tick 0, which then needs no upkeep.
    pub(super) mana_base: i32,
    /// When its next attack or cast is due, in hundredths of a tick.
    pub(super) ready_at: u32,
    pub(super) react_at: Tick,
    /// A status holds before the tick named here.
    pub(super) stunned_until: Tick,
    pub(super) slowed_until: Tick,
    pub(super) hastened_until: Tick,
    pub(super) veiled_until: Tick,
    pub(super) taunted_until: Tick,
    pub(super) burning_until: Tick,
    pub(super) burn: Burn,
    pub(super) slow: u8,
    /// The share of its length that the next stun keeps.
    pub(super) stun_share: u8,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Burn {
    pub source: UnitId,
    pub damage: Points,
    /// The AC that Magma takes while it lasts.
    pub melt: i32,
}

impl Unit {
    #[inline]
    pub(super) fn new(placement: &Placement, stats: Stats) -> Self {
        Self {
            fighter: placement.fighter,
            group: placement.group,
            start: placement.hex,
            hex: placement.hex,
            life: stats.life,
            shield: stats.starting_shield,
            stats,
            totals: Totals::default(),
            target: None,
            came_from: None,
            turned_back: false,
            mana_base: 0,
            ready_at: 0,
            react_at: 0,
            stunned_until: 0,
            slowed_until: 0,
            hastened_until: 0,
            veiled_until: 0,
            taunted_until: 0,
            burning_until: 0,
            burn: Burn { source: UnitId(0), damage: 0, melt: 0 },
            slow: 0,
            stun_share: 100,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    #[inline]
    pub fn missing_life(&self) -> Points {
        self.stats.life - self.life
    }

    /// In hundredths.
    #[inline]
    pub fn mana(&self, tick: Tick) -> i32 {
        (self.mana_base + self.stats.mana_flow * tick as i32).min(self.stats.mana_to_cast)
    }

    #[inline]
    pub(super) fn gain_mana(&mut self, amount: i32) {
        self.mana_base = (self.mana_base + amount * self.stats.mana_scale).min(self.stats.mana_to_cast);
    }

    /// Its AC before effect layers.
    #[inline]
    pub fn armour_class(&self, tick: Tick) -> i32 {
        self.stats.armour_class - self.burn.melt * i32::from(self.is(Status::Burning, tick))
    }

    #[inline]
    pub(super) fn until(&self, status: Status) -> Tick {
        match status {
            Status::Stunned => self.stunned_until,
            Status::Burning => self.burning_until,
            Status::Slowed => self.slowed_until,
            Status::Taunted => self.taunted_until,
            Status::Hastened => self.hastened_until,
            Status::Veiled => self.veiled_until,
        }
    }

    #[inline]
    pub fn is(&self, status: Status, tick: Tick) -> bool {
        tick < self.until(status)
    }

    /// The statuses that hold, the gravest first, each with the ticks that it has left.
    pub fn statuses(&self, tick: Tick) -> impl Iterator<Item = (Status, Tick)> {
        let all = <Status as crate::rules::Named>::ALL.iter();
        all.filter(move |&&status| self.is(status, tick)).map(move |&status| (status, self.until(status) - tick))
    }

    /// A span of time as a slow stretches it.
    #[inline]
    pub(super) fn dragged(&self, time: u32, tick: Tick) -> u32 {
        time * 100 / (100 - u32::from(self.slow) * u32::from(self.is(Status::Slowed, tick)))
    }
}
