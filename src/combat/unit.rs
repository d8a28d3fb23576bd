//! One fighter's state during a fight.

use super::event::Status;
use super::grants::Grants;
use super::hex::{Hex, HexSet};
use super::outcome::Totals;
use super::reach::Action;
use super::setup::{Group, Placement};
use super::speed::time_at_speed;
use super::unit_id::UnitId;
use crate::rules::{Avatar, Element, Fighter, Named, Points, Role, Rules, Stats, Tick};

#[derive(Debug, Clone, Copy)]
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
    /// [`UnitId::NOBODY`] for none, which saves a branch on every turn.
    pub(super) target: UnitId,
    /// What its attack reaches. Every turn asks, so [`Self::move_to`] keeps these ready.
    pub(super) in_range: HexSet,
    pub(super) in_normal_range: HexSet,
    /// The hex that it last left, unless it has attacked or cast since.
    pub(super) came_from: Option<Hex>,
    /// Whether its last step undid the one before.
    pub(super) turned_back: bool,
    /// Its mana, minus all that the Water trait has given since tick 0. [`Self::mana`] adds that back, so the trait
    /// needs no update on each tick.
    pub(super) mana_base: i32,
    /// When its next attack or cast is due, in hundredths of a tick.
    pub(super) ready_at: u32,
    /// When its reaction is next available.
    pub(super) react_at: Tick,
    /// Each status ends at the start of its tick.
    pub(super) stunned_until: Tick,
    pub(super) slowed_until: Tick,
    pub(super) hastened_until: Tick,
    pub(super) veiled_until: Tick,
    pub(super) taunted_until: Tick,
    pub(super) burning_until: Tick,
    pub(super) burn: Burn,
    /// The strength of its slow, in percent.
    pub(super) slow: u8,
    /// The share of its length that the next stun keeps.
    pub(super) stun_share: u8,
    pub(super) grants: Grants,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Burn {
    pub source: UnitId,
    pub damage: Points,
    /// The AC that Magma takes while it lasts.
    pub armour_loss: i32,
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
            target: UnitId::NOBODY,
            in_range: HexSet::EMPTY,
            in_normal_range: HexSet::EMPTY,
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
            burn: Burn { source: UnitId(0), damage: 0, armour_loss: 0 },
            slow: 0,
            stun_share: 100,
            grants: Grants::default(),
        }
    }

    /// What fills the places of a fight that no unit takes. It is never on the board.
    pub(super) fn vacant(rules: &Rules) -> Self {
        let fighter = Avatar::new(Role::Tank, Element::Fire).into();
        Self::new(&Placement { group: Group::A, hex: Hex::CORNER, fighter }, *rules.stats(fighter))
    }

    #[inline]
    pub(super) fn move_to(&mut self, hex: Hex) {
        self.hex = hex;
        let attack = self.reach(Action::Attack);
        self.in_range = attack.in_range();
        self.in_normal_range = attack.in_normal_range();
    }

    #[inline]
    pub(super) fn target(&self) -> Option<UnitId> {
        (self.target != UnitId::NOBODY).then_some(self.target)
    }

    /// The first tick on which it may attack or cast.
    #[inline]
    pub(super) fn ready_tick(&self) -> Tick {
        self.ready_at.div_ceil(100)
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

    #[inline]
    pub(super) fn empty_mana(&mut self, tick: Tick) {
        self.mana_base = -self.stats.mana_flow * tick as i32;
    }

    /// Its AC before passives and effects.
    #[inline]
    pub fn armour_class(&self, tick: Tick) -> i32 {
        self.stats.armour_class - self.burn.armour_loss * i32::from(self.is(Status::Burning, tick))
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

    /// The statuses that hold, the most serious first, each with the ticks that it has left.
    pub fn statuses(&self, tick: Tick) -> impl Iterator<Item = (Status, Tick)> {
        let all = Status::ALL.iter();
        all.filter(move |&&status| self.is(status, tick)).map(move |&status| (status, self.until(status) - tick))
    }

    /// How long something takes, allowing for any slow.
    #[inline]
    pub(super) fn slowed_duration(&self, time: u32, tick: Tick) -> u32 {
        let slow = u32::from(self.slow) * u32::from(self.is(Status::Slowed, tick));
        time_at_speed(time, 100 - slow)
    }
}
