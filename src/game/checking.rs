//! The one check that accepts or refuses a command. Where several reasons hold, the order here decides which is given.

use super::command::{Command, Rejection, require};
use super::piece::{ConsumedPlaces, Piece, Place};
use super::{Game, Phase, Seat, SeatId, Tokens};
use crate::rules::{Avatar, Element, Gold, Slug};

/// An accepted command, with everything that the check worked out. Carrying it out cannot fail.
pub(super) enum CheckedCommand {
    Buy { slot: usize, piece: Piece },
    Move { from: Place, to: Place },
    Sell(Piece),
    Upgrade { piece: Piece, after: Avatar, added: Element, consumed: ConsumedPlaces },
    Reroll,
    Freeze,
    BuyXp,
    UndoSell(Piece),
    ChooseAugment(Slug),
    RedrawAugments,
    Attune { piece: Piece, after: Avatar },
}

impl Seat {
    fn check_affords(&self, price: Gold) -> Result<(), Rejection> {
        require(self.gold >= price, Rejection::NotEnoughGold { price, gold: self.gold })
    }

    fn piece_on(&self, place: Place) -> Result<Piece, Rejection> {
        self.at(place).copied().ok_or(Rejection::NoAvatar(place))
    }
}

impl Game {
    pub fn check(&self, seat: SeatId, command: &Command) -> Result<(), Rejection> {
        self.checked(seat, command).map(drop)
    }

    /// Whether a seat may plan at all.
    pub fn check_turn(&self, seat: SeatId) -> Result<(), Rejection> {
        require(self[seat].is_playing(), Rejection::GameOver)?;
        require(self.phase == Phase::Planning, Rejection::WrongPhase)
    }

    pub(super) fn checked(&self, id: SeatId, command: &Command) -> Result<CheckedCommand, Rejection> {
        self.check_turn(id)?;
        let seat = &self[id];
        match *command {
            Command::Buy { slot, element } => self.check_buy(seat, slot, element),
            Command::Move { from, to } => self.check_move(seat, from, to),
            Command::Sell { at } => seat.piece_on(at).map(CheckedCommand::Sell),
            Command::Upgrade { at, element, ref consume } => self.check_upgrade(seat, at, element, consume.as_ref()),
            Command::Reroll => {
                seat.check_affords(seat.reroll_price(&self.rules))?;
                Ok(CheckedCommand::Reroll)
            }
            Command::Freeze => Ok(CheckedCommand::Freeze),
            Command::BuyXp => {
                require(seat.level < self.rules.max_level(), Rejection::MaxLevel)?;
                seat.check_affords(seat.xp_price(&self.rules))?;
                Ok(CheckedCommand::BuyXp)
            }
            Command::UndoSell => self.check_undo_sell(seat),
            Command::ChooseAugment { slot } => {
                require(!seat.offer.is_empty(), Rejection::NoOffer)?;
                let chosen = seat.offer.get(slot.wrapping_sub(1)).ok_or(Rejection::NoSuchAugment(seat.offer.len()))?;
                Ok(CheckedCommand::ChooseAugment(*chosen))
            }
            Command::RedrawAugments => {
                require(!seat.offer.is_empty(), Rejection::NoOffer)?;
                require(seat.redraws_left(&self.rules) > 0, Rejection::NoRedraw)?;
                require(!self.augments_to_offer(id).is_empty(), Rejection::NothingToRedraw)?;
                Ok(CheckedCommand::RedrawAugments)
            }
            Command::Attune { at, element } => self.check_attune(seat, at, element),
        }
    }

    fn check_buy(&self, seat: &Seat, slot_from_1: usize, chosen: Option<Element>) -> Result<CheckedCommand, Rejection> {
        let slot = slot_from_1.wrapping_sub(1);
        let in_slot = seat.shop.get(slot).ok_or(Rejection::NoSuchSlot)?;
        let card = in_slot.ok_or(Rejection::EmptySlot)?;
        let paid = seat.card_price(&self.rules, card);
        seat.check_affords(paid)?;
        let at = seat.free_bench().ok_or(Rejection::BenchFull)?;
        let main = card.element.or(chosen).ok_or(Rejection::ElementRequired)?;
        require(chosen.is_none_or(|element| element == main), Rejection::WrongElement(main))?;
        let avatar = card.rare_avatar().unwrap_or_else(|| Avatar::new(card.role, main));
        let tokens = Tokens::from_fn(|element| avatar.has(element).into());
        self.check_pool_has(&tokens)?;
        Ok(CheckedCommand::Buy { slot, piece: Piece { at, avatar, paid, tokens } })
    }

    fn check_move(&self, seat: &Seat, from: Place, to: Place) -> Result<CheckedCommand, Rejection> {
        seat.piece_on(from)?;
        require(to.is_home(), Rejection::NotYourHalf(to))?;
        require(!to.is_rock(&self.rules), Rejection::Rock(to))?;
        require(from != to, Rejection::SamePlace)?;
        let grows_squad = to.is_board() && !from.is_board() && seat.at(to).is_none();
        require(!grows_squad || seat.has_board_room(), Rejection::BoardFull(seat.places()))?;
        Ok(CheckedCommand::Move { from, to })
    }

    fn check_upgrade(
        &self,
        seat: &Seat,
        at: Place,
        added: Element,
        consume: Option<&ConsumedPlaces>,
    ) -> Result<CheckedCommand, Rejection> {
        let piece = seat.piece_on(at)?;
        let consumed = seat.check_consumed(&self.rules, &piece, consume)?;
        let after = piece.avatar.upgraded(added).ok_or(Rejection::HasElement(added))?;
        require(self.pool[added] > 0, Rejection::PoolEmpty(added))?;
        Ok(CheckedCommand::Upgrade { piece, after, added, consumed })
    }

    /// The avatar goes back to its old place if it can, and otherwise to the bench.
    fn check_undo_sell(&self, seat: &Seat) -> Result<CheckedCommand, Rejection> {
        let piece = seat.last_sale.ok_or(Rejection::NothingToUndo)?;
        seat.check_affords(piece.refund(&self.rules))?;
        self.check_pool_has(&piece.tokens)?;
        let fits_old_place = seat.at(piece.at).is_none() && (!piece.at.is_board() || seat.has_board_room());
        let at = if fits_old_place { piece.at } else { seat.free_bench().ok_or(Rejection::BenchFull)? };
        Ok(CheckedCommand::UndoSell(Piece { at, ..piece }))
    }

    fn check_attune(&self, seat: &Seat, at: Place, element: Element) -> Result<CheckedCommand, Rejection> {
        require(seat.attunements_per_round(&self.rules) > 0, Rejection::NoAttuning)?;
        let piece = seat.piece_on(at)?;
        let after = piece.avatar.attuned(element).ok_or(Rejection::CannotAttuneTo(element))?;
        require(seat.attunements_left(&self.rules, self.round) > 0, Rejection::AttunedAlready)?;
        seat.check_affords(seat.attune_price(&self.rules))?;
        Ok(CheckedCommand::Attune { piece, after })
    }

    fn check_pool_has(&self, tokens: &Tokens) -> Result<(), Rejection> {
        let lacking = Element::all().find(|&element| self.pool[element] < tokens[element]);
        lacking.map_or(Ok(()), |element| Err(Rejection::PoolEmpty(element)))
    }
}
