//! The one check that accepts or refuses a command, and the changes that an accepted one makes.

use super::command::{Command, Rejection, require};
use super::event::{EventKind, GameEvent};
use super::piece::{ConsumedPlaces, Piece, Place};
use super::{Game, Phase, SeatId, Tokens};
use crate::rules::{Avatar, Element, Gold, Slug};

/// An accepted command, with everything that the check worked out. Carrying it out cannot fail.
enum CheckedCommand {
    Buy { slot: usize, piece: Piece },
    Move { from: Place, to: Place },
    Sell(Piece),
    Upgrade { piece: Piece, after: Avatar, added: Element, consumed: ConsumedPlaces },
    Reroll,
    Freeze,
    BuyXp,
    Restore(Piece),
    ChooseAugment(Slug),
    RedrawAugments,
    Attune { piece: Piece, after: Avatar },
}

impl CheckedCommand {
    /// Whether it can change who is in the squad, or the level. Only then are traits counted again.
    fn can_bring_gains(&self) -> bool {
        match self {
            Self::Move { from, to } => from.is_board() != to.is_board(),
            Self::Restore(piece) => piece.at.is_board(),
            Self::Upgrade { .. } | Self::BuyXp | Self::ChooseAugment(_) => true,
            Self::Buy { .. }
            | Self::Sell(_)
            | Self::Reroll
            | Self::Freeze
            | Self::RedrawAugments
            | Self::Attune { .. } => false,
        }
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

    /// Carries out a command whole and says what it did, or changes nothing.
    pub fn apply(&mut self, seat: SeatId, command: &Command) -> Result<Vec<GameEvent>, Rejection> {
        let checked = self.checked(seat, command)?;
        let before = checked.can_bring_gains().then(|| self.progress(seat));
        let mut events = vec![GameEvent { seat, kind: self.carry_out(seat, checked) }];
        if let Some(before) = before {
            events.extend(self.gains_since(before));
        }
        Ok(events)
    }

    /// [`Self::apply`] for bots and replays, whose events nobody reads. It makes no list and counts no traits.
    pub fn apply_quietly(&mut self, seat: SeatId, command: &Command) -> Result<(), Rejection> {
        let checked = self.checked(seat, command)?;
        self.carry_out(seat, checked);
        Ok(())
    }

    fn carry_out(&mut self, id: SeatId, checked: CheckedCommand) -> EventKind {
        let seat = &mut self.seats[id];
        match checked {
            CheckedCommand::Buy { slot, piece } => {
                seat.shop[slot] = None;
                self.acquire(id, piece, piece.paid);
                EventKind::Bought { at: piece.at, avatar: piece.avatar, price: piece.paid }
            }
            CheckedCommand::Move { from, to } => {
                seat.shift(from, to);
                EventKind::Moved { from, to }
            }
            CheckedCommand::Sell(piece) => {
                let refund = piece.refund(&self.rules);
                seat.last_sale = seat.take(piece.at);
                seat.gold += refund;
                self.return_tokens(&piece.tokens);
                EventKind::Sold { at: piece.at, avatar: piece.avatar, refund }
            }
            CheckedCommand::Upgrade { piece, after, added, consumed } => {
                self.upgrade(id, piece, after, added, &consumed);
                EventKind::Upgraded { at: piece.at, before: piece.avatar, after }
            }
            CheckedCommand::Reroll => {
                seat.gold -= seat.reroll_price(&self.rules);
                seat.free_rerolls = (seat.free_rerolls - 1).max(0);
                self.deal(id, false);
                EventKind::Rerolled
            }
            CheckedCommand::Freeze => {
                seat.frozen = !seat.frozen;
                if seat.frozen { EventKind::ShopFrozen } else { EventKind::ShopThawed }
            }
            CheckedCommand::BuyXp => {
                let xp = self.rules.levels.xp_bought;
                seat.gold -= seat.xp_price(&self.rules);
                seat.gain_xp(&self.rules, xp);
                EventKind::XpBought { xp }
            }
            CheckedCommand::Restore(piece) => {
                seat.last_sale = None;
                self.acquire(id, piece, piece.refund(&self.rules));
                EventKind::SaleUndone { at: piece.at, avatar: piece.avatar }
            }
            CheckedCommand::ChooseAugment(augment) => {
                seat.gain_augment(&self.rules, augment);
                EventKind::AugmentChosen { augment, by_default: false }
            }
            CheckedCommand::RedrawAugments => {
                seat.redraws += 1;
                self.offer_augments(id);
                EventKind::AugmentsRedrawn
            }
            CheckedCommand::Attune { piece, after } => {
                let price = seat.attune_price(&self.rules);
                seat.gold -= price;
                seat.attunements.push(self.round);
                seat.take(piece.at);
                seat.put(Piece { avatar: after, ..piece }, piece.at);
                EventKind::Attuned { at: piece.at, before: piece.avatar, after, price }
            }
        }
    }

    fn checked(&self, id: SeatId, command: &Command) -> Result<CheckedCommand, Rejection> {
        self.check_turn(id)?;
        let seat = &self[id];
        let afford = |price: Gold| require(seat.gold >= price, Rejection::NotEnoughGold { price, gold: seat.gold });
        let piece_at = |place: Place| seat.at(place).copied().ok_or(Rejection::NoAvatar(place));
        match *command {
            Command::Buy { slot, element } => {
                let slot = slot.wrapping_sub(1);
                let card = seat.shop.get(slot).ok_or(Rejection::NoSuchSlot)?.ok_or(Rejection::EmptySlot)?;
                let paid = seat.card_price(&self.rules, card);
                afford(paid)?;
                let at = seat.free_bench().ok_or(Rejection::BenchFull)?;
                let main = card.element.or(element).ok_or(Rejection::ElementRequired)?;
                require(element.is_none_or(|element| element == main), Rejection::WrongElement(main))?;
                let avatar = card.rare_avatar().unwrap_or_else(|| Avatar::new(card.role, main));
                let tokens = Tokens::from_fn(|element| avatar.has(element).into());
                self.check_pool_has(&tokens)?;
                Ok(CheckedCommand::Buy { slot, piece: Piece { at, avatar, paid, tokens } })
            }
            Command::Move { from, to } => {
                piece_at(from)?;
                require(to.is_home(), Rejection::NotYourHalf(to))?;
                require(to.hex().is_none_or(|hex| self.rules.home().contains(hex)), Rejection::Rock(to))?;
                require(from != to, Rejection::SamePlace)?;
                let grows_squad = to.is_board() && !from.is_board() && seat.at(to).is_none();
                require(!grows_squad || seat.has_board_room(), Rejection::BoardFull(seat.places()))?;
                Ok(CheckedCommand::Move { from, to })
            }
            Command::Sell { at } => piece_at(at).map(CheckedCommand::Sell),
            Command::Upgrade { at, element, ref consume } => {
                let piece = piece_at(at)?;
                let consumed = seat.check_consumed(&self.rules, &piece, consume.as_ref())?;
                let after = piece.avatar.upgraded(element).ok_or(Rejection::HasElement(element))?;
                require(self.pool[element] > 0, Rejection::PoolEmpty(element))?;
                Ok(CheckedCommand::Upgrade { piece, after, added: element, consumed })
            }
            Command::Reroll => afford(seat.reroll_price(&self.rules)).map(|()| CheckedCommand::Reroll),
            Command::Freeze => Ok(CheckedCommand::Freeze),
            Command::BuyXp => {
                require(seat.level < self.rules.max_level(), Rejection::MaxLevel)?;
                afford(seat.xp_price(&self.rules)).map(|()| CheckedCommand::BuyXp)
            }
            Command::UndoSell => {
                let piece = seat.last_sale.ok_or(Rejection::NothingToUndo)?;
                afford(piece.refund(&self.rules))?;
                self.check_pool_has(&piece.tokens)?;
                let fits = seat.at(piece.at).is_none() && (!piece.at.is_board() || seat.has_board_room());
                let at = if fits { piece.at } else { seat.free_bench().ok_or(Rejection::BenchFull)? };
                Ok(CheckedCommand::Restore(Piece { at, ..piece }))
            }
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
            Command::Attune { at, element } => {
                require(seat.attunements_per_round(&self.rules) > 0, Rejection::NoAttuning)?;
                let piece = piece_at(at)?;
                let after = piece.avatar.attuned(element).ok_or(Rejection::CannotAttuneTo(element))?;
                require(seat.attunements_left(&self.rules, self.round) > 0, Rejection::AttunedAlready)?;
                afford(seat.attune_price(&self.rules))?;
                Ok(CheckedCommand::Attune { piece, after })
            }
        }
    }

    fn check_pool_has(&self, tokens: &Tokens) -> Result<(), Rejection> {
        let lacking = Element::all().find(|&element| self.pool[element] < tokens[element]);
        lacking.map_or(Ok(()), |element| Err(Rejection::PoolEmpty(element)))
    }

    fn acquire(&mut self, id: SeatId, piece: Piece, price: Gold) {
        self.seats[id].gold -= price;
        self.seats[id].put(piece, piece.at);
        for (element, held) in piece.tokens {
            self.pool[element] -= held;
        }
    }

    pub(super) fn return_tokens(&mut self, tokens: &Tokens) {
        for (element, held) in tokens {
            self.pool[element] += held;
        }
    }
}
