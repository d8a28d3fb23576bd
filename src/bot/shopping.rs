//! How a bot spends: squad places first, then upgrades, then levels when they are due, then cards and rerolls.

use enum_map::EnumMap;

use super::budget::Budget;
use super::elements::ElementPicker;
use super::needs::Needs;
use super::rare_cards::{buy_rare_cards, common_cards};
use super::recruiting::Recruiter;
use crate::game::{BENCH, CARDS, Command, SeatView, Turn};
use crate::rules::plan::{ElementCards, Plan};
use crate::rules::{Dice, Element, Gold, LARGEST_SQUAD};

/// Most commands spend gold or use up the bench, and so come to an end. Sales that make room could go on for ever.
const MOST_COMMANDS: usize = 400;

pub(super) struct Shopper<'a> {
    plan: &'a Plan,
    budget: Budget,
    picker: &'a ElementPicker<'a>,
    dice: &'a mut Dice,
    /// The cards of this shop that it has failed to notice.
    overlooked: [bool; CARDS],
}

/// A card that some upgrade needs. The fields are compared in order, and the lowest card is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NeededCard {
    can_wait: bool,
    price: Gold,
    slot: usize,
    element: Element,
}

impl<'a> Shopper<'a> {
    pub fn new(plan: &'a Plan, budget: Budget, picker: &'a ElementPicker<'a>, dice: &'a mut Dice) -> Self {
        Self { plan, budget, picker, dice, overlooked: [false; CARDS] }
    }

    pub fn shop(mut self, turn: &mut Turn<'_>) {
        self.look_at_shop(turn);
        for _ in 0..MOST_COMMANDS {
            let Some(command) = self.next_command(&turn.view()) else { break };
            let is_reroll = command == Command::Reroll;
            if is_reroll && turn.view().me().free_rerolls == 0 {
                self.budget.rerolls -= 1;
            }
            if !turn.attempt(command) {
                break;
            }
            if is_reroll {
                self.look_at_shop(turn);
            }
        }
        if self.plan.spending.freezes && self.is_worth_freezing(&turn.view()) {
            turn.attempt(Command::Freeze);
        }
    }

    fn next_command(&self, view: &SeatView<'_>) -> Option<Command> {
        if let Some(command) = Recruiter::new(view, &self.plan.squad, self.picker).next_command() {
            return Some(command);
        }
        let needs = Needs::of(view, self.plan);
        let needs = needs.as_ref();
        (needs.and_then(|needs| self.upgrade(view, needs)))
            .or_else(|| self.reach_level(view))
            .or_else(|| self.buy_copy(view, needs?))
            .or_else(|| self.spend_the_rest(view, needs.is_some()))
    }

    fn look_at_shop(&mut self, turn: &mut Turn<'_>) {
        if self.plan.mistakes.overlook_share > 0 {
            self.overlooked = std::array::from_fn(|_| self.dice.chance(self.plan.mistakes.overlook_share));
        }
        // A new shop has its rare card, if any, in the last slot.
        if !self.overlooked[CARDS - 1] {
            buy_rare_cards(turn, self.plan);
        }
    }

    fn spare_gold(&self, view: &SeatView<'_>) -> Gold {
        view.me().gold - self.budget.savings
    }

    /// Whether it is putting its spare gold by for a level that is due.
    fn is_levelling(&self, view: &SeatView<'_>) -> bool {
        view.me().level < self.budget.level && view.me().places() < LARGEST_SQUAD
    }

    /// Upgrades a member of the squad that the bench alone can feed.
    fn upgrade(&self, view: &SeatView<'_>, needs: &Needs) -> Option<Command> {
        if needs.urgent_total() > 0 {
            return None;
        }
        let (at, element) = self.picker.upgrade(view, &needs.next)?;
        Some(Command::Upgrade { at, element, consume: None })
    }

    /// Buys XP when a level is due and can be had this round, with an avatar for the new place.
    fn reach_level(&self, view: &SeatView<'_>) -> Option<Command> {
        let price = view.me().level_price(view.rules()).filter(|_| self.is_levelling(view))?;
        let recruit_price = if view.me().bench().is_empty() { view.rules().shop.neutral_price } else { 0 };
        (self.spare_gold(view) >= price + recruit_price).then_some(Command::BuyXp)
    }

    /// Buys the card that its upgrades need most. With a full bench, it first sells one that they need less.
    fn buy_copy(&self, view: &SeatView<'_>, needs: &Needs) -> Option<Command> {
        let affordable = self.offers(view, needs).filter(|offer| offer.price <= self.gold_for(view, offer));
        let offer = affordable.min()?;
        if view.me().free_bench().is_some() {
            return Some(Command::Buy { slot: offer.slot, element: Some(offer.element) });
        }
        let spare = view.me().bench().iter().filter(|piece| needs.surplus[piece.avatar.main()] > 0);
        let least_needed = spare.max_by_key(|piece| (needs.surplus[piece.avatar.main()], piece.paid))?;
        Some(Command::Sell { at: least_needed.at })
    }

    /// The most that it would pay for a card now.
    fn gold_for(&self, view: &SeatView<'_>, offer: &NeededCard) -> Gold {
        if self.plan.spending.buys_bargains && offer.price <= view.rules().shop.neutral_price {
            view.me().gold
        } else if self.is_levelling(view) {
            0
        } else {
            self.spare_gold(view)
        }
    }

    /// The cards that it has noticed and has a use and room for.
    fn offers(&self, view: &SeatView<'_>, needs: &Needs) -> impl Iterator<Item = NeededCard> {
        let has_room_for_later = view.me().bench().len() + needs.urgent_total() < BENCH;
        let element_cards = self.plan.spending.element_cards;
        let for_neutral = self.element_for_neutral(view, needs);
        common_cards(view).filter_map(move |(slot, card)| {
            let element = card.element.or(for_neutral).filter(|&element| view.pool()[element] > 0)?;
            let can_wait = needs.urgent[element] == 0;
            let has_use = !can_wait || (has_room_for_later && needs.later[element] > 0);
            let price = view.me().card_price(view.rules(), card);
            let is_allowed = match element_cards {
                ElementCards::Never => card.element.is_none(),
                ElementCards::Next => price <= view.rules().shop.neutral_price || !can_wait,
                ElementCards::Any => true,
            };
            let offer = NeededCard { can_wait, price, slot, element };
            (has_use && is_allowed && !self.overlooked[slot - 1]).then_some(offer)
        })
    }

    /// The element that is needed most, once the element cards on offer are counted.
    fn element_for_neutral(&self, view: &SeatView<'_>, needs: &Needs) -> Option<Element> {
        let mut on_offer = EnumMap::<Element, isize>::default();
        if self.plan.spending.element_cards != ElementCards::Never {
            for element in common_cards(view).filter_map(|(_, card)| card.element) {
                on_offer[element] += 1;
            }
        }
        let stocked = Element::all().filter(|&element| view.pool()[element] > 0);
        stocked.max_by_key(|&element| {
            let urgent = needs.urgent[element] as isize;
            (urgent > 0, urgent - on_offer[element], needs.later[element])
        })
    }

    /// Rerolls while there is something to look for. With nothing left to upgrade, buys XP.
    fn spend_the_rest(&self, view: &SeatView<'_>, has_needs: bool) -> Option<Command> {
        let rules = view.rules();
        let spare = self.spare_gold(view);
        let me = view.me();
        let has_free_place = me.has_board_room();
        if me.free_rerolls > 0 && me.gold > 0 && (has_free_place || has_needs) {
            return Some(Command::Reroll);
        }
        let is_searching = has_free_place || (has_needs && !self.is_levelling(view));
        if is_searching && self.budget.rerolls > 0 {
            return (spare >= me.reroll_price(rules) + self.plan.spending.reroll_reserve).then_some(Command::Reroll);
        }
        // A bot that will not reroll still has to spend, so what it holds beyond one step of interest goes on XP.
        let cushion = if has_needs { rules.economy.gold_per_interest } else { 0 };
        let wants_xp = spare >= me.xp_price(rules) + cushion && me.places() < LARGEST_SQUAD;
        (wants_xp && view.allows(&Command::BuyXp)).then_some(Command::BuyXp)
    }

    /// Whether the cards left hold more neutral ones than new cards in their places would.
    fn is_worth_freezing(&self, view: &SeatView<'_>) -> bool {
        let neutral = common_cards(view).filter(|(_, card)| card.element.is_none()).count();
        let expected_millionths =
            common_cards(view).count() * view.me().neutral_millionths(view.rules(), view.me().unlocked_count());
        !view.me().frozen && neutral * 1_000_000 > expected_millionths
    }
}
