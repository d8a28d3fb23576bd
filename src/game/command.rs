//! What a player can do while planning, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::piece::{ConsumedPlaces, Place};
use crate::rules::{Element, Gold};

/// Its JSON form is the one that the API takes and that records store.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub enum Command {
    Buy {
        /// From 1.
        slot: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        element: Option<Element>,
    },
    Move {
        from: Place,
        to: Place,
    },
    Sell {
        at: Place,
    },
    Upgrade {
        at: Place,
        element: Element,
        /// By default, from the bench first.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        consume: Option<ConsumedPlaces>,
    },
    Reroll,
    Freeze,
    BuyXp,
    UndoSell,
    ChooseAugment {
        /// From 1.
        slot: usize,
    },
    RedrawAugments,
    /// Makes another of an avatar's elements its main one.
    Attune {
        at: Place,
        element: Element,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("That can only be done while planning.")]
    WrongPhase,
    #[error("Your game is over.")]
    GameOver,
    #[error("That costs {price} gold and you have {gold}.")]
    NotEnoughGold { price: Gold, gold: Gold },
    #[error("The shop's slots are 1 to 5.")]
    NoSuchSlot,
    #[error("That card is already sold.")]
    EmptySlot,
    #[error("A neutral card needs an element.")]
    ElementRequired,
    #[error("That card's element is {0}.")]
    WrongElement(Element),
    #[error("The pool has run out of {0}.")]
    PoolEmpty(Element),
    #[error("The bench is full: sell, upgrade or field an avatar.")]
    BenchFull,
    #[error("Your squad has room for {0} avatars: swap one out or buy XP.")]
    BoardFull(usize),
    #[error("You have no avatar on {0}.")]
    NoAvatar(Place),
    #[error("{0} is not in your half of the board.")]
    NotYourHalf(Place),
    #[error("It is already there.")]
    SamePlace,
    #[error("You are at the highest level.")]
    MaxLevel,
    #[error("It has three stars already.")]
    MaxStars,
    #[error("It has {0} already.")]
    HasElement(Element),
    #[error("The upgrade needs {missing} more {element}.")]
    NotEnoughCopies { element: Element, missing: usize },
    #[error("It must consume other one-star avatars: exactly {0} of each of its elements.")]
    BadConsume(usize),
    #[error("There is no sale to undo.")]
    NothingToUndo,
    #[error("There is a rock on {0}.")]
    Rock(Place),
    #[error("Your augments allow no upgrade of a {0}-star avatar.")]
    StarLimit(usize),
    #[error("No augment is on offer.")]
    NoOffer,
    #[error("The offer's slots are 1 to {0}.")]
    NoSuchAugment(usize),
    #[error("You have used your redraw.")]
    NoRedraw,
    #[error("There is no other augment to offer you.")]
    NothingToRedraw,
    #[error("This game has no attuning.")]
    NoAttuning,
    #[error("You cannot attune again in this round.")]
    AttunedAlready,
    #[error("Attuning needs one of its other elements, and {0} is not one.")]
    CannotAttuneTo(Element),
    #[error("A round allows at most {0} moves. You can still fight.")]
    TooManyMoves(usize),
}

impl Rejection {
    /// The API's name for it, which never changes.
    pub fn code(self) -> &'static str {
        match self {
            Self::WrongPhase => "wrong_phase",
            Self::GameOver => "game_over",
            Self::TooManyMoves(_) => "too_many_actions",
            Self::NotEnoughGold { .. } => "not_enough_gold",
            Self::NoSuchSlot | Self::NoSuchAugment(_) => "no_such_slot",
            Self::EmptySlot => "empty_slot",
            Self::ElementRequired => "element_required",
            Self::WrongElement(_) | Self::CannotAttuneTo(_) => "wrong_element",
            Self::PoolEmpty(_) => "pool_empty",
            Self::BenchFull => "bench_full",
            Self::BoardFull(_) => "board_full",
            Self::NoAvatar(_) => "no_avatar",
            Self::NotYourHalf(_) => "not_your_half",
            Self::SamePlace => "same_place",
            Self::MaxLevel => "max_level",
            Self::MaxStars | Self::StarLimit(_) => "max_stars",
            Self::HasElement(_) => "has_element",
            Self::NotEnoughCopies { .. } => "not_enough_copies",
            Self::BadConsume(_) => "bad_consume",
            Self::NothingToUndo => "nothing_to_undo",
            Self::Rock(_) => "rock",
            Self::NoOffer => "no_offer",
            Self::NoRedraw | Self::NothingToRedraw => "no_redraw",
            Self::NoAttuning | Self::AttunedAlready => "no_attunement",
        }
    }
}

pub(super) fn require(holds: bool, otherwise: Rejection) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(otherwise) }
}
