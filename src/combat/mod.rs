//! Fights: hexes, reach, the engine, its events and fight codes. A fight is a function of its setup and rules alone.

mod ability;
mod attack;
mod census;
mod code;
mod effects;
mod event;
mod fight;
mod grants;
mod harm;
mod heat;
mod hex;
mod modifiers;
mod outcome;
mod prepared;
mod quick;
mod reach;
mod resolution;
mod schedule;
mod setup;
mod speed;
mod tactics;
mod terms;
mod traits;
mod unit;
mod unit_id;

#[cfg(test)]
pub(crate) mod tests;

pub use census::{Shortfall, helped_by, shortfall};
pub use event::{Cause, Event, Status, TimedEvent};
pub use fight::Fight;
pub use grants::squad_effects;
pub use heat::HeatMap;
pub use hex::{COLUMNS, Hex, HexSet, MIDDLE_ACROSS, ROWS};
pub use modifiers::{AttackModifier, ModifierKind};
#[cfg(test)]
pub use outcome::Totals;
pub use outcome::{Outcome, UnitReport};
pub use prepared::PreparedSquad;
pub use reach::{Action, Reach};
pub use resolution::{AttackOdds, Resolution, Resolutions};
pub use setup::{Group, Placement, Setup};
pub use tactics::TargetReason;
pub use terms::{AttackTerms, Roll, RollMode};
pub use traits::{Bonuses, Traits};
pub use unit::Unit;
pub use unit_id::UnitId;

use crate::rules::{Rules, named};

named!(Engine, "engine" { Full = "full", Quick = "quick" });

impl Engine {
    pub fn resolve(self, rules: &Rules, setup: &Setup) -> Outcome {
        match self {
            Self::Full => Fight::resolve(rules, setup),
            Self::Quick => quick::estimate(rules.under(setup.twist), setup),
        }
    }
}
