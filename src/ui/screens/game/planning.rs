//! Planning: the cursor, and what each key does.

use ratatui::layout::Position;

use super::recap::Recap;
use crate::combat::{Fight, Group, Setup};
use crate::game::{Command, EventKind, GameEvent, Lineup, Opponent, Piece, Place, Rejection, SeatId};
use crate::lab::coach::Matchup;
use crate::rules::{Element, Fighter, Stats};
use crate::table::{Millis, SeatAction, until_next_second};
use crate::ui::canvas::Target;
use crate::ui::chores::Attention;
use crate::ui::context::{Context, TableView};
use crate::ui::input::Key;
use crate::ui::jobs::LiveOdds;
use crate::ui::keymap::Act;
use crate::ui::place_entry::{PlaceEntry, Typed};
use crate::ui::request::Request;
use crate::ui::screens::advice::AdviceDialog;
use crate::ui::screens::attune::AttuneDialog;
use crate::ui::screens::element::{self, ElementDialog};
use crate::ui::screens::end::End;
use crate::ui::screens::offer::OfferScreen;
use crate::ui::screens::pause::Pause;
use crate::ui::screens::text_viewer::{Page, TextViewer};
use crate::ui::screens::{Debugger, Flow, take_back, wizard};
use crate::ui::theme::TextColour;
use crate::ui::widgets::sheet;
use crate::ui::{layout, styled};

/// A shorter wait for the bots is not mentioned, so that the top bar does not flicker.
const NOTICEABLE_WAIT: Millis = 300;

pub struct Planning {
    pub cursor: Place,
    /// Where the avatar in hand came from. It stays there until it is put down.
    pub held: Option<Place>,
    /// Where the mouse button went down on an avatar.
    pub grabbed: Option<Place>,
    /// Where the pointer has dragged the avatar in hand.
    pub dragged: Option<Position>,
    pub hover: Option<Target>,
    pub scouted: Option<SeatId>,
    pub typed_place: Option<PlaceEntry>,
    /// Of the two boards on show, in a practice game.
    pub odds: LiveOdds,
    /// How long the last sale can still be undone.
    pub undo_left: Millis,
    pub recap: Option<Recap>,
    pub shows_recap: bool,
    /// Whether the player has put the cursor where it is, in this round.
    cursor_is_deliberate: bool,
    /// Whether the cursor stays put for the purchases that have just been asked for.
    pub(super) keeps_cursor: bool,
    /// Where the key that fields or benches an avatar has asked to move one, until the game has done so.
    toggled_to: Option<Place>,
    /// While the table waits for bots, how long it has.
    waited_for_bots: Option<Millis>,
}

impl Default for Planning {
    fn default() -> Self {
        Self {
            cursor: Place::Bench(0),
            held: None,
            grabbed: None,
            dragged: None,
            hover: None,
            scouted: None,
            typed_place: None,
            odds: LiveOdds::default(),
            undo_left: 0,
            recap: None,
            shows_recap: false,
            cursor_is_deliberate: false,
            keeps_cursor: false,
            toggled_to: None,
            waited_for_bots: None,
        }
    }
}

impl Planning {
    pub fn begin_round(&mut self, table: TableView<'_>, recap: Option<Recap>) {
        let scouted =
            self.scouted.filter(|&seat| !table.me().is_playing() && table.view().standing(seat).placement.is_none());
        let shows_recap = recap.is_some() && table.me().is_playing();
        *self = Self {
            cursor: self.cursor,
            waited_for_bots: self.waited_for_bots,
            scouted,
            shows_recap,
            recap,
            ..Self::default()
        };
    }

    pub fn put_back(&mut self) {
        self.held = None;
        self.grabbed = None;
        self.dragged = None;
        self.typed_place = None;
    }

    pub fn select(&mut self, place: Place) {
        self.cursor = place;
        self.cursor_is_deliberate = true;
    }

    pub fn attention(&self) -> Attention {
        Attention {
            place: self.held.unwrap_or(self.cursor),
            is_deliberate: self.cursor_is_deliberate || self.held.is_some(),
        }
    }

    /// Moves the cursor and sets the timers for what has happened at the table.
    pub fn follow(&mut self, events: &[GameEvent], table: TableView<'_>) {
        self.waited_for_bots = table.waits_for_bots().then(|| self.waited_for_bots.unwrap_or(0));
        let toggled_to = self.toggled_to.take();
        let keeps_cursor = std::mem::take(&mut self.keeps_cursor);
        for event in events.iter().filter(|event| event.seat == table.seat) {
            match event.kind {
                EventKind::Bought { at, .. } if !keeps_cursor => self.go_to_new_avatar(at),
                EventKind::Sold { .. } => self.undo_left = Millis::from(table.rules().game.undo_seconds) * 1000,
                EventKind::SaleUndone { at, .. } => {
                    self.undo_left = 0;
                    self.go_to_new_avatar(at);
                }
                EventKind::Moved { to, .. } if toggled_to == Some(to) => {
                    // With more to field, the cursor waits on the next one, so that the key can be pressed again.
                    let can_field_more = to.is_board() && table.me().has_board_room();
                    self.cursor = match table.me().bench().last() {
                        Some(next) if can_field_more => next.at,
                        _ => to,
                    };
                }
                _ => {}
            }
        }
    }

    fn go_to_new_avatar(&mut self, place: Place) {
        self.cursor = place;
        self.held = None;
        self.cursor_is_deliberate = false;
    }

    /// Whether the bots have been planning for long enough to say so.
    pub fn bots_are_slow(&self) -> bool {
        self.waited_for_bots.is_some_and(|waited| waited >= NOTICEABLE_WAIT)
    }

    /// Whether [`Self::act`] could send a command to the game, or open a dialog that does.
    pub fn could_play(act: Act) -> bool {
        use Act::{Arrange, Attune, Bench, BuyAll, BuyXp, Confirm, Fight, Freeze, QuickUpgrade, Reroll, Sell};
        use Act::{AskMaster, SwapIn, Undo, Upgrade};
        let shops = act.slot().is_some() || matches!(act, BuyAll | Reroll | Freeze | BuyXp | Sell | Undo);
        shops || matches!(act, Confirm | Bench | Arrange | SwapIn | Upgrade | QuickUpgrade | Attune | Fight | AskMaster)
    }

    /// Whether Esc has nothing here to undo.
    pub fn is_idle(&self) -> bool {
        self.held.is_none() && self.scouted.is_none()
    }

    /// Whose board is at the bottom: the player's own, or for a spectator the one being followed.
    pub fn followed(&self, table: TableView<'_>) -> SeatId {
        if table.me().is_playing() {
            table.seat
        } else {
            self.scouted.unwrap_or_else(|| table.view().standings()[0].seat)
        }
    }

    /// Whose board is at the top.
    pub fn facing(&self, table: TableView<'_>) -> Opponent {
        let scouted = self.scouted.filter(|_| table.me().is_playing());
        scouted.map_or_else(|| table.view().standing(self.followed(table)).opponent, Opponent::Player)
    }

    /// The two boards on show, as a fight that has not started.
    pub fn preview<'a>(&self, table: TableView<'a>) -> Fight<'a> {
        Fight::new(table.rules(), &self.setup(table))
    }

    /// The two boards on show, each with its augments.
    pub fn setup(&self, table: TableView<'_>) -> Setup {
        let view = table.view();
        let upper: Lineup = self.facing(table).owner().map_or_else(|| view.enemy_board(), |owner| view.board_of(owner));
        let mut lower = view.board_of(self.followed(table));
        // An avatar in hand is shown where it would land, so that reach and overlays follow it.
        if let Some((from, to)) =
            self.held.zip(self.cursor.hex()).filter(|&(from, _)| view.allows(&Command::Move { from, to: self.cursor }))
        {
            let swapped = lower.iter().position(|unit| unit.0 == to).map(|index| lower.remove(index).1);
            lower.retain(|unit| Some(unit.0) != from.hex());
            lower.extend(from.hex().zip(swapped));
            lower.extend(table.me().at(from).map(|piece| (to, piece.avatar.into())));
        }
        let upper_augments = self.facing(table).owner().map_or([].as_slice(), |owner| view.augments_of(owner));
        let augments = [view.augments_of(self.followed(table)), upper_augments];
        Setup::duel(0, lower, upper).in_game(table.rules(), augments)
    }

    /// In a practice game, keeps the odds up with the boards on show.
    pub fn follow_odds(&mut self, context: &mut Context<'_>) {
        if let Some(table) = context.table.filter(|table| table.options().practice && table.me().is_playing()) {
            self.odds.follow(Matchup::new(table.rules(), self.setup(table), Group::A), context);
        }
    }

    /// The place whose unit the side panel describes.
    pub fn inspected(&self) -> Place {
        match self.hover {
            Some(Target::Place(place)) if self.held.is_none() => place,
            _ => self.cursor,
        }
    }

    /// The unit on a place, with its numbers as they would be in a fight.
    pub fn unit_at(table: TableView<'_>, preview: &Fight<'_>, place: Place) -> Option<(Fighter, Stats)> {
        match place {
            Place::Board(hex) => preview.unit_at(hex).map(|id| (preview[id].fighter, preview[id].stats)),
            Place::Bench(_) => {
                table.me().at(place).map(|piece| (piece.avatar.into(), *table.rules().stats(piece.avatar.into())))
            }
        }
    }

    pub fn advance(&mut self, elapsed: Millis) {
        self.undo_left = self.undo_left.saturating_sub(elapsed);
        self.waited_for_bots = self.waited_for_bots.map(|waited| waited.saturating_add(elapsed));
    }

    pub fn wake_in(&self) -> Option<Millis> {
        let undo_countdown = (self.undo_left > 0).then(|| until_next_second(self.undo_left));
        let bot_notice = self.waited_for_bots.filter(|_| !self.bots_are_slow()).map(|waited| NOTICEABLE_WAIT - waited);
        undo_countdown.into_iter().chain(bot_notice).min()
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
                self.select(layout::step_place(self.cursor, act, context.ui.settings.turned));
            }
            Act::GoTo => self.typed_place = Some(PlaceEntry::default()),
            Act::Next | Act::Previous => self.scout(table, act),
            Act::Sheet => return self.open_sheet(table, context),
            Act::Review => match Debugger::of_last_fight(table, self.scouted.unwrap_or_else(|| self.followed(table))) {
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
            Act::Back if self.held.is_some() => self.cursor = self.held.take().unwrap_or(self.cursor),
            Act::Back => self.scouted = None,
            _ if !me.is_playing() => context.refuse(Rejection::GameOver),
            Act::AskMaster => return Flow::open(AdviceDialog::default()),
            Act::Confirm => self.pick_up_or_put_down(table, context),
            Act::Bench => self.toggle_bench(table, context),
            Act::Sell => self.sell(table, context),
            Act::Upgrade | Act::QuickUpgrade => return self.upgrade(act, table, context),
            Act::BuyAll => self.buy_all(table, context),
            Act::SwapIn => self.swap_in(table, context),
            Act::Attune => return self.attune(table, context),
            Act::Offer if me.offer.is_empty() => context.refuse(Rejection::NoOffer),
            Act::Offer => return Flow::open(OfferScreen::default()),
            Act::Undo if self.undo_left == 0 && me.last_sale.is_some() => {
                context.refuse("It is too late to undo that sale.")
            }
            Act::Undo => context.play(Command::UndoSell),
            Act::Reroll => context.play(Command::Reroll),
            Act::BuyXp => context.play(Command::BuyXp),
            Act::Freeze => context.play(Command::Freeze),
            Act::Arrange if me.pieces.is_empty() => context.refuse("You have nobody to arrange."),
            Act::Arrange => {
                self.held = None;
                context.ask(Request::Act(SeatAction::Arrange));
            }
            Act::Fight => context.ask(Request::Act(SeatAction::Ready)),
            _ => return act.slot().map_or(Flow::Stay, |slot| Self::buy(slot, None, table, context)),
        }
        Flow::Stay
    }

    /// Buys a card. A neutral one takes `neutral_as`, or asks.
    pub fn buy(slot: usize, neutral_as: Option<Element>, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        let card = table.me().shop.get(slot).copied().flatten();
        match (card, table.view().check(&Command::Buy { slot: slot + 1, element: None })) {
            (Some(card), Ok(()) | Err(Rejection::ElementRequired)) => match card.element.or(neutral_as) {
                Some(element) => {
                    element::buy(context, slot, element);
                }
                None => return Flow::open(ElementDialog::new(slot, card.role, context.ui.last_element)),
            },
            (_, verdict) => context.refuse(verdict.err().unwrap_or(Rejection::EmptySlot)),
        }
        Flow::Stay
    }

    /// Walks down the player list. The player's own line is the end of scouting.
    fn scout(&mut self, table: TableView<'_>, direction: Act) {
        let seats: Vec<SeatId> = table
            .view()
            .standings()
            .iter()
            .filter(|standing| standing.placement.is_none())
            .map(|standing| standing.seat)
            .collect();
        let current =
            seats.iter().position(|&seat| seat == self.scouted.unwrap_or_else(|| self.followed(table))).unwrap_or(0);
        let next =
            seats.iter().cycle().nth(current + if direction == Act::Next { 1 } else { seats.len().saturating_sub(1) });
        self.scouted = next.copied().filter(|&seat| seat != table.seat);
    }

    /// The avatar in hand, or else the one under the cursor. Without either it says so.
    pub(super) fn chosen<'a>(&mut self, table: TableView<'a>, context: &mut Context<'_>) -> Option<&'a Piece> {
        let place = self.held.take().unwrap_or(self.cursor);
        let piece = table.me().at(place);
        if piece.is_none() {
            context.refuse(Rejection::NoAvatar(place));
        }
        piece
    }

    pub fn pick_up_or_put_down(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        let Some(from) = self.held else {
            self.held = self.chosen(table, context).map(|piece| piece.at);
            return;
        };
        if from == self.cursor || context.try_play(Command::Move { from, to: self.cursor }) {
            self.held = None;
        }
    }

    pub fn toggle_bench(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        let Some(piece) = self.chosen(table, context) else { return };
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

    pub fn sell(&mut self, table: TableView<'_>, context: &mut Context<'_>) {
        if let Some(piece) = self.chosen(table, context) {
            context.play(Command::Sell { at: piece.at });
        }
    }

    fn attune(&mut self, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        if table.me().attunements_per_round(table.rules()) <= 0 {
            context.refuse(Rejection::NoAttuning);
        } else if let Some(&piece) = self.chosen(table, context) {
            match AttuneDialog::new(&table.view(), piece) {
                Ok(dialog) => return Flow::open(dialog),
                Err(reason) => context.refuse(reason),
            }
        }
        Flow::Stay
    }

    fn open_sheet(&self, table: TableView<'_>, context: &mut Context<'_>) -> Flow {
        let preview = self.preview(table);
        let Some((fighter, stats)) = Self::unit_at(table, &preview, self.cursor) else {
            context.refuse("Move the cursor onto a unit first.");
            return Flow::Stay;
        };
        let mut lines = sheet::full(table.rules(), fighter, &stats);
        let fielded = self.cursor.hex().and_then(|hex| preview.unit_at(hex));
        lines.extend(fielded.and_then(|id| sheet::sources_entry(&preview, id)));
        if let Some(piece) = table.me().at(self.cursor) {
            let upgrade =
                wizard::unmet(&table.view(), piece).unwrap_or_else(|| "It is ready for its next star.".into());
            lines.push(styled::dim("Progress").column(10).text(upgrade));
            lines.push(
                styled::dim("Sells for")
                    .column(10)
                    .coloured(TextColour::Gold, format!("{} gold", piece.refund(table.rules()))),
            );
        }
        Flow::open(TextViewer::new(
            Act::Sheet,
            sheet::title(fighter).text(format!(" on {}", self.cursor)),
            vec![Page::new("Sheet", lines)],
        ))
    }
}
