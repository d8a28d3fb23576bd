//! Small things that several screens draw in the same way.

use ratatui::layout::Rect;

use crate::combat::{Hex, Unit};
use crate::game::{Place, Verdict};
use crate::rules::{Avatar, Fighter, Rules};
use crate::ui::canvas::{Canvas, row};
use crate::ui::context::UiState;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::icon::UnitIcon;
use crate::ui::widgets::panel::{Column, Panel};
use crate::ui::widgets::{board, sheet};

/// On a whole screen, this is the key bar.
pub fn last_row(area: Rect) -> Rect {
    row(area, area.height - 1)
}

/// The row above the key bar.
pub fn message_row(screen: Rect) -> Rect {
    row(screen, screen.height - 2)
}

/// A fact for the top bar whose short wording is the same as its long one.
pub fn unshortened(fact: StyledText) -> [StyledText; 2] {
    [fact.clone(), fact]
}

/// Draws a frame with a dim title, and returns the room inside it.
pub fn section(canvas: &mut Canvas<'_>, area: Rect, title: &str) -> Rect {
    canvas.frame(area, &styled::bold(TextColour::Dim, title), TextColour::Line)
}

/// Marks the top of the frame around `inside`, to say that the text can be scrolled up.
pub fn more_above(canvas: &mut Canvas<'_>, inside: Rect) {
    canvas.put(inside.right() - 8, inside.y - 1, &styled::coloured(TextColour::Key, " ↑ more "));
}

/// Marks the bottom of the frame around `inside`, to say that the text can be scrolled down.
pub fn more_below(canvas: &mut Canvas<'_>, inside: Rect) {
    canvas.put(inside.right() - 8, inside.bottom(), &styled::coloured(TextColour::Key, " ↓ more "));
}

/// Square brackets around a place, or braces while a unit is in hand.
pub fn cursor(canvas: &mut Canvas<'_>, place: Rect, is_holding: bool) {
    let brackets = if is_holding { ['{', '}'] } else { ['[', ']'] };
    board::bracket(canvas, place, brackets, TextColour::Gold);
}

/// Adds the panel of a fight's augments to a column, if there are any.
pub fn add_augments(canvas: &mut Canvas<'_>, column: &mut Column, fight_view: &FightView<'_>) {
    if let Some(panel) = fight_view.augments(column.width()) {
        column.add(canvas, &panel);
    }
}

/// As much of a unit's sheet as fits what is left of a column. `hex` is where the player sees the unit.
pub fn unit_panel(rules: &Rules, unit: &Unit, hex: Hex, column: &Column) -> Panel {
    let title = styled::text(format!("{hex} ")).and(sheet::title(unit.fighter));
    let lines = sheet::brief(rules, unit.fighter, &unit.stats, (column.width(), column.rows()));
    Panel::titled(title, lines)
}

/// The label of one of the player's own units, as it is shown in a sentence.
pub fn own_label(fighter: impl Into<Fighter>, ascii: bool) -> StyledText {
    UnitIcon::new(fighter, true).label(ascii)
}

/// "on c4", or "on the bench", whose places are not numbered on a small screen.
pub fn whereabouts(place: Place) -> String {
    place.hex().map_or("on the bench".into(), |hex| format!("on {hex}"))
}

/// One of the player's avatars in a sentence: its hex, or on the bench its label.
pub fn avatar_name(place: Place, avatar: Avatar, ascii: bool) -> StyledText {
    place.hex().map_or_else(|| styled::text("the benched ").and(own_label(avatar, ascii)), styled::text)
}

/// The newest message. A dialog shows it inside its frame, because it hides the message row.
pub fn latest_notice(ui: &UiState) -> Option<StyledText> {
    ui.notices.current.last().cloned()
}

pub fn verdict_colour(verdict: Verdict) -> TextColour {
    match verdict {
        Verdict::Win => TextColour::Good,
        Verdict::Loss => TextColour::Bad,
        Verdict::Draw => TextColour::Warning,
    }
}

/// Gold for a win, and green for the upper half of the table.
pub fn placement_colour(placement: u8) -> TextColour {
    match placement {
        ..=1 => TextColour::Gold,
        2..=4 => TextColour::Good,
        _ => TextColour::Text,
    }
}
