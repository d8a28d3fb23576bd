//! Who sits in a seat.

use serde::{Deserialize, Serialize};

use super::Name;
use crate::bot::{Bot, Policy};
use crate::game::{ConsumedPlaces, Place, SEATS, SeatId, is_default};
use crate::rules::{Avatar, Element, Rules};

/// An upgrade that has been started and not confirmed. The game may have changed since, so it is
/// checked again before it is used.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PendingUpgrade {
    pub at: Place,
    pub avatar: Avatar,
    pub element: Option<Element>,
    pub consume: Option<ConsumedPlaces>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Who may take this seat again, on a server.
    pub identity: Option<String>,
    /// While they are away, the seat's bot plays for them.
    pub present: bool,
    /// Whether they have finished with this phase.
    pub done: bool,
    #[serde(rename = "draft")]
    pub pending_upgrade: Option<PendingUpgrade>,
    /// The rounds that their stand-in has played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds_away: u32,
    /// No better place than this can be theirs, since they resigned or were away for too long.
    #[serde(default, skip_serializing_if = "is_default")]
    pub best_place: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_resigned: bool,
    /// Whether they have asked for a pause in this phase.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wants_pause: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub allows_onlookers: bool,
}

impl Person {
    pub fn new(identity: Option<String>) -> Self {
        Self { identity, present: true, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Occupant {
    pub name: Name,
    /// The seat's player, or its person's stand-in.
    pub bot: Bot,
    pub person: Option<Person>,
}

impl Occupant {
    /// A table of bots. Styles repeat only in the seat that the seed names, where the first person would sit.
    pub(super) fn deal(rules: &Rules, seed: u64, policy: &Policy) -> [Self; SEATS] {
        let mut bots = Bot::deal(seed, policy);
        bots.rotate_right(SeatId::wrapping(seed).index() + 1);
        bots.map(|bot| Self { name: rules.bots.styles[bot.style].name.clone().into(), bot, person: None })
    }
}
