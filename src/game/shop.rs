//! Cards, and how they are dealt.

use serde::{Deserialize, Serialize};

use super::{Game, SeatId};
use crate::rules::{Dice, Element, Gold, Named, Purpose, Role, RuleSet};

pub const CARDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub role: Role,
    /// None on a neutral card.
    pub element: Option<Element>,
}

impl Card {
    pub fn price(self, rules: &RuleSet) -> Gold {
        if self.element.is_some() { rules.shop.element_price } else { rules.shop.neutral_price }
    }
}

impl Game {
    /// Deals a seat's shop and thaws it. With `keep`, only the empty slots get new cards.
    pub(super) fn deal(&mut self, id: SeatId, keep: bool) {
        let seat = &mut self.seats[id];
        let mut dice = Dice::new(self.seed, Purpose::Shop, [self.round, id.index() as u32, seat.deals]);
        let neutral = self.rules.neutral_millionths(seat.unlocked_count());
        let weights = self.pool.map(|element, tokens| if seat.unlocked[element] { usize::from(tokens) } else { 0 });
        let total: usize = weights.values().sum();
        for slot in &mut seat.shop {
            let role = Role::ALL[dice.below(Role::ALL.len())];
            let (is_neutral, mut token) = (dice.below(1_000_000) < neutral, dice.below(total));
            let element =
                Element::all().find(|&element| token.checked_sub(weights[element]).map(|rest| token = rest).is_none());
            if !keep || slot.is_none() {
                *slot = Some(Card { role, element: element.filter(|_| !is_neutral) });
            }
        }
        seat.deals += 1;
        seat.frozen = false;
    }
}
