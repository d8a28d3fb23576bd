//! Titled blocks of lines, stacked in a column beside the board.

use ratatui::layout::Rect;

use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

pub struct Panel {
    title: StyledText,
    pub lines: Vec<StyledText>,
    /// The lines that answer to the mouse, by their index.
    targets: Vec<(usize, Target)>,
}

impl Panel {
    pub fn new(title: &str, lines: Vec<StyledText>) -> Self {
        Self::titled(styled::bold(TextColour::Dim, title), lines)
    }

    pub fn titled(title: StyledText, lines: Vec<StyledText>) -> Self {
        Self { title, lines, targets: Vec::new() }
    }

    pub fn push_target(&mut self, line: StyledText, target: Target) {
        self.targets.push((self.lines.len(), target));
        self.lines.push(line);
    }

    /// Its first lines. If that leaves some out, the last one ends in `…`.
    fn cut_to(&self, rows: u16, width: u16) -> Vec<StyledText> {
        let mut lines: Vec<StyledText> = self.lines.iter().take(rows.into()).cloned().collect();
        if lines.len() < self.lines.len()
            && let Some(last) = lines.last_mut()
        {
            *last = last.clone().dim(" …").fit(width);
        }
        lines
    }

    /// Takes another panel's lines. A `+` before each stands in for their title.
    pub fn append(&mut self, other: Self) {
        let offset = self.lines.len();
        self.targets.extend(other.targets.into_iter().map(|(line, target)| (offset + line, target)));
        self.lines.extend(other.lines.into_iter().map(|line| styled::dim("+ ").and(line)));
    }
}

/// What is left of a side column.
pub struct Column {
    area: Rect,
    framed: bool,
    /// Whether a blank row lies above, which a panel may take if it needs it.
    has_gap: bool,
}

impl Column {
    pub fn new(area: Rect, framed: bool) -> Self {
        Self { area, framed, has_gap: false }
    }

    /// The columns that a panel's lines have.
    pub fn width(&self) -> u16 {
        self.area.width - if self.framed { 4 } else { 0 }
    }

    /// The lines that one more panel could have.
    pub fn rows(&self) -> u16 {
        self.area.height.saturating_sub(if self.framed { 2 } else { 1 })
    }

    /// Adds a panel as high as its lines.
    pub fn add(&mut self, canvas: &mut Canvas<'_>, panel: &Panel) {
        let rows = panel.lines.len() as u16;
        if self.has_gap && self.rows() > 0 && rows > self.rows() {
            self.area = Rect { y: self.area.y - 1, height: self.area.height + 1, ..self.area };
        }
        self.place(canvas, panel, rows);
    }

    pub fn add_if_it_fits(&mut self, canvas: &mut Canvas<'_>, panel: &Panel) {
        if panel.lines.len() <= self.rows().into() {
            self.add(canvas, panel);
        }
    }

    /// Adds a panel that takes all the remaining room.
    pub fn finish(mut self, canvas: &mut Canvas<'_>, panel: &Panel) {
        self.place(canvas, panel, u16::MAX);
    }

    /// The same for a list whose first lines matter most, so that the rest can go without a mark.
    pub fn finish_with_ranking(self, canvas: &mut Canvas<'_>, mut panel: Panel) {
        panel.lines.truncate(self.rows().into());
        self.finish(canvas, &panel);
    }

    fn place(&mut self, canvas: &mut Canvas<'_>, panel: &Panel, rows: u16) {
        let rows = rows.min(self.rows());
        if rows == 0 {
            return;
        }
        let inside = if self.framed {
            let area = Rect { height: rows + 2, ..self.area };
            canvas.frame(area, &panel.title, TextColour::Line)
        } else {
            canvas.line(self.area, &panel.title);
            Rect { height: rows, ..below(self.area, 1) }
        };
        canvas.lines(inside, &panel.cut_to(rows, inside.width));
        for &(line, target) in &panel.targets {
            canvas.claim(row(inside, line as u16), target);
        }
        self.area = below(self.area, rows + 2);
        self.has_gap = !self.framed;
    }
}

/// The lines of as many entries of a log as fit whole in `rows`, the newest last. The newest is never left out.
pub fn newest_that_fit(newest_first: impl Iterator<Item = Vec<StyledText>>, rows: u16) -> Vec<StyledText> {
    let mut lines = Vec::new();
    for entry in newest_first {
        if !lines.is_empty() && lines.len() + entry.len() > rows.into() {
            break;
        }
        lines.splice(0..0, entry);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::Panel;
    use crate::ui::styled;

    #[test]
    fn a_panel_that_is_cut_says_so() {
        let panel = Panel::new("", ["one", "seventy", "two"].map(styled::text).into());
        let last_line = |rows: u16| panel.cut_to(rows, 7).last().unwrap().to_string();
        assert_eq!([1, 2, 3].map(last_line), ["one …", "sevent…", "two"]);
    }
}
