//! The changes that an accepted command makes.

use super::checking::CheckedCommand;
use super::command::{Command, Rejection};
use super::event::{EventKind, GameEvent};
use super::piece::Piece;
use super::{Game, SeatId, Tokens};
use crate::rules::Gold;

impl CheckedCommand {
    /// Whether it can change who is in the squad, or the level. Only then are traits counted again.
    fn can_bring_gains(&self) -> bool {
        match self {
            Self::Move { from, to } => from.is_board() != to.is_board(),
            Self::UndoSell(piece) => piece.at.is_board(),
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
    /// Carries out a command whole and says what it did, or changes nothing.
    pub fn apply(&mut self, seat: SeatId, command: &Command) -> Result<Vec<GameEvent>, Rejection> {
        let checked = self.checked(seat, command)?;
        let before = checked.can_bring_gains().then(|| self.milestones(seat));
        let kind = self.carry_out(seat, checked);
        let mut events = vec![GameEvent { seat, kind }];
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
                seat.move_piece(from, to);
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
                self.deal_new_shop(id);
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
            CheckedCommand::UndoSell(piece) => {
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
                seat.replace(Piece { avatar: after, ..piece });
                EventKind::Attuned { at: piece.at, before: piece.avatar, after, price }
            }
        }
    }

    /// Gives a seat a piece for a price, and takes its tokens from the pool.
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
