//! A game as one seat may see it.

use enum_map::EnumMap;

use super::command::{Command, Rejection};
use super::pairing::Opponent;
use super::piece::{Lineup, Piece, Place};
use super::result::RoundResult;
use super::round::RoundFight;
use super::shop::CARDS;
use super::{Game, Phase, SEATS, Seat, SeatId, Tokens};
use crate::combat::{Group, HexSet};
use crate::rules::schema::Boss;
use crate::rules::{Element, Rules, Slug};

/// Everything of its own, and of the others only what is public.
#[derive(Debug, Clone, Copy)]
pub struct SeatView<'g> {
    game: &'g Game,
    seat: SeatId,
    /// The seats whose boards it sees as they stand, rather than as they last fought.
    open_boards: [bool; SEATS],
}

/// What everybody knows about a seat.
#[derive(Debug, Clone, Copy)]
pub struct Standing {
    pub seat: SeatId,
    pub life: i32,
    pub streak: i32,
    pub placement: Option<u8>,
    pub opponent: Opponent,
    pub last_result: Option<RoundResult>,
}

impl Game {
    pub fn view(&self, seat: SeatId, open_boards: [bool; SEATS]) -> SeatView<'_> {
        SeatView { game: self, seat, open_boards }
    }
}

impl<'g> SeatView<'g> {
    pub fn seat(&self) -> SeatId {
        self.seat
    }

    pub fn me(&self) -> &'g Seat {
        &self.game[self.seat]
    }

    pub fn rules(&self) -> &'g Rules {
        &self.game.rules
    }

    pub fn round(&self) -> u32 {
        self.game.round
    }

    pub fn phase(&self) -> Phase {
        self.game.phase
    }

    pub fn pool(&self) -> &'g Tokens {
        &self.game.pool
    }

    pub fn check(&self, command: &Command) -> Result<(), Rejection> {
        self.game.check(self.seat, command)
    }

    pub fn allows(&self, command: &Command) -> bool {
        self.check(command).is_ok()
    }

    pub fn standing(&self, seat: SeatId) -> Standing {
        let Seat { life, streak, placement, opponent, last_result, .. } = self.game[seat];
        Standing { seat, life, streak, placement, opponent, last_result }
    }

    /// The living by life, then the eliminated by place.
    pub fn standings(&self) -> Vec<Standing> {
        let mut standings: Vec<_> = SeatId::all().map(|seat| self.standing(seat)).collect();
        standings.sort_by_key(|standing| (standing.placement, -standing.life, standing.seat != self.seat));
        standings
    }

    /// Whether [`Self::board_of`] gives the board as it stands.
    pub fn sees_live(&self, seat: SeatId) -> bool {
        (seat == self.seat || self.open_boards[seat]) && self.game[seat].is_playing()
    }

    pub fn board_of(&self, seat: SeatId) -> Lineup {
        if self.sees_live(seat) { self.game[seat].lineup() } else { self.game[seat].last_board.clone() }
    }

    /// Everybody's augments are public from the moment that they are chosen.
    pub fn augments_of(&self, seat: SeatId) -> &'g [Slug] {
        &self.game[seat].augments
    }

    /// The augments of this round's opponent.
    pub fn enemy_augments(&self) -> &'g [Slug] {
        self.me().opponent.owner().map_or(&[], |owner| self.augments_of(owner))
    }

    /// The augments that a redraw could bring.
    pub fn other_augments(&self) -> Vec<Slug> {
        self.game.augments_to_offer(self.seat)
    }

    /// This round's boss.
    pub fn boss(&self) -> Option<&'g Boss> {
        self.game.boss_of(self.game.round)
    }

    /// The next boss after this round. It is known from the start, so that a squad can be built to meet it.
    pub fn next_boss(&self) -> Option<&'g Boss> {
        let rounds = self.rules().wilds.bosses.values().map(|boss| boss.round);
        self.game.boss_of(rounds.filter(|&round| round > self.game.round).min()?)
    }

    /// The boards that a seat has lately fought with, the oldest first.
    pub fn past_boards(&self, seat: SeatId) -> impl DoubleEndedIterator<Item = &'g Lineup> {
        let seat = &self.game[seat];
        seat.earlier_boards.iter().chain([&seat.last_board])
    }

    /// A game to play ahead in. It holds only what this seat sees, and its shops are dealt from `seed`.
    pub fn imagine(&self, seed: u64) -> Game {
        let seats = SeatId::each(|id| {
            let seat = &self.game[id];
            if id == self.seat {
                return seat.clone();
            }
            Seat {
                life: seat.life,
                streak: seat.streak,
                placement: seat.placement,
                opponent: seat.opponent,
                last_board: self.board_of(id),
                augments: seat.augments.clone(),
                ..Seat::new(self.rules())
            }
        });
        let Game { round, phase, pool, .. } = *self.game;
        Game { rules: self.game.rules.clone(), seed, round, phase, pool, seats: Box::new(seats), fights: Vec::new() }
    }

    /// This round's opponent, as far as it is known.
    pub fn enemy_board(&self) -> Lineup {
        self.me().opponent.owner().map_or_else(|| self.game.wilds(), |owner| self.board_of(owner))
    }

    /// The main element that the opponent's board has most often. Of equals, it is the one with the most stars.
    pub fn commonest_enemy_element(&self) -> Option<Element> {
        let mut avatars = EnumMap::<Element, u8>::default();
        let mut stars = EnumMap::<Element, usize>::default();
        for avatar in self.enemy_board().iter().filter_map(|(_, fighter)| fighter.avatar()) {
            avatars[avatar.main()] += 1;
            stars[avatar.main()] += avatar.stars();
        }
        Element::all().filter(|&element| avatars[element] > 0).max_by_key(|&element| (avatars[element], stars[element]))
    }

    /// Fights are public once they are fought.
    pub fn fight_of(&self, seat: SeatId) -> Option<(&'g RoundFight, Group)> {
        self.game.fight_of(seat)
    }

    /// Whether some element would let this avatar be upgraded now.
    pub fn can_upgrade(&self, piece: &Piece) -> bool {
        Element::all().any(|element| self.allows(&Command::Upgrade { at: piece.at, element, consume: None }))
    }

    /// Every command that would be accepted, with upgrades on their default consumed avatars.
    pub fn legal(&self) -> Vec<Command> {
        let mut commands = vec![Command::Reroll, Command::Freeze, Command::BuyXp, Command::UndoSell];
        commands.extend((1..=self.me().offer.len()).map(|slot| Command::ChooseAugment { slot }));
        commands.push(Command::RedrawAugments);
        for (slot, card) in (1..=CARDS).zip(self.me().shop) {
            let is_neutral = card.is_some_and(|card| card.element.is_none());
            if is_neutral {
                commands.extend(Element::all().map(|element| Command::Buy { slot, element: Some(element) }));
            } else {
                commands.push(Command::Buy { slot, element: None });
            }
        }
        for &Piece { at, avatar, .. } in &self.me().pieces {
            commands.push(Command::Sell { at });
            commands.extend(Element::all().map(|element| Command::Upgrade { at, element, consume: None }));
            commands.extend(avatar.elements().skip(1).map(|element| Command::Attune { at, element }));
            let places = Place::bench().chain(HexSet::HOME.iter().map(Place::Board));
            commands.extend(places.map(|to| Command::Move { from: at, to }));
        }
        commands.retain(|command| self.allows(command));
        commands
    }
}
