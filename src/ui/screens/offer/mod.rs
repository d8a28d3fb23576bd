//! The choice of an augment: three cards, each with what it would do for this player now.

mod numbers;
mod outlook;
mod view;

use ratatui::layout::Position;

use super::{Flow, Screen, choosing, overview};
use crate::game::Command;
use crate::table::Millis;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use outlook::Outlook;

/// Cards that open by themselves cannot be taken until no key has come for this long. What was typed for the fight, or
/// ahead for the shop, then chooses nothing.
const QUIET_TIME: Millis = 600;

#[derive(Default)]
pub struct OfferScreen {
    /// In the order of the offer.
    cards: Vec<Outlook>,
    /// Whether the cards have their odds, which wait until the bots have planned.
    has_odds: bool,
    /// None at first, so that Enter alone takes nothing.
    selected: Option<usize>,
    /// How the last fight went.
    result: Option<StyledText>,
    /// What is left of [`QUIET_TIME`].
    quiet_left: Millis,
}

impl OfferScreen {
    /// As it opens by itself, at the start of a round.
    pub fn unasked(result: Option<StyledText>) -> Self {
        Self { result, quiet_left: QUIET_TIME, ..Self::default() }
    }

    /// A key during the quiet time starts it again. Once it has run out, it never comes back.
    fn restart_quiet_time(&mut self) {
        if self.quiet_left > 0 {
            self.quiet_left = QUIET_TIME;
        }
    }

    fn step(&mut self, direction: Act) {
        let indices: Vec<usize> = (0..self.cards.len().max(1)).collect();
        self.selected = choosing::neighbour(&indices, self.selected, direction);
    }

    fn how_to_choose(&self, ui: &UiState) -> StyledText {
        let slots = ui.keymap.labels(view::slots(self.cards.len()));
        styled::text(format!("Take a card with {slots}, or with the arrows and ")).and(ui.key(Act::Confirm)).text(".")
    }

    fn take(index: usize, context: &mut Context<'_>) -> Flow {
        Flow::close_if(context.try_play(Command::ChooseAugment { slot: index + 1 }))
    }
}

fn plays(act: Act) -> bool {
    act == Act::Redraw || choosing::is_choice(act)
}

impl Screen for OfferScreen {
    fn is_dialog(&self) -> bool {
        true
    }

    /// A key that comes too soon must be turned down now. If it were held for the bots, it would count later.
    fn could_play(&self, act: Act) -> bool {
        self.quiet_left == 0 && plays(act)
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        if let Some(table) = table {
            view::draw(canvas, ui, table, self);
        }
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        let Some(table) = context.table else { return };
        let is_same_offer = self.cards.iter().map(|card| &card.key).eq(&table.me().offer);
        let can_have_odds = !table.waits_for_bots();
        if !is_same_offer {
            self.selected = None;
        }
        if !is_same_offer || (can_have_odds && !self.has_odds) {
            self.cards = Outlook::of_offer(&table.view(), can_have_odds);
            self.has_odds = can_have_odds;
        }
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        let keymap = &context.ui.keymap;
        if keymap.means(key, Act::Overview) {
            return Some(Flow::open(overview::viewer(context.table?)));
        }
        keymap.means(key, Act::Offer).then_some(Flow::Close)
    }

    fn unbound(&mut self, _: Key, context: &mut Context<'_>) -> Flow {
        self.restart_quiet_time();
        context.hint(self.how_to_choose(context.ui));
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.restart_quiet_time();
        match (act, self.selected) {
            (Act::Back, _) => return Flow::Close,
            (Act::Left | Act::Right | Act::Up | Act::Down | Act::Next | Act::Previous, _) => self.step(act),
            _ if self.quiet_left > 0 && plays(act) => {
                context.hint(styled::text("That came as the cards opened, so it took none. Look first, then choose."));
            }
            (Act::Confirm, Some(index)) => return Self::take(index, context),
            (Act::Redraw, _) => context.play(Command::RedrawAugments),
            _ => match act.slot() {
                Some(index) => return Self::take(index, context),
                None => context.hint(self.how_to_choose(context.ui)),
            },
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        match (mouse, target) {
            (Mouse::Hover, Some(Target::Row(index))) => self.selected = Some(index),
            (Mouse::Press, Some(Target::Row(index))) => return self.act(Act::SLOTS[index], context),
            (Mouse::RightPress, _) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn advance(&mut self, elapsed: Millis, _: &mut Context<'_>) -> Flow {
        self.quiet_left = self.quiet_left.saturating_sub(elapsed);
        Flow::Stay
    }

    fn wake_in(&self, _: &UiState) -> Option<Millis> {
        (self.quiet_left > 0).then_some(self.quiet_left)
    }
}
