//! The choice of an element for a neutral card.

use ratatui::layout::Position;

use super::{Flow, Screen, choosing, drawing};
use crate::game::{Command, Piece, SeatView};
use crate::rules::{Avatar, Element, Named, Role};
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::hints;
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};

pub struct ElementDialog {
    /// From 0.
    slot: usize,
    role: Role,
    /// The avatar that the buy-all key would buy for, which the cards name too.
    being_built: Option<Piece>,
    menu: Menu,
}

/// Asks to buy a card, and says whether it could. The element chosen for a neutral one is remembered.
pub(super) fn buy(context: &mut Context<'_>, slot: usize, element: Element) -> bool {
    let Some(table) = context.table else { return false };
    let asked = context.try_play(Command::Buy { slot: slot + 1, element: Some(element) });
    if asked && table.me().shop[slot].is_some_and(|card| card.element.is_none()) {
        context.ui.last_element = Some(element);
    }
    asked
}

impl ElementDialog {
    pub fn new(slot: usize, role: Role, being_built: Option<Piece>, last: Option<Element>) -> Self {
        Self { slot, role, being_built, menu: Menu { selected: last.map_or(0, |element| element as usize) } }
    }

    fn details(&self, view: &SeatView<'_>, element: Element) -> Vec<StyledText> {
        let rules = view.rules();
        let entry = |label: &str| styled::dim(label).column(9);
        let name = rules.ability_name(Avatar::new(self.role, element));
        let tiers = rules.combat.trait_tiers.map(|tier| tier.to_string()).join("/");
        let counter = styled::dim("; beats ").and(styled::element(rules.elements[element].beats));
        let counter = if hints::have_counters(rules) { counter } else { StyledText::default() };
        let lines = [
            entry("Profile").text(rules.profile_text(element)).and(counter),
            entry("Trait").text(rules.trait_text(element, 0)).dim(format!(" at {tiers} on the board")),
            entry("Ability")
                .coloured(TextColour::Of(element), name)
                .text(format!(". {}", rules.form_text(element, None))),
        ];
        styled::wrap_all(&lines, menu::WIDE)
    }
}

/// The columns that the element dialog and the wizard share: key, name, pool, how many are fielded, and whether one
/// more would reach a tier of the trait.
pub(super) fn element_columns(view: &SeatView<'_>, ui: &UiState, element: Element) -> StyledText {
    let (reaches, count) = hints::trait_step(view, element);
    let left = view.pool()[element];
    let name = ui.key(Act::SLOTS[element as usize]).text(" ").and(styled::element(element)).pad(12);
    let pool = styled::coloured(if left < 10 { TextColour::Warning } else { TextColour::Text }, format!("{left:>4}  "));
    let step = styled::text(count - 1).coloured(TextColour::Good, if reaches { "  +trait" } else { "" });
    name.and(pool).and(step.pad(11))
}

/// What standing an element on the board does to the shop, if that is anything new.
pub(super) fn shop_note(view: &SeatView<'_>, element: Element) -> StyledText {
    if view.me().unlocked[element] {
        return styled::element(element).dim(" cards are in your shop already.");
    }
    let (now, then) = hints::neutral_change(view, [element].into_iter());
    let change = format!(" brings its cards to your shop. Any-element cards: {now}% to {then}%.");
    styled::element(element).dim(change)
}

/// Whether the shop deals an element already.
pub(super) fn shop_column(view: &SeatView<'_>, element: Element) -> StyledText {
    if view.me().unlocked[element] { styled::text("yes") } else { styled::dim("not yet") }
}

impl Screen for ElementDialog {
    fn could_play(&self, act: Act) -> bool {
        choosing::is_choice(act)
    }

    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let Some(view) = table.map(|table| table.view()) else { return };
        let selected = Element::ALL[self.menu.selected];
        let last_choice = ui.last_element.map(|element| format!(" (you last chose {element})")).unwrap_or_default();
        let title = styled::bold(TextColour::Text, format!("Choose an element for the {}", self.role.name()));
        let title = title.dim(last_choice);
        let buttons = [
            button(&Act::SLOTS, "buy"),
            button(&[Act::Confirm], format!("buy {selected}")),
            button(&[Act::Up, Act::Down], "compare"),
            button(&[Act::Back], "cancel"),
        ];
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, 12), &buttons);
        canvas.line(area, &styled::dim("    Element   Pool  Fielded    Upgrade       Next opponent    In your shop"));
        let line = |element: Element| {
            let hint = self.being_built.and_then(|piece| view.hint_for(&piece, element));
            let feeds = hint
                .or_else(|| view.upgrade_hint(element))
                .and_then(hints::upgrade_progress)
                .unwrap_or_else(|| styled::dim("·"));
            let columns =
                element_columns(&view, ui, element).and(feeds.pad(14)).and(hints::matchup(&view, element).pad(17));
            columns.and(shop_column(&view, element))
        };
        self.menu.draw(canvas, below(area, 1), &Element::all().map(line).collect::<Vec<_>>());
        let first_card_advice = (view.me().unlocked_count() == 0).then(|| {
            styled::coloured(TextColour::Key, "Any is a good start. Once you field an element, your shop deals it too.")
        });
        let note = drawing::latest_notice(ui).or(first_card_advice).unwrap_or_else(|| shop_note(&view, selected));
        canvas.line(row(area, 7), &note);
        canvas.lines(below(area, 8), &self.details(&view, selected));
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, Element::ALL.len());
        let Some(line) = choosing::chosen_line(act, self.menu) else { return Flow::close_if(act == Act::Back) };
        let is_bought = buy(context, self.slot, Element::ALL[line]);
        Flow::close_if(is_bought)
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
