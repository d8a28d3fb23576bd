//! When a bot buys a rare card, and whom it takes off the board for it.

use super::boards::leading_main;
use super::needs::lacking_roles;
use crate::game::{Card, Command, Piece, Place, SeatView, Turn};
use crate::rules::plan::Plan;
use crate::rules::{Avatar, Element, Gold, RuleSet};

/// The cards on offer that are not rare, each with its slot, counted from 1.
pub(super) fn common_cards(view: &SeatView<'_>) -> impl Iterator<Item = (usize, Card)> + use<> {
    (1..).zip(view.me().shop).filter_map(|(slot, card)| Some((slot, card.filter(|card| card.rare.is_none())?)))
}

/// Buys and fields each rare card on offer that is cheaper than building such an avatar would be.
pub(super) fn buy_rare_cards(turn: &mut Turn<'_>, plan: &Plan) {
    for (slot, card) in (1..).zip(turn.view().me().shop) {
        let Some(card) = card else { continue };
        let Some(avatar) = card.rare_avatar() else { continue };
        let view = turn.view();
        let is_cheap = view.me().card_price(view.rules(), card) <= worth(&view, plan, avatar);
        let Some(bench) = view.me().free_bench() else { continue };
        let Some(to) = place_for(&view, plan, avatar) else { continue };
        if is_cheap && turn.attempt(Command::Buy { slot, element: None }) {
            turn.attempt(Command::Move { from: bench, to });
            // Whoever it replaced is now on the bench. A one-star avatar stays there, since it can feed an upgrade.
            if turn.view().me().at(bench).is_some_and(|replaced| replaced.avatar.stars() > 1) {
                turn.attempt(Command::Sell { at: bench });
            }
        }
    }
}

/// The cards that go into an avatar with so many stars.
fn cards_in(rules: &RuleSet, stars: usize) -> usize {
    1 + (1..stars).zip(rules.upgrades.copies).map(|(elements, copies)| elements * copies).sum::<usize>()
}

/// The most gold that the bot would pay for an avatar.
fn worth(view: &SeatView<'_>, plan: &Plan, avatar: Avatar) -> Gold {
    let rules = view.rules();
    let me = view.me();
    let breaks_one_main = plan.squad.mains == 1 && leading_main(me).is_some_and(|main| main != avatar.main());
    let has_too_many_stars = avatar.stars() > plan.squad.most_stars;
    if breaks_one_main || has_too_many_stars {
        return 0;
    }
    // An avatar that will want another star needs cards of its elements, so they must be those that the squad feeds on.
    let is_fed =
        |element: Element| me.board().iter().any(|piece| piece.avatar.elements().take(2).any(|own| own == element));
    let wants_another_star = avatar.stars() < plan.squad.most_stars.min(me.most_stars());
    if wants_another_star && !avatar.elements().all(is_fed) {
        return 0;
    }
    let new_elements = avatar.elements().filter(|&element| !me.unlocked[element]).count();
    let room_for_elements = plan.squad.width.saturating_sub(me.unlocked_count());
    let unwanted_elements = new_elements.saturating_sub(room_for_elements);
    let cost_to_build = cards_in(rules, avatar.stars()) as Gold * rules.shop.element_price;
    cost_to_build - unwanted_elements as Gold * rules.bots.stray_element_gold
}

/// A free place, or that of the weakest avatar with fewer stars whose role the squad can spare for this one's.
fn place_for(view: &SeatView<'_>, plan: &Plan, avatar: Avatar) -> Option<Place> {
    let me = view.me();
    let is_wanted = lacking_roles(view, &plan.squad)[avatar.role] > 0;
    if is_wanted && me.has_board_room() {
        return me.sensible_hex(view.rules(), avatar.role).map(Place::Board);
    }
    let can_go =
        |piece: &&Piece| piece.avatar.stars() < avatar.stars() && (is_wanted || piece.avatar.role == avatar.role);
    let rank = |piece: &&Piece| (piece.avatar.stars(), piece.avatar.role != avatar.role);
    me.board().iter().filter(can_go).min_by_key(rank).map(|piece| piece.at)
}
