//! What each key does in planning.

use super::{Planning, sheets, shortcuts};
use crate::game::{Command, Piece, Place, Rejection, SeatId};
use crate::rules::Element;
use crate::table::SeatAction;
use crate::ui::board_editor::Handling;
use crate::ui::context::{Context, TableView};
use crate::ui::hints;
use crate::ui::input::Key;
use crate::ui::keymap::Act;
use crate::ui::layout;
use crate::ui::place_entry::{PlaceEntry, Typed};
use crate::ui::request::Request;
use crate::ui::screens::advice::AdviceDialog;
use crate::ui::screens::attune::AttuneDialog;
use crate::ui::screens::element::{self, ElementDialog};
use crate::ui::screens::end::End;
use crate::ui::screens::game::Recap;
use crate::ui::screens::offer::OfferScreen;
use crate::ui::screens::pause::Pause;
use crate::ui::screens::{Debugger, Flow, choosing, take_back};
use crate::ui::shortcuts::Feeding;

impl Planning {
    /// Whether [`Self::act`] could send a command to the game, or open a dialog that does.
    pub fn could_play(act: Act) -> bool {
        use Act::{Arrange, Attune, Bench, BuyAll, BuyXp, Confirm, Fight, Freeze, QuickUpgrade, Reroll, Sell};
        use Act::{AskMaster, LevelUp, SwapIn, Undo, Upgrade};
        let shops = act.slot().is_some() || matches!(act, BuyAll | Reroll | Freeze | BuyXp | LevelUp | Sell | Undo);
        shops || matches!(act, Confirm | Bench | Arrange | SwapIn | Upgrade | QuickUpgrade | Attune | Fight | AskMaster)
    }

    /// Sees every key first. It takes those that spell a place, and says whether it did.
    pub fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> bool {
        self.shows_recap = false;
        self.hover = None;
        self.grabbed = None;
        self.dragged = None;
        let Some(entry) = self.typed_place.take() else { return false };
        match entry.with(key) {
            Typed::SoFar(entry) => self.typed_place = Some(entry),
            Typed::Place(place) => self.select(place),
            Typed::Cancelled => {}
            Typed::NoPlace => context.refuse("A place is a hex from a1 to g8, or a bench number from 1 to 9."),
        }
        true
    }

    pub fn act(&mut self, act: Act, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        let me = table.me();
        self.shows_recap = false;
        self.typed_place = None;
        match act {
            Act::Left | Act::Right | Act::Up | Act::Down => {
                self.select(layout::step_place(self.editor.cursor, act, context.ui.settings.turned));
            }
            Act::GoTo => self.typed_place = Some(PlaceEntry::default()),
            Act::Next | Act::Previous => self.scout(table, act),
            Act::Sheet => return sheets::open(self, table, context),
            Act::Review => match Debugger::of_last_fight(table, self.looked_at(table)) {
                Some(debugger) => return Flow::open(debugger),
                None => context.refuse("There has been no fight yet."),
            },
            Act::ShowMove => return Recap::show_move(self.recap.as_ref(), context),
            Act::AskMaster | Act::TakeBack if !table.options().practice => {
                context.refuse("That is for practice games, which start from the title screen.");
            }
            Act::TakeBack => return Flow::open(take_back::question(table)),
            Act::Pause => return Flow::open(Pause::default()),
            Act::Back if !me.is_playing() => return Flow::open(End::default()),
            Act::Back if self.editor.is_holding() => self.editor.put_back(),
            Act::Back => self.scouted = None,
            _ if !me.is_playing() => context.refuse(Rejection::GameOver),
            Act::AskMaster => return Flow::open(AdviceDialog::default()),
            Act::Confirm => self.pick_up_or_put_down(table, context),
            Act::Bench => self.toggle_bench(table, context),
            Act::Sell => self.sell(table, context),
            Act::Upgrade | Act::QuickUpgrade => return self.upgrade(act, table, context),
            Act::BuyAll => return self.buy_all(table, context),
            Act::SwapIn => self.swap_in(table, context),
            Act::Attune => return self.attune(table, context),
            Act::Offer if me.offer.is_empty() => context.refuse(Rejection::NoOffer),
            Act::Offer => return Flow::open(OfferScreen::default()),
            Act::Undo if self.undo_left == 0 && me.last_sale.is_some() => {
                context.refuse("It is too late to undo that sale.")
            }
            Act::Undo => context.play(Command::UndoSell),
            Act::Reroll => context.play(Command::Reroll),
            Act::BuyXp | Act::LevelUp if hints::is_xp_useless(&table.view()) => {
                context.refuse("Your squad has every place that it can have, so XP would add nothing.");
            }
            Act::BuyXp => context.play(Command::BuyXp),
            Act::LevelUp => shortcuts::level_up(table, context),
            Act::Freeze => context.play(Command::Freeze),
            Act::Arrange if me.pieces.is_empty() => context.refuse("You have nobody to arrange."),
            Act::Arrange => {
                self.editor.let_go();
                context.ask(Request::Act(SeatAction::Arrange));
            }
            Act::Fight => context.ask(Request::Act(SeatAction::Ready)),
            _ => return act.slot().map_or(Flow::Stay, |slot| self.buy(slot, None, table, context)),
        }
        Flow::Stay
    }

    /// Buys a card. A neutral one takes `neutral_as`, or asks.
    pub(super) fn buy(
        &self,
        slot: usize,
        neutral_as: Option<Element>,
        table: TableView<'_>,
        context: &mut Context<'_>,
    ) -> Flow {
        let card = table.me().shop.get(slot).copied().flatten();
        match (card, table.view().check(&Command::Buy { slot: slot + 1, element: None })) {
            (Some(card), Ok(()) | Err(Rejection::ElementRequired)) => match card.element.or(neutral_as) {
                Some(element) => {
                    element::buy(context, slot, element);
                }
                None => {
                    let feeding = Feeding::of_avatar_being_built(&table.view(), self.attention());
                    let being_built = feeding.map(|feeding| *feeding.piece);
                    return Flow::open(ElementDialog::new(slot, card.role, being_built, context.ui.last_element));
                }
            },
            (_, verdict) => context.refuse(verdict.err().unwrap_or(Rejection::EmptySlot)),
        }
        Flow::Stay
    }

    /// Goes to the next or the previous player who is still in the game. Reaching the player's own seat ends scouting.
    fn scout(&mut self, table: TableView<'_>, act: Act) {
        let standings = table.view().standings();
        let still_in = standings.iter().filter(|standing| standing.placement.is_none());
        let seats: Vec<SeatId> = still_in.map(|standing| standing.seat).collect();
        let current = seats.iter().position(|&seat| seat == self.looked_at(table)).unwrap_or(0);
        let next = choosing::step_index(current, choosing::direction(act), seats.len());
        self.scouted = seats.get(next).copied().filter(|&seat| seat != table.seat);
    }

    /// Lets go of the avatar in hand and returns it, or else returns the one under the cursor. Without either it says so.
    pub(super) fn take_chosen<'a>(&mut self, table: TableView<'a>, context: &mut Context<'_>) -> Option<&'a Piece> {
        let place = self.editor.chosen();
        self.editor.let_go();
        let piece = table.me().at(place);
        if piece.is_none() {
            context.refuse(Rejection::NoAvatar(place));
        }
        piece
    }

    pub(super) fn pick_up_or_put_down(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        let cursor = self.editor.cursor;
        match self.editor.pick_up_or_put_down(table.me().at(cursor).is_some()) {
            Handling::Done => {}
            Handling::NothingToPickUp => context.refuse(Rejection::NoAvatar(cursor)),
            Handling::Move { from, to } => {
                if context.try_play(Command::Move { from, to }) {
                    self.editor.let_go();
                }
            }
        }
    }

    pub(super) fn toggle_bench(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        let Some(piece) = self.take_chosen(table, context) else { return };
        self.toggled_to = if piece.at.is_board() {
            table.me().free_bench()
        } else {
            table.me().sensible_hex(table.rules(), piece.avatar.role).map(Place::Board)
        };
        match self.toggled_to {
            Some(to) => context.play(Command::Move { from: piece.at, to }),
            None => context.refuse(Rejection::BenchFull),
        }
    }

    pub(super) fn sell(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        if let Some(piece) = self.take_chosen(table, context) {
            context.play(Command::Sell { at: piece.at });
        }
    }

    fn attune(&mut self, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        if table.me().attunements_per_round(table.rules()) <= 0 {
            context.refuse(Rejection::NoAttuning);
        } else if let Some(&piece) = self.take_chosen(table, context) {
            match AttuneDialog::new(&table.view(), piece) {
                Ok(dialog) => return Flow::open(dialog),
                Err(reason) => context.refuse(reason),
            }
        }
        Flow::Stay
    }
}
