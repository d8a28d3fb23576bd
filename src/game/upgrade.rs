//! What an upgrade consumes, and where the tokens go.

use super::command::{Rejection, require};
use super::piece::{ConsumedPlaces, Piece};
use super::seat::PastUpgrade;
use super::{Game, Seat, SeatId};
use crate::rules::augments::Perk;
use crate::rules::{Avatar, Element, MAX_STARS, RuleSet};

impl Seat {
    /// The avatars of one element that could feed `piece`, those on the bench first.
    pub fn candidates(&self, piece: &Piece, element: Element) -> impl Iterator<Item = &Piece> {
        let at = piece.at;
        self.pieces
            .iter()
            .filter(move |other| other.at != at && other.avatar.stars() == 1 && other.avatar.main() == element)
    }

    /// The avatars that an upgrade of `piece` would consume: the `given` ones if they will do. With none given, it
    /// chooses them, from the bench first.
    pub fn check_consumed(
        &self,
        rules: &RuleSet,
        piece: &Piece,
        given: Option<&ConsumedPlaces>,
    ) -> Result<ConsumedPlaces, Rejection> {
        let at_limit = if piece.avatar.stars() == MAX_STARS {
            Rejection::MaxStars
        } else {
            Rejection::StarLimit(self.most_stars())
        };
        let copies = self.copies_for(rules, piece.avatar).ok_or(at_limit)?;
        let mut consumed = ConsumedPlaces::new();
        for element in piece.avatar.elements() {
            let missing = copies.saturating_sub(self.candidates(piece, element).count());
            require(missing == 0, Rejection::NotEnoughCopies { element, missing })?;
            let places = self.candidates(piece, element).map(|other| other.at);
            consumed.extend(places.filter(|place| given.is_none_or(|given| given.contains(place))).take(copies));
        }
        let is_exact =
            |given: &ConsumedPlaces| given.len() == consumed.len() && consumed.len() == copies * piece.avatar.stars();
        require(given.is_none_or(is_exact), Rejection::BadConsume(copies))?;
        Ok(consumed)
    }
}

impl Game {
    pub(super) fn upgrade(
        &mut self,
        id: SeatId,
        mut piece: Piece,
        after: Avatar,
        added: Element,
        consumed: &ConsumedPlaces,
    ) {
        let seat = &mut self.seats[id];
        for (count, &place) in (1..).zip(consumed) {
            let Some(copy) = seat.take(place) else { continue };
            let goes_to_pool = count % self.rules.upgrades.tokens_per_return == 0;
            let holder = if goes_to_pool { &mut self.pool } else { &mut piece.tokens };
            holder[copy.avatar.main()] += 1;
            piece.paid += copy.paid;
        }
        self.pool[added] -= 1;
        piece.tokens[added] += 1;
        seat.upgrades.push(PastUpgrade { round: self.round, before: piece.avatar, added });
        let upgrades_this_round = seat.upgrades.iter().rev().take_while(|upgrade| upgrade.round == self.round).count();
        if upgrades_this_round <= seat.paid_upgrades() {
            seat.gold += seat.perks.get(Perk::UpgradeGold).max(0);
            seat.gain_xp(&self.rules, seat.perks.get(Perk::UpgradeXp).max(0));
        }
        seat.replace(Piece { avatar: after, ..piece });
    }
}
