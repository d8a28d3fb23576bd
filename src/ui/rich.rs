//! Text with meaning attached. It knows nothing of themes, so it can be kept, measured, wrapped and printed plain.

use std::fmt;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::theme::Ink;
use crate::rules::{Element, Named};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub ink: Ink,
    pub bold: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rich {
    pub runs: Vec<Run>,
    /// The indent of its second and later lines, when it is wrapped.
    hang: usize,
}

pub fn ink(ink: Ink, text: impl ToString) -> Rich {
    Rich::default().ink(ink, text)
}

pub fn bold(ink: Ink, text: impl ToString) -> Rich {
    Rich::default().bold(ink, text)
}

pub fn text(text: impl ToString) -> Rich {
    ink(Ink::Text, text)
}

pub fn dim(text: impl ToString) -> Rich {
    ink(Ink::Dim, text)
}

/// An element's name in its colour.
pub fn element(element: Element) -> Rich {
    ink(Ink::Of(element), element.title())
}

pub fn join(parts: impl IntoIterator<Item = Rich>, separator: &str) -> Rich {
    parts.into_iter().reduce(|joined, part| joined.dim(separator).and(part)).unwrap_or_default()
}

/// The first of several wordings that fits, or else the last.
pub fn first_fit(width: u16, wordings: impl IntoIterator<Item = Rich>) -> Rich {
    let fits = |line: &Rich| line.width() <= width;
    wordings.into_iter().reduce(|kept, next| if fits(&kept) { kept } else { next }).unwrap_or_default()
}

/// A bar of `width` cells, filled for `part` of `whole`. Anything above nothing fills at least one.
pub fn bar(ink: Ink, part: i64, whole: i64, width: u16) -> Rich {
    let filled = cells(part, whole, width);
    self::ink(ink, "━".repeat(filled)).ink(Ink::Line, "╌".repeat(usize::from(width) - filled))
}

pub fn cells(part: i64, whole: i64, width: u16) -> usize {
    let whole = whole.max(1);
    ((part.clamp(0, whole) * i64::from(width) + whole - 1) / whole) as usize
}

/// "1st", "2nd".
pub fn ordinal(place: u8) -> String {
    format!("{place}{}", ["th", "st", "nd", "rd"].get(usize::from(place)).unwrap_or(&"th"))
}

/// "1 avatar", "2 avatars".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "12,345".
pub fn thousands(number: i64) -> String {
    match number.abs() {
        0..1000 => number.to_string(),
        size => format!("{},{:03}", thousands(number / 1000), size % 1000),
    }
}

impl Rich {
    fn run(mut self, ink: Ink, bold: bool, text: String) -> Self {
        match self.runs.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if last.ink == ink && last.bold == bold => last.text += &text,
            _ => self.runs.push(Run { text, ink, bold }),
        }
        self
    }

    pub fn ink(self, ink: Ink, text: impl ToString) -> Self {
        self.run(ink, false, text.to_string())
    }

    pub fn bold(self, ink: Ink, text: impl ToString) -> Self {
        self.run(ink, true, text.to_string())
    }

    pub fn text(self, text: impl ToString) -> Self {
        self.ink(Ink::Text, text)
    }

    pub fn dim(self, text: impl ToString) -> Self {
        self.ink(Ink::Dim, text)
    }

    pub fn and(mut self, other: Self) -> Self {
        self.runs.extend(other.runs);
        self
    }

    /// All of it in one ink.
    pub fn faded(self, ink: Ink) -> Self {
        self::ink(ink, self)
    }

    pub fn width(&self) -> u16 {
        self.runs.iter().map(|run| run.text.width()).sum::<usize>().min(u16::MAX.into()) as u16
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
        Self { hang: width.into(), ..self.pad(width) }
    }

    /// Its first column and the rest, if it has a [`Self::column`].
    #[cfg(test)]
    pub fn columns(&self) -> Option<(String, String)> {
        let text = self.to_string();
        let (label, rest) = text.split_at(text.char_indices().nth(self.hang).filter(|_| self.hang > 0)?.0);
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
            fitted = fitted.run(run.ink, run.bold, kept);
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
        let hang = self.hang.min(width / 2);
        let letters: Vec<(char, &Run)> =
            self.runs.iter().flat_map(|run| run.text.chars().map(move |c| (c, run))).collect();
        let mut lines = Vec::new();
        let mut rest = letters.as_slice();
        while !rest.is_empty() {
            let indent = if lines.is_empty() { 0 } else { hang };
            let mut used = indent;
            let overflow = rest.iter().position(|(letter, _)| {
                used += letter.width().unwrap_or(0);
                used > width
            });
            let at_space =
                |limit: usize| rest[..=limit].iter().rposition(|&(letter, _)| letter == ' ').filter(|&end| end > 0);
            let end = overflow.map_or(rest.len(), |limit| at_space(limit).unwrap_or(limit.max(1)));
            let start = text(" ".repeat(indent));
            lines.push(
                rest[..end].iter().fold(start, |line, (letter, run)| line.run(run.ink, run.bold, letter.to_string())),
            );
            rest = &rest[end..];
            rest = &rest[rest.iter().take_while(|&&(letter, _)| letter == ' ').count()..];
        }
        lines
    }
}

pub fn wrap_all<'a>(lines: impl IntoIterator<Item = &'a Rich>, width: u16) -> Vec<Rich> {
    lines.into_iter().flat_map(|line| line.wrap(width)).collect()
}

impl fmt::Display for Rich {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runs.iter().try_for_each(|run| formatter.write_str(&run.text))
    }
}
