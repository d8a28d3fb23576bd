//! Ways to reach a position quickly.

use std::sync::Arc;

use serde_json::Value;

use crate::combat::{Fight, Group, Outcome, Setup};
use crate::game::{Card, Command, Game, Piece, Place, Rejection, Seat, SeatId, Tokens};
use crate::rules::tests::patched;
use crate::rules::{Element, Fighter, Gold, Role, Rules, Slug};

/// The first seat is group a in every fight.
pub fn me() -> SeatId {
    SeatId::wrapping(0)
}

pub fn place(name: &str) -> Place {
    name.parse().unwrap()
}

pub fn new_game() -> Game {
    Game::new(Rules::shipped(), 1)
}

/// A game in which the first seat can afford anything.
pub fn rich_game(rules: impl Into<Arc<Rules>>) -> Game {
    let mut game = Game::new(rules.into(), 1);
    game.set(|seat| seat.gold = 1000);
    game
}

/// A rich game of Classic under a patch.
pub fn patched_game(patch: Value) -> Game {
    rich_game(patched(&Rules::shipped(), patch).unwrap())
}

/// An engine that gives every fight to one group, with nobody lost.
pub fn won_by(winner: Option<Group>) -> impl Fn(&Rules, &Setup) -> Outcome {
    move |rules, setup| Outcome { winner, ..Fight::new(rules, setup).outcome() }
}

impl Game {
    pub(crate) fn set(&mut self, edit: impl FnOnce(&mut Seat)) {
        self.edit(me(), |seat, _| edit(seat));
    }

    pub(crate) fn order(&mut self, command: Command) -> Result<(), Rejection> {
        self.apply(me(), &command).map(drop)
    }

    /// The gold that a command takes.
    pub(crate) fn cost_of(&mut self, command: Command) -> Gold {
        let before = self[me()].gold;
        self.order(command).unwrap();
        before - self[me()].gold
    }

    /// The income of a round with this result, for a seat that holds so much gold.
    pub(crate) fn income_with(&mut self, gold: Gold, winner: Option<Group>) -> Gold {
        self.set(|seat| seat.gold = gold);
        self.finish_round(winner);
        assert_eq!(self[me()].last_result.unwrap().income, self[me()].gold - gold);
        self[me()].gold - gold
    }

    /// Chooses an augment, from an offer of that one alone.
    pub(crate) fn choose(&mut self, augment: Slug) {
        self.set(|seat| seat.offer = vec![augment]);
        self.order(Command::ChooseAugment { slot: 1 }).unwrap();
    }

    /// Buys the copies for a second star, upgrades, and sells the result. It gives the gold and the XP that the upgrade
    /// itself brought.
    pub(crate) fn upgrade_and_sell(&mut self) -> (Gold, i32) {
        let at = self.recruit(Role::Tank, Element::Fire);
        let copies = self[me()].copies_for(self.rules(), self[me()].at(at).unwrap().avatar).unwrap();
        self.stock(&vec![Element::Fire; copies]);
        let xp = self[me()].xp;
        let gold = -self.cost_of(Command::Upgrade { at, element: Element::Ice, consume: None });
        self.order(Command::Sell { at }).unwrap();
        (gold, self[me()].xp - xp)
    }

    /// The first seat's next shops.
    pub(crate) fn shops(&mut self, count: usize) -> Vec<Vec<Card>> {
        let mut deal = |_| {
            self.deal_new_shop(me());
            self[me()].shop.into_iter().flatten().collect()
        };
        (0..count).map(&mut deal).collect()
    }

    /// Buys a neutral card onto the bench, and says where it went.
    pub(crate) fn recruit(&mut self, role: Role, element: Element) -> Place {
        let at = self[me()].free_bench().unwrap();
        self.set(|seat| seat.shop[0] = Some(Card::new(role, None)));
        self.order(Command::Buy { slot: 1, element: Some(element) }).unwrap();
        at
    }

    pub(crate) fn field(&mut self, role: Role, element: Element, hex: &str) -> Place {
        let from = self.recruit(role, element);
        self.order(Command::Move { from, to: place(hex) }).unwrap();
        place(hex)
    }

    /// Buys one tank of each of these elements.
    pub(crate) fn stock(&mut self, elements: &[Element]) {
        for &element in elements {
            self.recruit(Role::Tank, element);
        }
    }

    pub(crate) fn promote(&mut self, at: Place, element: Element) -> Result<(), Rejection> {
        self.order(Command::Upgrade { at, element, consume: None })
    }

    pub(crate) fn finish_round(&mut self, winner: Option<Group>) {
        self.fight(won_by(winner));
        self.settle();
    }

    /// Plays the rounds against the Wilds, and wins them.
    pub(crate) fn pass_the_wilds(&mut self) {
        (0..2).for_each(|_| self.finish_round(Some(Group::A)));
    }

    /// The first seat's avatars, as "d4 tank fire".
    pub(crate) fn roster(&self) -> Vec<String> {
        let pieces = self[me()].pieces.iter();
        pieces.map(|piece| format!("{} {}", piece.at, crate::rules::Fighter::from(piece.avatar))).collect()
    }
}

/// Allows four standard deviations, which is nothing for a chance of 0 or 1.
#[track_caller]
pub fn assert_share<T>(sample: &[T], counts: impl Fn(&T) -> bool, chance: f64) {
    let size = sample.len() as f64;
    let share = sample.iter().filter(|item| counts(item)).count() as f64 / size;
    assert!((share - chance).abs() <= 4.0 * (chance * (1.0 - chance) / size).sqrt(), "{share} for {chance}");
}

impl Game {
    /// Replaces a seat's avatars with those of a list such as "d4 tank fire, bench1 archer ice". The pool stays whole.
    pub fn equip(&mut self, seat: SeatId, avatars: &str) {
        self.edit(seat, |seat, pool| {
            for piece in seat.pieces.take() {
                piece.tokens.iter().for_each(|(element, tokens)| pool[element] += tokens);
            }
            for (at, fighter) in avatars.split(',').filter_map(|entry| entry.trim().split_once(' ')) {
                let avatar = fighter.parse::<Fighter>().unwrap().avatar().unwrap();
                let piece = Piece {
                    at: at.parse().unwrap(),
                    avatar,
                    paid: avatar.stars() as i32,
                    tokens: Tokens::from_fn(|element| avatar.has(element).into()),
                };
                for element in avatar.elements() {
                    pool[element] -= 1;
                    seat.unlocked[element] |= piece.at.is_board();
                }
                seat.pieces.push(piece);
            }
            seat.pieces.sort_by_key(|piece| piece.at);
            seat.level = seat.level.max(seat.board().len());
        });
    }
}
