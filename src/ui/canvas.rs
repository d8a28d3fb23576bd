//! A frame being painted. Whatever is drawn can claim its cells for the mouse, so the two never disagree.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::widgets::{Block, BorderType, Widget};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::keymap::Act;
use super::styled::{self, Run, StyledText};
use super::theme::{self, Highlighter, TextColour, Theme, Tint};
use crate::game::{Place, SeatId};
use crate::rules::{Combination, Element, Tick};

/// What the pointer can be over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Place(Place),
    /// A shop slot, counted from 0.
    Card(usize),
    Seat(SeatId),
    Trait(Element),
    Combination(Combination),
    Button(Act),
    /// A line of a menu.
    Row(usize),
    /// A point of the timeline.
    Moment(Tick),
    /// A page of a text viewer, or a mode on the title screen.
    Page(usize),
}

pub struct Canvas<'b> {
    pub buffer: &'b mut Buffer,
    pub theme: Theme,
    /// Later entries lie on top of earlier ones. None hides the targets under it.
    targets: Vec<(Rect, Option<Target>)>,
}

impl<'b> Canvas<'b> {
    pub fn new(buffer: &'b mut Buffer, theme: Theme) -> Self {
        let mut canvas = Self { buffer, theme, targets: Vec::new() };
        canvas.clear(canvas.area(), Tint::Page);
        canvas
    }

    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// Makes an area answer to the mouse.
    pub fn claim(&mut self, area: Rect, target: Target) {
        self.targets.push((area, Some(target)));
    }

    /// Stops everything drawn so far from answering to the mouse.
    pub fn clear_claims(&mut self) {
        self.targets.clear();
    }

    pub fn target_at(&self, position: Position) -> Option<Target> {
        let &(_, topmost) = self.targets.iter().rfind(|(area, _)| area.contains(position))?;
        topmost
    }

    /// Blanks an area, and hides what was claimed under it.
    pub fn clear(&mut self, area: Rect, tint: Tint) {
        self.fill(area, tint);
        self.targets.push((area, None));
    }

    /// Blanks an area. The mouse still finds what was claimed under it.
    pub fn fill(&mut self, area: Rect, tint: Tint) {
        let area = area.intersection(self.area());
        let background = self.theme.tint(tint);
        for row in area.rows().filter(|row| !row.is_empty()) {
            let start = self.buffer.index_of(row.x, row.y);
            for cell in &mut self.buffer.content[start..][..usize::from(row.width)] {
                *cell = Cell::EMPTY;
                cell.bg = background;
            }
            self.break_wide_before(row.as_position());
        }
    }

    /// A wide character that has lost its second half must go, or it would hide what was drawn there.
    fn break_wide_before(&mut self, position: Position) {
        let before = position.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, position.y)));
        if let Some(cell) = before.filter(|cell| cell.symbol().len() > 2 && cell.symbol().width() > 1) {
            cell.set_char(' ');
        }
    }

    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area, style);
    }

    pub fn tint(&mut self, area: Rect, tint: Tint) {
        self.restyle(area, Style::new().bg(self.theme.tint(tint)));
    }

    /// One glyph in two colours of its own.
    pub fn tile(&mut self, x: u16, y: u16, glyph: char, front: Color, back: Color) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            *cell = Cell::EMPTY;
            cell.fg = front;
            cell.bg = back;
            if front != back {
                cell.set_char(glyph);
            }
        }
    }

    /// Writes on one row, over the background that is there, cut to the width of `area`.
    pub fn line(&mut self, area: Rect, line: &StyledText) {
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let fitted = (line.width() > area.width).then(|| line.fit(area.width));
        self.break_wide_before(area.as_position());
        let mut x = area.x;
        for run in &fitted.as_ref().unwrap_or(line).runs {
            x = self.write_run(x, area.y, run);
        }
    }

    /// Returns the column after the run.
    fn write_run(&mut self, mut x: u16, y: u16, run: &Run) -> u16 {
        let colour = self.theme.text_colour(run.colour);
        let highlighter = self.theme.highlighter(run.colour);
        for letter in run.text.chars().filter(|letter| !letter.is_control()) {
            let width = letter.width().unwrap_or(0) as u16;
            // The second cell of a wide letter holds a space.
            for (offset, glyph) in (0..width).zip([letter, ' ']) {
                let Some(cell) = self.buffer.cell_mut((x + offset, y)) else { break };
                // Over a sloping tile edge, text takes the colour that fills most of the cell.
                if self.theme.has_tiles() && matches!(cell.symbol(), "▅" | "▆" | "▇") {
                    cell.bg = cell.fg;
                }
                cell.set_char(glyph).set_fg(colour);
                if let Some(Highlighter { letters, stripe }) = highlighter.filter(|_| letter.is_alphabetic()) {
                    cell.set_fg(letters).set_bg(stripe);
                }
                cell.modifier = if run.bold { Modifier::BOLD } else { Modifier::empty() };
            }
            x += width;
        }
        x
    }

    pub fn put(&mut self, x: u16, y: u16, line: &StyledText) {
        self.line(Rect::new(x, y, line.width(), 1), line);
    }

    /// Writes a line with its middle on column `x`.
    pub fn put_around(&mut self, x: u16, y: u16, line: &StyledText) {
        self.put(x.saturating_sub(line.width() / 2), y, line);
    }

    pub fn centre(&mut self, area: Rect, line: &StyledText) {
        let indent = area.width.saturating_sub(line.width()) / 2;
        self.line(Rect { x: area.x + indent, width: area.width - indent, ..area }, line);
    }

    /// One line on each row, for as many as fit.
    pub fn lines(&mut self, area: Rect, lines: &[StyledText]) {
        for (row, line) in area.rows().zip(lines) {
            self.line(row, line);
        }
    }

    /// Draws a rounded frame with a title, and returns the space inside it, less a column on either side.
    pub fn frame(&mut self, area: Rect, title: &StyledText, colour: TextColour) -> Rect {
        let border = Block::bordered().border_type(BorderType::Rounded).border_style(self.theme.text_colour(colour));
        border.render(area.intersection(self.area()), self.buffer);
        if !title.is_empty() {
            let title = styled::text(" ").and(title.fit(area.width.saturating_sub(4))).text(" ");
            self.put(area.x + 1, area.y, &title);
        }
        area.inner(Margin::new(2, 1))
    }

    /// A framed box that hides what is under it.
    pub fn card(&mut self, area: Rect, title: &StyledText, colour: TextColour) -> Rect {
        self.clear(area, Tint::Panel);
        self.frame(area, title, colour)
    }

    /// Completes the frame. For a terminal that has only ASCII, it replaces every other glyph.
    pub fn finish(self) {
        if self.theme.ascii {
            for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or(' ', theme::to_ascii));
            }
        }
    }
}

/// A box of at most this size in the middle of an area.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// One row of an area; empty if the area has no such row.
pub fn row(area: Rect, index: u16) -> Rect {
    Rect { y: area.y + index, height: u16::from(index < area.height), ..area }
}

/// An area without its first rows.
pub fn below(area: Rect, rows: u16) -> Rect {
    let rows = rows.min(area.height);
    Rect { y: area.y + rows, height: area.height - rows, ..area }
}
