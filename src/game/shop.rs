//! Cards, and how they are dealt.

use serde::{Deserialize, Serialize};

use super::{Game, Seat, SeatId};
use crate::rules::schema::RareCard;
use crate::rules::{Avatar, Dice, Element, Elements, Gold, Named, Purpose, Role, RuleSet, owner_of_ticket};

pub const CARDS: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub role: Role,
    /// None on a neutral card.
    pub element: Option<Element>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rare: Option<Rare>,
}

/// What a rare card has beyond an element card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rare {
    /// The first is the card's element.
    pub elements: Elements,
    /// Before perks.
    pub price: Gold,
}

impl Card {
    /// One that is not rare.
    pub fn new(role: Role, element: Option<Element>) -> Self {
        Self { role, element, rare: None }
    }

    /// The avatar of a rare card.
    pub fn rare_avatar(self) -> Option<Avatar> {
        self.rare.map(|rare| Avatar { role: self.role, elements: rare.elements })
    }
}

impl Game {
    pub(super) fn deal_new_shop(&mut self, id: SeatId) {
        self.seats[id].shop.fill(None);
        self.refill_shop(id);
    }

    /// Deals cards into the empty slots of a seat's shop, and thaws it.
    pub(super) fn refill_shop(&mut self, id: SeatId) {
        let rare = self.draw_rare(id);
        let seat = &mut self.seats[id];
        let last_new_slot = seat.shop.iter().rposition(Option::is_none);
        let mut dice = Dice::new(self.seed, Purpose::Shop, [self.round, id.index() as u32, seat.deals]);
        let neutral_millionths = seat.neutral_millionths(&self.rules, seat.unlocked_count());
        let weights = self.pool.map(|element, tokens| if seat.unlocked[element] { usize::from(tokens) } else { 0 });
        let total: usize = weights.values().sum();
        for slot in &mut seat.shop {
            // Every slot rolls all three dice, so that a frozen card does not change what the other slots get.
            let role = Role::ALL[dice.below(Role::ALL.len())];
            let is_neutral = dice.below(1_000_000) < neutral_millionths;
            let token = dice.below(total);
            if slot.is_none() {
                let element = if is_neutral { None } else { owner_of_ticket(weights, token) };
                *slot = Some(Card::new(role, element));
            }
        }
        if let Some((rare, slot)) = rare.zip(last_new_slot) {
            seat.shop[slot] = Some(rare);
        }
        seat.deals += 1;
        seat.frozen = false;
    }

    /// The rare card of a seat's next shop, if it has one. It has dice of its own, so the other cards stay as they are.
    fn draw_rare(&self, id: SeatId) -> Option<Card> {
        let seat = &self[id];
        if self.rules.shop.rare_cards.is_empty() {
            return None;
        }
        let mut dice = Dice::new(self.seed, Purpose::RareCard, [self.round, id.index() as u32, seat.deals]);
        let kind = self.draw_rare_kind(seat, &mut dice)?;
        let mut stocked: Vec<Element> = Element::all().filter(|&element| self.pool[element] > 0).collect();
        dice.shuffle(&mut stocked);
        let mut elements = Vec::new();
        for star in 0..kind.stars {
            let should_be_unlocked = star < kind.unlocked_elements;
            let unused = stocked.iter().copied().filter(|element| !elements.contains(element));
            elements.push(unused.min_by_key(|&element| seat.unlocked[element] != should_be_unlocked)?);
        }
        let element = elements.first().copied();
        let rare = Rare { elements: elements.try_into().ok()?, price: kind.price };
        Some(Card { role: dice.pick(Role::ALL)?, element, rare: Some(rare) })
    }

    /// Each kind comes in its share of all shops. If the shares pass 100 together, every shop has one, in proportion.
    fn draw_rare_kind(&self, seat: &Seat, dice: &mut Dice) -> Option<&RareCard> {
        let shares = seat.rare_shares(&self.rules, self.round);
        let all_shares: usize = shares.clone().map(|(_, share)| share).sum();
        let ticket = dice.below(all_shares.max(100));
        owner_of_ticket(shares, ticket)
    }
}

impl Seat {
    /// The kinds of rare card that may come in a round, each with its percentage of this seat's shops.
    fn rare_shares<'r>(&self, rules: &'r RuleSet, round: u32) -> impl Iterator<Item = (&'r RareCard, usize)> + Clone {
        let kinds = rules.shop.rare_cards.values().filter(move |kind| kind.first_round <= round);
        kinds.map(|kind| (kind, self.rare_share(kind.share) as usize))
    }

    /// The percentage of its shops that have a rare card in a round.
    pub fn rare_percent(&self, rules: &RuleSet, round: u32) -> i32 {
        let all_shares: usize = self.rare_shares(rules, round).map(|(_, share)| share).sum();
        all_shares.min(100) as i32
    }
}
