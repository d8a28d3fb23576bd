//! Filling a squad's places with the roles and main elements that its plan wants.

use enum_map::EnumMap;

use super::elements::ElementPicker;
use super::needs::{is_stopgap, lacking_roles};
use super::rare_cards::common_cards;
use crate::game::{Command, Piece, Place, SeatView};
use crate::rules::plan::Squad;
use crate::rules::{Avatar, Element, Role};

pub(super) struct Recruiter<'a> {
    view: &'a SeatView<'a>,
    picker: &'a ElementPicker<'a>,
    /// How many more of each role the squad should have; negative for too many.
    lacking: EnumMap<Role, i32>,
}

impl<'a> Recruiter<'a> {
    pub fn new(view: &'a SeatView<'a>, squad: &Squad, picker: &'a ElementPicker<'a>) -> Self {
        Self { view, picker, lacking: lacking_roles(view, squad) }
    }

    /// None if the squad is as near to its plan as the bench and the shop allow.
    pub fn next_command(&self) -> Option<Command> {
        self.fill_free_place().or_else(|| self.replace_stopgap())
    }

    /// Fields or buys the avatar that the squad lacks most, or else the next best.
    fn fill_free_place(&self) -> Option<Command> {
        let me = self.view.me();
        if !me.has_board_room() {
            return None;
        }
        let benched_roles = me.bench().iter().map(|piece| piece.avatar.role);
        let offered_roles = common_cards(self.view).map(|(_, card)| card.role);
        let role = benched_roles.chain(offered_roles).max_by_key(|&role| self.lacking[role])?;
        let main = self.picker.main_element(self.view, role)?;
        if let Some(piece) = me.bench().iter().find(|piece| piece.avatar.role == role && piece.avatar.main() == main) {
            return self.field(piece);
        }
        if let Some(purchase) = self.buy_exactly(role, main) {
            return Some(purchase);
        }
        match self.next_best_on_bench() {
            Some(piece) => self.field(piece),
            None => self.buy_next_best(main),
        }
    }

    fn field(&self, piece: &Piece) -> Option<Command> {
        let hex = self.view.me().sensible_hex(self.view.rules(), piece.avatar.role)?;
        Some(Command::Move { from: piece.at, to: Place::Board(hex) })
    }

    /// Buys an avatar of this role and element, as cheaply as the shop allows.
    fn buy_exactly(&self, role: Role, main: Element) -> Option<Command> {
        let view = self.view;
        let buy = |slot: usize| Command::Buy { slot, element: Some(main) };
        let fitting = common_cards(view).filter(|&(slot, card)| card.role == role && view.allows(&buy(slot)));
        let (slot, _) = fitting.min_by_key(|&(_, card)| view.me().card_price(view.rules(), card))?;
        Some(buy(slot))
    }

    fn next_best_on_bench(&self) -> Option<&Piece> {
        let acceptable = self.view.me().bench().iter().filter(|piece| self.picker.would_field(self.view, piece.avatar));
        acceptable.max_by_key(|piece| (piece.avatar.stars(), self.lacking[piece.avatar.role]))
    }

    /// A neutral card is bought as `main`.
    fn buy_next_best(&self, main: Element) -> Option<Command> {
        let purchases = common_cards(self.view).filter_map(|(slot, card)| {
            let avatar = Avatar::new(card.role, card.element.unwrap_or(main));
            let purchase = Command::Buy { slot, element: Some(avatar.main()) };
            let is_acceptable = self.picker.would_field(self.view, avatar) && self.view.allows(&purchase);
            is_acceptable.then_some((card.role, purchase))
        });
        purchases.max_by_key(|&(role, _)| self.lacking[role]).map(|(_, purchase)| purchase)
    }

    /// Swaps a one-star avatar whose role the squad has too often for a benched one whose role it lacks.
    fn replace_stopgap(&self) -> Option<Command> {
        let me = self.view.me();
        let is_wanted =
            |piece: &&Piece| self.lacking[piece.avatar.role] > 0 && self.picker.would_field(self.view, piece.avatar);
        let stopgap = me.board().iter().find(|piece| is_stopgap(piece, &self.lacking))?;
        let wanted = me.bench().iter().find(is_wanted)?;
        Some(Command::Move { from: wanted.at, to: stopgap.at })
    }
}
