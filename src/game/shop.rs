//! Cards, and how they are dealt.

use enum_map::EnumMap;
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
            // Every slot rolls all three dice, so that a frozen card does not change what the other slots get.
            let role = Role::ALL[dice.below(Role::ALL.len())];
            let is_neutral = dice.below(1_000_000) < neutral;
            let token = dice.below(total);
            if !keep || slot.is_none() {
                let element = if is_neutral { None } else { element_of_token(&weights, token) };
                *slot = Some(Card { role, element });
            }
        }
        seat.deals += 1;
        seat.frozen = false;
    }
}

/// The element of the token with this number, counting through each element's tokens in turn. None if there are none.
fn element_of_token(tokens: &EnumMap<Element, usize>, number: usize) -> Option<Element> {
    let mut counted = 0;
    for (element, count) in tokens {
        counted += count;
        if number < counted {
            return Some(element);
        }
    }
    None
}
