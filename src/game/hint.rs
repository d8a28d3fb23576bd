//! Which upgrade one more avatar of an element would feed.

use serde::Serialize;

use super::{Card, Piece, Place, SeatView};
use crate::rules::{Avatar, Element};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct UpgradeHint {
    /// The avatar that would be fed.
    pub at: Place,
    pub element: Element,
    /// How many of that element it would then have, and how many it needs.
    pub have: usize,
    pub need: usize,
    /// Whether it would then lack nothing.
    pub completes: bool,
}

impl SeatView<'_> {
    /// How many one-star avatars of each of its elements an avatar's next star takes. None if it can have no more.
    pub fn copies_for(&self, avatar: Avatar) -> Option<usize> {
        self.me().copies_for(self.rules(), avatar)
    }

    /// How many bench avatars of an element could feed a piece. Hints never count on consuming the squad.
    pub fn spare_copies(&self, piece: &Piece, element: Element) -> usize {
        self.me().candidates(piece, element).filter(|other| !other.at.is_board()).count()
    }

    /// How many more bench avatars a piece's next star needs.
    pub fn missing_copies(&self, piece: &Piece) -> usize {
        piece.avatar.elements().map(|element| self.missing_of(piece, element)).sum()
    }

    /// The same for one of its elements.
    pub fn missing_of(&self, piece: &Piece, element: Element) -> usize {
        self.copies_for(piece.avatar).unwrap_or(0).saturating_sub(self.spare_copies(piece, element))
    }

    pub fn is_fed_by_bench(&self, piece: &Piece) -> bool {
        self.missing_copies(piece) == 0 && self.can_upgrade(piece)
    }

    /// The hint for a card's element, or for a neutral card the best of any element. A rare card feeds nothing.
    pub fn card_hint(&self, card: Card) -> Option<UpgradeHint> {
        if card.rare.is_some() {
            return None;
        }
        let elements = Element::all().filter(|&element| card.element.is_none_or(|own| own == element));
        let hints = elements.filter_map(|element| self.upgrade_hint(element));
        hints.min_by_key(|hint| (!hint.completes, !hint.at.is_board(), hint.need - hint.have))
    }

    /// The upgrade that a new avatar of this element would bring nearest, for an avatar on the board if any needs it.
    /// None if the pool has run out of the element.
    pub fn upgrade_hint(&self, element: Element) -> Option<UpgradeHint> {
        if self.pool()[element] == 0 {
            return None;
        }
        let hint_with_missing = |piece: &Piece| Some((self.hint_for(piece, element)?, self.missing_copies(piece)));
        let hints = self.me().pieces.iter().filter_map(hint_with_missing);
        let (nearest, _) = hints.min_by_key(|&(hint, missing)| (!hint.at.is_board(), missing))?;
        Some(nearest)
    }

    /// What one more avatar of an element would do for a piece. None if it needs no more of them.
    pub fn hint_for(&self, piece: &Piece, element: Element) -> Option<UpgradeHint> {
        let need = self.copies_for(piece.avatar).filter(|_| piece.avatar.has(element))?;
        let have = self.spare_copies(piece, element) + 1;
        let completes = self.missing_copies(piece) == 1;
        (have <= need).then_some(UpgradeHint { at: piece.at, element, have, need, completes })
    }
}
