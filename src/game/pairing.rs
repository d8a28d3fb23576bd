//! Who fights whom.

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};

use super::{Game, SEATS, SeatId};
use crate::rules::{Dice, Purpose};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Wilds,
    Player(SeatId),
    /// A copy of this seat's board.
    Ghost(SeatId),
}

impl Opponent {
    /// Whose board it is.
    pub fn owner(self) -> Option<SeatId> {
        match self {
            Self::Wilds => None,
            Self::Player(seat) | Self::Ghost(seat) => Some(seat),
        }
    }
}

/// The cost of meeting the last round's opponent again. It outweighs any count of earlier meetings.
const REPEAT_COST: u32 = 1 << 24;
/// Meeting a ghost twice in a row is bad too, but less so.
const REPEATED_GHOST_COST: u32 = REPEAT_COST / 8;

/// Neighbours in the list fight each other. With an odd number of seats, the first meets a ghost.
type PairingOrder = ArrayVec<SeatId, SEATS>;

/// The cheapest order that a search has found so far.
struct Cheapest {
    cost: u32,
    order: PairingOrder,
}

impl Game {
    /// Sets every living seat's opponent: no repeats if possible, then the fewest earlier meetings, then dice.
    pub(super) fn draw_pairings(&mut self) {
        if self.rules.is_wild_round(self.round) {
            for seat in self.seats.iter_mut().filter(|seat| seat.is_playing()) {
                seat.opponent = Opponent::Wilds;
            }
            return;
        }
        let mut dice = Dice::new(self.seed, Purpose::Pairing, [self.round, 0, 0]);
        let mut living: PairingOrder = self.living().collect();
        dice.shuffle(&mut living);
        let order = self.cheapest_order(&living);
        let (odd, paired) = order.split_at(living.len() % 2);
        if let Some(&odd) = odd.first() {
            self.seats[odd].opponent = Opponent::Ghost(self.ghost_for(odd, &living));
            self.seats[odd].meetings[odd] += 1;
        }
        for pair in paired.chunks_exact(2) {
            for (seat, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                self.seats[seat].opponent = Opponent::Player(other);
                self.seats[seat].meetings[other] += 1;
            }
        }
    }

    fn cheapest_order(&self, living: &PairingOrder) -> PairingOrder {
        let mut best = Cheapest { cost: u32::MAX, order: living.clone() };
        if living.len().is_multiple_of(2) {
            self.search_pairings(&mut living.clone(), 0, 0, &mut best);
        } else {
            for (index, &odd) in living.iter().enumerate() {
                let mut order = living.clone();
                order.remove(index);
                order.insert(0, odd);
                self.search_pairings(&mut order, 1, self.meeting_cost(odd, odd), &mut best);
            }
        }
        best.order
    }

    /// Whose ghost the odd seat meets: if possible not its last opponent's, and then that of whom it has met least.
    fn ghost_for(&self, odd: SeatId, living: &[SeatId]) -> SeatId {
        let seat = &self[odd];
        let others = living.iter().copied().filter(|&owner| owner != odd);
        others.min_by_key(|&owner| (seat.opponent.owner() == Some(owner), seat.meetings[owner])).unwrap_or(odd)
    }

    /// Tries every way to pair `order[done..]`, and keeps the first of the cheapest.
    fn search_pairings(&self, order: &mut PairingOrder, done: usize, cost: u32, best: &mut Cheapest) {
        if cost >= best.cost {
            return;
        }
        if done == order.len() {
            *best = Cheapest { cost, order: order.clone() };
        }
        for partner in done + 1..order.len() {
            order.swap(done + 1, partner);
            let cost = cost + self.meeting_cost(order[done], order[done + 1]);
            self.search_pairings(order, done + 2, cost, best);
            order.swap(done + 1, partner);
        }
    }

    /// A seat that is paired with itself meets a ghost.
    fn meeting_cost(&self, seat: SeatId, other: SeatId) -> u32 {
        let just_met = |a: SeatId, b: SeatId| self[a].opponent.owner() == Some(b);
        let repeat = match self[seat].opponent {
            Opponent::Ghost(_) if seat == other => REPEATED_GHOST_COST,
            _ if just_met(seat, other) || just_met(other, seat) => REPEAT_COST,
            _ => 0,
        };
        repeat + u32::from(self[seat].meetings[other])
    }
}
