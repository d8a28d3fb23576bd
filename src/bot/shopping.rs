//! How a bot spends: squad places first, then upgrades, then levels when they are due, then cards and rerolls.

use enum_map::EnumMap;

use super::budget::Budget;
use super::elements::ElementPicker;
use super::needs::{Needs, is_stopgap, lacking_roles};
use super::rares::buy_rare_cards;
use crate::game::{BENCH, CARDS, Card, Command, Piece, Place, SeatView, Turn};
use crate::rules::plan::{ElementCards, Plan};
use crate::rules::{Dice, Element, Gold, Role};

pub(super) struct Shopper<'a> {
    plan: &'a Plan,
    budget: Budget,
    picker: &'a ElementPicker<'a>,
    dice: &'a mut Dice,
    /// The cards of this shop that it has failed to notice.
    overlooked: [bool; CARDS],
}

/// A card that some upgrade needs. The least is the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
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
        // Every step either spends gold or uses up the bench, except a sale that makes room. The cap bounds those.
        const MOST_STEPS: usize = 400;
        self.look_at_shop(turn);
        for _ in 0..MOST_STEPS {
            let Some(command) = self.next_command(&turn.view()) else { break };
            let is_reroll = command == Command::Reroll;
            self.budget.rerolls -= i32::from(is_reroll && turn.view().me().free_rerolls == 0);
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

    fn next_command(&mut self, view: &SeatView<'_>) -> Option<Command> {
        if let Some(command) = self.fill_squad(view).or_else(|| self.mend_roles(view)) {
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
        if !self.overlooked[CARDS - 1] {
            buy_rare_cards(turn, self.plan);
        }
    }

    fn spare_gold(&self, view: &SeatView<'_>) -> Gold {
        view.me().gold - self.budget.savings
    }

    /// Whether it is putting its spare gold by for a level that is due.
    fn is_levelling(&self, view: &SeatView<'_>) -> bool {
        view.me().level < self.budget.level && view.me().places() < BENCH
    }

    /// Fields an avatar from the bench, or buys a better one for the free place.
    fn fill_squad(&mut self, view: &SeatView<'_>) -> Option<Command> {
        let me = view.me();
        if !me.has_board_room() {
            return None;
        }
        let lacking = lacking_roles(view, &self.plan.squad);
        let benched_roles = me.bench().iter().map(|piece| piece.avatar.role);
        let offered_roles = cards(view).map(|(_, card)| card.role);
        let role = benched_roles.chain(offered_roles).max_by_key(|&role| lacking[role])?;
        let main = self.picker.main_element(view, role)?;
        let suits = |piece: &&Piece| piece.avatar.role == role && piece.avatar.main() == main;
        let benched = match (me.bench().iter().find(suits), self.recruit(view, role, main)) {
            (Some(piece), _) => piece,
            (None, Some(buy)) => return Some(buy),
            (None, None) => match self.second_best_on_bench(view, &lacking) {
                Some(piece) => piece,
                None => return self.second_best_in_shop(view, &lacking, main),
            },
        };
        Some(Command::Move { from: benched.at, to: Place::Board(me.sensible_hex(view.rules(), benched.avatar.role)?) })
    }

    /// Buys an avatar of exactly this role and element, as cheaply as the shop allows.
    fn recruit(&self, view: &SeatView<'_>, role: Role, main: Element) -> Option<Command> {
        let buy = |slot: usize| Command::Buy { slot, element: Some(main) };
        let fitting = cards(view).filter(|&(slot, card)| card.role == role && view.allows(&buy(slot)));
        let (slot, _) = fitting.min_by_key(|&(_, card)| view.me().card_price(view.rules(), card))?;
        Some(buy(slot))
    }

    fn second_best_on_bench<'g>(&self, view: &SeatView<'g>, lacking: &EnumMap<Role, i32>) -> Option<&'g Piece> {
        let acceptable = view.me().bench().iter().filter(|piece| self.picker.would_field(view, piece.avatar));
        acceptable.max_by_key(|piece| (piece.avatar.stars(), lacking[piece.avatar.role]))
    }

    fn second_best_in_shop(&self, view: &SeatView<'_>, lacking: &EnumMap<Role, i32>, main: Element) -> Option<Command> {
        let options = cards(view).filter_map(|(slot, card)| {
            let avatar = crate::rules::Avatar::new(card.role, card.element.unwrap_or(main));
            let buy = Command::Buy { slot, element: Some(avatar.main()) };
            (self.picker.would_field(view, avatar) && view.allows(&buy)).then_some((lacking[card.role], buy))
        });
        options.max_by_key(|&(lack, _)| lack).map(|(_, buy)| buy)
    }

    /// Swaps a one-star avatar whose role the squad has too often for a benched one whose role it lacks.
    fn mend_roles(&self, view: &SeatView<'_>) -> Option<Command> {
        let lacking = lacking_roles(view, &self.plan.squad);
        let is_wanted = |piece: &&Piece| lacking[piece.avatar.role] > 0 && self.picker.would_field(view, piece.avatar);
        let stopgap = view.me().board().iter().find(|piece| is_stopgap(piece, &lacking))?;
        let wanted = view.me().bench().iter().find(is_wanted)?;
        Some(Command::Move { from: wanted.at, to: stopgap.at })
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
        let price = level_price(view).filter(|_| self.is_levelling(view))?;
        let recruit = if view.me().bench().is_empty() { view.rules().shop.neutral_price } else { 0 };
        (self.spare_gold(view) >= price + recruit).then_some(Command::BuyXp)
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
    fn gold_for(&self, view: &SeatView<'_>, offer: &Offer) -> Gold {
        if self.plan.spending.buys_bargains && offer.price <= view.rules().shop.neutral_price {
            view.me().gold
        } else if self.is_levelling(view) {
            0
        } else {
            self.spare_gold(view)
        }
    }

    /// The cards that it has noticed and has a use and room for.
    fn offers(&self, view: &SeatView<'_>, needs: &Needs) -> impl Iterator<Item = Offer> {
        let has_room_for_later = view.me().bench().len() + needs.urgent_total() < BENCH;
        let element_cards = self.plan.spending.element_cards;
        let for_neutral = self.element_for_neutral(view, needs);
        cards(view).filter_map(move |(slot, card)| {
            let element = card.element.or(for_neutral).filter(|&element| view.pool()[element] > 0)?;
            let can_wait = needs.urgent[element] == 0;
            let has_use = !can_wait || (has_room_for_later && needs.later[element] > 0);
            let price = view.me().card_price(view.rules(), card);
            let is_allowed = match element_cards {
                ElementCards::Never => card.element.is_none(),
                ElementCards::Next => price <= view.rules().shop.neutral_price || !can_wait,
                ElementCards::Any => true,
            };
            let offer = Offer { can_wait, price, slot, element };
            (has_use && is_allowed && !self.overlooked[slot - 1]).then_some(offer)
        })
    }

    /// The element that is needed most, once the element cards on offer are counted.
    fn element_for_neutral(&self, view: &SeatView<'_>, needs: &Needs) -> Option<Element> {
        let mut on_offer = EnumMap::<Element, isize>::default();
        if self.plan.spending.element_cards != ElementCards::Never {
            for element in cards(view).filter_map(|(_, card)| card.element) {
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
        (spare >= me.xp_price(rules) + cushion && me.places() < BENCH && view.allows(&Command::BuyXp))
            .then_some(Command::BuyXp)
    }

    /// Whether the cards left hold more neutral ones than new cards in their places would.
    fn is_worth_freezing(&self, view: &SeatView<'_>) -> bool {
        let neutral = cards(view).filter(|(_, card)| card.element.is_none()).count();
        let expected_millionths =
            cards(view).count() * view.me().neutral_millionths(view.rules(), view.me().unlocked_count());
        !view.me().frozen && neutral * 1_000_000 > expected_millionths
    }
}

/// The cards on offer that are not rare, each with its slot, counted from 1.
fn cards(view: &SeatView<'_>) -> impl Iterator<Item = (usize, Card)> + use<> {
    (1..).zip(view.me().shop).filter_map(|(slot, card)| Some((slot, card.filter(|card| card.rare.is_none())?)))
}

/// The gold that the next level would cost now. None at the highest.
pub(super) fn level_price(view: &SeatView<'_>) -> Option<Gold> {
    let levels = &view.rules().levels;
    let missing = view.rules().xp_to_next(view.me().level)? - view.me().xp;
    Some((missing + levels.xp_bought - 1) / levels.xp_bought * view.me().xp_price(view.rules()))
}
