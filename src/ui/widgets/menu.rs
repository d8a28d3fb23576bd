//! Lists to choose from, and the dialog that holds them.

use ratatui::layout::Rect;

use super::bars::{self, Button};
use crate::ui::canvas::{Canvas, Target, centred, row};
use crate::ui::context::UiState;
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// Which line of a list is selected.
#[derive(Debug, Clone, Copy, Default)]
pub struct Menu {
    pub selected: usize,
}

impl Menu {
    /// Moves the selection if that is what the key does.
    pub fn handle_key(&mut self, act: Act, length: usize) {
        let length = length.max(1);
        let next = match act {
            Act::Up => self.selected + length - 1,
            Act::Down => self.selected + 1,
            Act::Start | Act::PageUp => 0,
            Act::End | Act::PageDown => length - 1,
            _ => self.selected,
        };
        self.selected = next % length;
    }

    /// Follows the pointer, and returns the key that a click or the wheel stands for.
    pub fn point(&mut self, mouse: Mouse, target: Option<Target>) -> Option<Act> {
        match (mouse, target) {
            (Mouse::Hover | Mouse::Press, Some(Target::Row(index))) => {
                self.selected = index;
                (mouse == Mouse::Press).then_some(Act::Confirm)
            }
            (Mouse::WheelUp, _) => Some(Act::Up),
            (Mouse::WheelDown, _) => Some(Act::Down),
            (Mouse::RightPress, _) => Some(Act::Back),
            _ => None,
        }
    }

    /// The line at the top, if there is room for so many.
    pub fn first_shown(&self, rows: u16) -> usize {
        (self.selected + 1).saturating_sub(rows.into())
    }

    /// Draws the lines, scrolled so that the selected one shows. Each is indented by two columns for the marker.
    pub fn draw(&self, canvas: &mut Canvas<'_>, area: Rect, lines: &[StyledText]) {
        self.draw_part(canvas, area, lines, 0);
    }

    /// The same for one part of a list, whose first line is the list's `start`.
    pub fn draw_part(&self, canvas: &mut Canvas<'_>, area: Rect, lines: &[StyledText], start: usize) {
        let within = Self { selected: self.selected.saturating_sub(start).min(lines.len().saturating_sub(1)) };
        let first_shown = within.first_shown(area.height);
        let shown = (start..).zip(lines).skip(first_shown);
        for (row, (index, line)) in area.rows().zip(shown) {
            let selected = index == self.selected;
            let marker = styled::bold(TextColour::Key, if selected { "» " } else { "  " });
            canvas.line(row, &marker.and(line.clone()));
            if selected {
                canvas.restyle(row, canvas.theme.selection());
            }
            canvas.claim(row, Target::Row(index));
        }
        mark_hidden_lines(canvas, area, first_shown, lines.len());
    }
}

/// An arrow at the right edge, at each end where the list goes on.
fn mark_hidden_lines(canvas: &mut Canvas<'_>, area: Rect, first_shown: usize, length: usize) {
    if area.is_empty() {
        return;
    }
    if first_shown > 0 {
        canvas.put(area.right() - 1, area.y, &styled::coloured(TextColour::Key, "↑"));
    }
    if first_shown + usize::from(area.height) < length {
        canvas.put(area.right() - 1, area.bottom() - 1, &styled::coloured(TextColour::Key, "↓"));
    }
}

/// A row of page names, which answer to the mouse. They stand closer where there are many.
pub fn tabs(canvas: &mut Canvas<'_>, area: Rect, names: impl Iterator<Item = String>, shown: usize) {
    let tab = |(index, name): (usize, String)| {
        if index == shown {
            styled::bold(TextColour::Key, format!("[{name}]"))
        } else {
            styled::dim(format!(" {name} "))
        }
    };
    let tabs: Vec<StyledText> = names.enumerate().map(tab).collect();
    let width_with_gaps: u16 = tabs.iter().map(|tab| tab.width() + 1).sum();
    let gap = u16::from(width_with_gaps <= area.width);
    let mut x = area.x;
    for (index, tab) in tabs.iter().enumerate() {
        canvas.put(x, area.y, tab);
        canvas.claim(Rect { x, width: tab.width(), ..area }, Target::Page(index));
        x += tab.width() + gap;
    }
}

/// The columns inside a dialog that needs the whole of the smallest screen.
pub const WIDE: u16 = 76;

/// Draws a dialog with room for so many columns and rows, with its keys in the key bar, and returns that room.
pub fn dialog(
    canvas: &mut Canvas<'_>,
    ui: &UiState,
    title: StyledText,
    (width, height): (u16, u16),
    buttons: &[Button],
) -> Rect {
    let screen = canvas.area();
    bars::keys(canvas, row(screen, screen.height - 1), ui, buttons);
    let message_row = row(screen, screen.height - 2);
    canvas.clear(message_row, Tint::Page);
    if let Some(warning) = &ui.host.warning {
        canvas.line(message_row, &styled::bold(TextColour::Bad, warning));
    }
    // Only a dialog that needs the room covers the message row.
    let bar_rows = if height + 5 <= screen.height { 3 } else { 2 };
    let stage = Rect { y: 1, height: screen.height - bar_rows, ..screen };
    canvas.card(centred(stage, width + 4, height + 2), &title, TextColour::Key)
}
