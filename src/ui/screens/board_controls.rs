//! What every screen with a board lets the player do: turn it, resize it, and go to a hex by typing its name.

use crate::combat::Hex;
use crate::game::Place;
use crate::rules::Named;
use crate::ui::context::{Context, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::place_entry::{PlaceEntry, Typed};
use crate::ui::settings::BoardSize;
use crate::ui::{layout, styled};

pub fn turn(context: &mut Context<'_>) {
    context.change_settings(|settings| settings.turned = !settings.turned);
}

/// Makes the board smaller, or after the smallest size as large as fits.
pub fn next_size(context: &mut Context<'_>) {
    let shown = size_given(context.ui.settings.board, context.ui);
    let wanted = if shown == BoardSize::Small { BoardSize::Auto } else { shown.cycle(-1) };
    resize(wanted, context);
}

/// Resizes the board if the mouse's wheel has turned, and otherwise does nothing.
pub fn resize_by_wheel(mouse: Mouse, context: &mut Context<'_>) {
    let shown = size_given(context.ui.settings.board, context.ui);
    match mouse {
        Mouse::WheelUp => resize(shown.cycle(1), context),
        Mouse::WheelDown => resize(shown.cycle(-1).max(BoardSize::Small), context),
        _ => {}
    }
}

/// The size at which the board is drawn when this one is asked for.
fn size_given(wanted: BoardSize, ui: &UiState) -> BoardSize {
    let (size, _) = layout::board_size(ui.size, wanted);
    size
}

fn resize(wanted: BoardSize, context: &mut Context<'_>) {
    let size = size_given(wanted, context.ui);
    let is_largest_that_fits = size == size_given(BoardSize::Auto, context.ui);
    // The largest that fits is stored as "auto", so that it grows with the terminal.
    context.change_settings(|settings| settings.board = if is_largest_that_fits { BoardSize::Auto } else { size });
    let is_limited = is_largest_that_fits && size != BoardSize::Large;
    let limit = if is_limited { " A larger one needs a larger terminal." } else { "" };
    context.hint(styled::text(format!("Board: {}.", size.name())).dim(limit));
}

/// Adds a key to the name of a hex, and moves the cursor there once the name is whole. Returns the entry if it needs
/// more keys.
pub fn type_hex(entry: PlaceEntry, key: Key, cursor: &mut Hex, context: &mut Context<'_>) -> Option<PlaceEntry> {
    match entry.with(key) {
        Typed::SoFar(entry) => return Some(entry),
        Typed::Place(Place::Board(hex)) => *cursor = hex,
        Typed::Cancelled => {}
        Typed::Place(Place::Bench(_)) | Typed::NoPlace => context.refuse("The hexes are a1 to g8."),
    }
    None
}
