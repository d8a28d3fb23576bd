//! The wizard's first step: which element to add.

use ratatui::layout::Rect;

use super::{Wizard, addable_elements};
use crate::game::{Command, SeatView};
use crate::rules::{Avatar, Combination, Element, Named};
use crate::ui::canvas::{Canvas, below};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::hints;
use crate::ui::keymap::Act;
use crate::ui::screens::Flow;
use crate::ui::screens::element::{element_columns, shop_column, shop_note};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::menu;

const ROWS_ABOVE_NOTES: u16 = 7;

impl Wizard {
    /// Enough for the notes of any element, so that the dialog keeps its size.
    pub(super) fn element_step_height(&self, view: &SeatView<'_>) -> usize {
        let avatar = self.pending.avatar;
        let rows_of_notes = addable_elements(avatar).into_iter().map(|element| notes(view, avatar, element).len());
        usize::from(ROWS_ABOVE_NOTES) + rows_of_notes.max().unwrap_or(0)
    }

    /// The element that a key chooses, if any. That may be one which the avatar already has.
    fn element_chosen_by(&self, act: Act) -> Option<Element> {
        match act {
            Act::Confirm => Some(addable_elements(self.pending.avatar)[self.menu.selected]),
            _ => act.slot().map(|slot| Element::ALL[slot]),
        }
    }

    pub(super) fn choose_element(&mut self, act: Act, view: &SeatView<'_>, context: &mut Context<'_>) {
        self.menu.handle_key(act, addable_elements(self.pending.avatar).len());
        if let Some(element) = self.element_chosen_by(act) {
            self.pending.element = Some(element);
            self.pending.consume = None;
            self.go_on(view, context);
        }
    }

    /// In a quick upgrade, choosing the element makes the upgrade at once.
    pub(super) fn act_quickly(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, addable_elements(self.pending.avatar).len());
        let Some(element) = self.element_chosen_by(act) else { return Flow::close_if(act == Act::Back) };
        // In a shared game, a rival may have taken the last token of a card that was to be bought for this.
        let is_fed = |table: TableView<'_>| {
            table.me().at(self.pending.at).is_some_and(|piece| table.view().is_fed_by_bench(piece))
        };
        if !context.table.is_some_and(is_fed) {
            context.refuse("The bench lacks an avatar for that upgrade.");
            return Flow::Close;
        }
        let is_accepted = context.try_play(Command::Upgrade { at: self.pending.at, element, consume: None });
        Flow::close_if(is_accepted)
    }

    pub(super) fn draw_element_step(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, view: &SeatView<'_>) {
        let avatar = self.pending.avatar;
        let elements = addable_elements(avatar);
        let line = |&element: &Element| {
            let combinations = names(&new_combinations(view, Avatar::new(avatar.role, element)));
            element_columns(view, ui, element).and(combinations.pad(31)).and(shop_column(view, element))
        };
        let lines: Vec<StyledText> = elements.iter().map(line).collect();
        canvas.line(area, &styled::dim("    Element   Pool  Fielded    New combinations               In your shop"));
        self.menu.draw(canvas, below(area, 1), &lines);
        let selected = elements[self.menu.selected.min(elements.len() - 1)];
        canvas.lines(below(area, ROWS_ABOVE_NOTES), &notes(view, avatar, selected));
    }
}

/// The combinations that the squad would gain if this avatar counted towards its traits.
fn new_combinations(view: &SeatView<'_>, added: Avatar) -> Vec<Combination> {
    let before = view.me().traits();
    let mut after = before;
    after.add(added);
    hints::new_combinations(view.rules(), &before, &after)
}

fn names(combinations: &[Combination]) -> StyledText {
    let names: Vec<String> = combinations.iter().copied().map(Named::title).collect();
    if names.is_empty() { styled::dim("·") } else { styled::coloured(TextColour::Gold, names.join(", ")) }
}

/// What adding an element would mean for the avatar and the shop.
fn notes(view: &SeatView<'_>, avatar: Avatar, added: Element) -> Vec<StyledText> {
    let mut notes = vec![styled::element(added).text(format!(" trait: {}.", view.rules().trait_text(added, 0)))];
    for combination in new_combinations(view, Avatar::new(avatar.role, added)) {
        let text = view.rules().combination_text(combination);
        notes.push(styled::coloured(TextColour::Gold, combination).text(format!(": {text}")));
    }
    if let Some(upgraded) = avatar.upgraded(added)
        && let Some(copies) = view.copies_for(upgraded)
    {
        notes.push(styled::dim(format!("Its next star would need {copies} each of {}.", upgraded.element_list())));
    }
    notes.push(styled::dim(format!("Its ability, bonus and counters stay those of {}.", avatar.main())));
    notes.push(shop_note(view, added));
    styled::wrap_all(&notes, menu::WIDE)
}
