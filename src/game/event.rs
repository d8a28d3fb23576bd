//! What a command or the end of a round did. Messages, sounds and the API are made from these.

use super::piece::Place;
use super::result::RoundResult;
use super::seat_id::SeatId;
use crate::rules::{Avatar, Combination, Element, Gold, Slug};

/// Something that happened to one seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct GameEvent {
    pub seat: SeatId,
    pub kind: EventKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EventKind {
    Bought {
        at: Place,
        avatar: Avatar,
        price: Gold,
    },
    Moved {
        from: Place,
        to: Place,
    },
    Sold {
        at: Place,
        avatar: Avatar,
        refund: Gold,
    },
    SaleUndone {
        at: Place,
        avatar: Avatar,
    },
    Upgraded {
        at: Place,
        before: Avatar,
        after: Avatar,
    },
    Rerolled,
    ShopFrozen,
    ShopThawed,
    XpBought {
        xp: i32,
    },
    AugmentChosen {
        augment: Slug,
        /// Whether the fight began before the player had chosen.
        by_default: bool,
    },
    AugmentsRedrawn,
    Attuned {
        at: Place,
        before: Avatar,
        after: Avatar,
        price: Gold,
    },
    /// The gold is also part of the round's income.
    BossBeaten {
        gold: Gold,
        xp: i32,
    },
    /// The squad was filled and placed for the player. The single moves have no events.
    Arranged,
    /// A bench avatar took a free place in the squad as the fight began.
    AutoFielded {
        at: Place,
        avatar: Avatar,
    },
    Unlocked(Element),
    TraitTierReached {
        element: Element,
        count: u8,
        tier: usize,
    },
    CombinationFormed(Combination),
    LevelReached(usize),
    RoundEnded(RoundResult),
    /// Its life ran out. If the last seats all fall in one round, one of them is still placed first.
    Eliminated {
        placement: u8,
    },
    /// It is the only seat with life left.
    Won,
}

impl GameEvent {
    /// Results, places and augments are public, and everything else is for its own seat alone. An onlooker has no seat.
    pub fn is_visible_to(&self, viewer: Option<SeatId>) -> bool {
        let is_public = matches!(
            self.kind,
            EventKind::RoundEnded(_) | EventKind::Eliminated { .. } | EventKind::Won | EventKind::AugmentChosen { .. }
        );
        is_public || viewer == Some(self.seat)
    }
}
