//! What happens in a fight, for those who watch.

use super::hex::Hex;
use super::terms::{AttackTerms, Roll};
use super::unit_id::UnitId;
use crate::rules::effect_table::SourceId;
use crate::rules::{Combination, Points, Tick, named};

named!(Status, "status" {
    Stunned = "stunned", Burning = "burning", Slowed = "slowed",
    Taunted = "taunted", Hastened = "hastened", Veiled = "veiled",
});

named!(
    /// Why damage was dealt.
    Cause, "cause" {
        Attack = "attack", Riposte = "riposte", ExtraAttack = "extra_attack",
        Ability = "ability", Splash = "splash", Jump = "jump", Burn = "burn", Shock = "shock",
        Thorns = "thorns", Overheal = "overheal", Explosion = "explosion", Scorch = "scorch",
    }
);

impl Cause {
    /// Being hurt gives mana, except by burns, thorns and scorching ground.
    #[inline]
    pub(super) fn gives_no_mana(self) -> bool {
        matches!(self, Self::Burn | Self::Thorns | Self::Scorch)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Event {
    /// To the next hex, or further in a leap.
    Step {
        unit: UnitId,
        from: Hex,
        to: Hex,
    },
    /// A unit has no way to any enemy, and waits for the board to change.
    Blocked {
        unit: UnitId,
    },
    /// An attack roll. Unless it misses, a `Damage` follows at once.
    Attack {
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        terms: AttackTerms,
        roll: Roll,
    },
    Cast {
        unit: UnitId,
        target: UnitId,
    },
    /// A healer with full mana has nobody to heal, though an ally out of reach is wounded.
    Stranded {
        unit: UnitId,
    },
    /// `amount` includes what a shield `absorbed` and any overkill.
    Damage {
        unit: UnitId,
        target: UnitId,
        cause: Cause,
        amount: Points,
        absorbed: Points,
        crit: bool,
    },
    Heal {
        unit: UnitId,
        target: UnitId,
        amount: Points,
    },
    Shield {
        unit: UnitId,
        target: UnitId,
        amount: Points,
    },
    Mana {
        unit: UnitId,
        target: UnitId,
        amount: i32,
    },
    Status {
        unit: UnitId,
        target: UnitId,
        status: Status,
        ticks: Tick,
    },
    Cleanse {
        unit: UnitId,
        target: UnitId,
    },
    /// A combination acts for this unit.
    Combination {
        unit: UnitId,
        combination: Combination,
    },
    /// An augment, the twist or a creature's power acts for this unit, for the first time.
    SourceActs {
        unit: UnitId,
        source: SourceId,
        /// Whether it has not acted for anybody else of the unit's group.
        is_first: bool,
    },
    /// A unit that had no life left stays in the fight, with this much.
    Revive {
        unit: UnitId,
        life: Points,
    },
    Death {
        unit: UnitId,
    },
}

impl Event {
    /// Who acts, and on whom.
    pub fn parties(&self) -> (UnitId, Option<UnitId>) {
        match *self {
            Self::Step { unit, .. }
            | Self::Blocked { unit }
            | Self::Stranded { unit }
            | Self::Combination { unit, .. }
            | Self::SourceActs { unit, .. }
            | Self::Revive { unit, .. }
            | Self::Death { unit } => (unit, None),
            Self::Attack { unit, target, .. }
            | Self::Cast { unit, target }
            | Self::Damage { unit, target, .. }
            | Self::Heal { unit, target, .. }
            | Self::Shield { unit, target, .. }
            | Self::Mana { unit, target, .. }
            | Self::Status { unit, target, .. }
            | Self::Cleanse { unit, target } => (unit, Some(target)),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TimedEvent {
    pub tick: Tick,
    pub event: Event,
}

/// Where events go. `()` drops them, and then they are never even built.
pub trait Sink {
    const LISTENS: bool;

    fn push(&mut self, event: TimedEvent);

    #[inline]
    fn emit(&mut self, tick: Tick, event: Event) {
        if Self::LISTENS {
            self.push(TimedEvent { tick, event });
        }
    }
}

impl Sink for () {
    const LISTENS: bool = false;

    fn push(&mut self, _: TimedEvent) {}
}

impl Sink for Vec<TimedEvent> {
    const LISTENS: bool = true;

    fn push(&mut self, event: TimedEvent) {
        Vec::push(self, event);
    }
}
