//! Text with meaning attached. It knows nothing of themes, so it can be kept, measured, wrapped and printed plain.

use std::fmt::{self, Display, Write};

use compact_str::CompactString;
use smallvec::SmallVec;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::TextColour;
use crate::rules::{Element, Named};

/// A stretch of text in one style.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub text: CompactString,
    pub colour: TextColour,
    pub bold: bool,
}

/// A frame makes hundreds of short lines, so they stay off the heap.
type Runs = SmallVec<[Run; 2]>;

/// Adds text in one style, to the last run if that has the same style.
struct RunWriter<'a> {
    runs: &'a mut Runs,
    colour: TextColour,
    bold: bool,
}

impl Write for RunWriter<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.colour == self.colour && last.bold == self.bold => last.text.push_str(text),
            _ => self.runs.push(Run { text: text.into(), colour: self.colour, bold: self.bold }),
        }
        Ok(())
    }
}

/// One line, made of runs.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StyledText {
    pub runs: Runs,
    /// The indent of its second and later lines, when it is wrapped.
    hanging_indent: usize,
}

pub fn coloured(colour: TextColour, text: impl Display) -> StyledText {
    StyledText::default().coloured(colour, text)
}

pub fn bold(colour: TextColour, text: impl Display) -> StyledText {
    StyledText::default().bold(colour, text)
}

pub fn bold_if(is_bold: bool, colour: TextColour, text: impl Display) -> StyledText {
    StyledText::default().with_run(colour, is_bold, text)
}

pub fn text(text: impl Display) -> StyledText {
    coloured(TextColour::Text, text)
}

pub fn dim(text: impl Display) -> StyledText {
    coloured(TextColour::Dim, text)
}

/// An element's name in its colour.
pub fn element(element: Element) -> StyledText {
    coloured(TextColour::Of(element), element.title())
}

pub fn join(parts: impl IntoIterator<Item = StyledText>, separator: &str) -> StyledText {
    parts.into_iter().reduce(|joined, part| joined.dim(separator).and(part)).unwrap_or_default()
}

/// The first of several wordings that fits, or else the last.
pub fn first_fit(width: u16, wordings: impl IntoIterator<Item = StyledText>) -> StyledText {
    let mut chosen = StyledText::default();
    for wording in wordings {
        chosen = wording;
        if chosen.width() <= width {
            break;
        }
    }
    chosen
}

/// A bar of `width` cells, filled for `part` of `whole`. Anything above nothing fills at least one.
pub fn bar(colour: TextColour, part: i64, whole: i64, width: u16) -> StyledText {
    let filled = cells(part, whole, width);
    coloured(colour, "━".repeat(filled)).coloured(TextColour::Line, "╌".repeat(usize::from(width) - filled))
}

/// How many of `width` cells stand for `part` of `whole`, rounded up.
pub fn cells(part: i64, whole: i64, width: u16) -> usize {
    let whole = whole.max(1);
    ((part.clamp(0, whole) * i64::from(width) + whole - 1) / whole) as usize
}

/// "1st", "2nd".
pub fn ordinal(place: u8) -> String {
    let ending = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}

/// "1 avatar", "2 avatars".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

impl StyledText {
    fn with_run(mut self, colour: TextColour, bold: bool, text: impl Display) -> Self {
        let _ = write!(RunWriter { runs: &mut self.runs, colour, bold }, "{text}");
        self
    }

    pub fn coloured(self, colour: TextColour, text: impl Display) -> Self {
        self.with_run(colour, false, text)
    }

    pub fn bold(self, colour: TextColour, text: impl Display) -> Self {
        self.with_run(colour, true, text)
    }

    pub fn text(self, text: impl Display) -> Self {
        self.coloured(TextColour::Text, text)
    }

    pub fn dim(self, text: impl Display) -> Self {
        self.coloured(TextColour::Dim, text)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.runs.extend(other.runs);
        self
    }

    /// All of it in one colour, and none of it bold.
    pub fn faded(self, colour: TextColour) -> Self {
        coloured(colour, self)
    }

    pub fn width(&self) -> u16 {
        let width = |run: &Run| if run.text.is_ascii() { run.text.len() } else { run.text.width() };
        self.runs.iter().map(width).sum::<usize>().min(u16::MAX.into()) as u16
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Padded with spaces to at least `width`.
    pub fn pad(self, width: u16) -> Self {
        let spaces = " ".repeat(width.saturating_sub(self.width()).into());
        self.text(spaces)
    }

    /// Padded to `width`, as the first column of a line whose rest wraps beside it.
    pub fn column(self, width: u16) -> Self {
        Self { hanging_indent: width.into(), ..self.pad(width) }
    }

    /// Its first column and the rest, if it has a [`Self::column`].
    #[cfg(test)]
    pub fn columns(&self) -> Option<(String, String)> {
        if self.hanging_indent == 0 {
            return None;
        }
        let text = self.to_string();
        let (end_of_label, _) = text.char_indices().nth(self.hanging_indent)?;
        let (label, rest) = text.split_at(end_of_label);
        Some((label.trim().into(), rest.trim().into()))
    }

    /// This at the left of `width` columns, and `right` at their right.
    pub fn spread(self, right: Self, width: u16) -> Self {
        self.pad(width.saturating_sub(right.width())).and(right)
    }

    /// Cut to `width`, with an ellipsis if anything is lost.
    pub fn fit(&self, width: u16) -> Self {
        if self.width() <= width {
            return self.clone();
        }
        let mut fitted = Self::default();
        let mut room = usize::from(width.saturating_sub(1));
        for run in &self.runs {
            let mut kept = String::new();
            for letter in run.text.chars() {
                let Some(room_left) = room.checked_sub(letter.width().unwrap_or(0)) else { break };
                room = room_left;
                kept.push(letter);
            }
            let cut = kept.len() < run.text.len();
            fitted = fitted.with_run(run.colour, run.bold, kept);
            if cut {
                break;
            }
        }
        fitted.dim(if width > 0 { "…" } else { "" })
    }

    /// Broken at spaces into lines of at most `width`.
    pub fn wrap(&self, width: u16) -> Vec<Self> {
        if self.width() <= width {
            return vec![self.clone()];
        }
        let width = usize::from(width.max(2));
        let hanging_indent = self.hanging_indent.min(width / 2);
        let letters: Vec<(char, &Run)> =
            self.runs.iter().flat_map(|run| run.text.chars().map(move |letter| (letter, run))).collect();
        let mut lines = Vec::new();
        let mut rest = letters.as_slice();
        while !rest.is_empty() {
            let indent = if lines.is_empty() { 0 } else { hanging_indent };
            let (line, remainder) = rest.split_at(line_length(rest, width - indent));
            let mut wrapped = text(" ".repeat(indent));
            for (letter, run) in line {
                wrapped = wrapped.with_run(run.colour, run.bold, letter);
            }
            lines.push(wrapped);
            let spaces = remainder.iter().take_while(|&&(letter, _)| letter == ' ').count();
            rest = &remainder[spaces..];
        }
        lines
    }
}

/// How many letters go on a line of `room` columns. It ends at a space if it can, and has at least one letter.
fn line_length(letters: &[(char, &Run)], room: usize) -> usize {
    let mut used = 0;
    let mut last_space = None;
    for (index, &(letter, _)) in letters.iter().enumerate() {
        if letter == ' ' && index > 0 {
            last_space = Some(index);
        }
        used += letter.width().unwrap_or(0);
        if used > room {
            return last_space.unwrap_or(index.max(1));
        }
    }
    letters.len()
}

pub fn wrap_all<'a>(lines: impl IntoIterator<Item = &'a StyledText>, width: u16) -> Vec<StyledText> {
    lines.into_iter().flat_map(|line| line.wrap(width)).collect()
}

impl Display for StyledText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|run| formatter.write_str(&run.text))
    }
}
