//! What a session tells the interface.

use std::fmt;
use std::str::FromStr;

use ratatui::layout::{Position, Size};
use serde::{Deserialize, Serialize};

use super::jobs::Ticket;
use crate::lab::jobs::Answer;
use crate::rules::UnknownName;
use crate::table::Millis;

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Key(Key),
    Mouse(Mouse, Position),
    Paste(String),
    Resize(Size),
    Elapsed(Millis),
    /// From the job that has this ticket.
    Answer(Ticket, Box<Answer>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    Press,
    RightPress,
    Drag,
    Release,
    Hover,
    WheelUp,
    WheelDown,
}

/// Written as a character or a name: `d`, `Enter`, `S-Tab`, `C-c`, `M-x` for Alt and X, `F1`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Key {
    Char(char),
    Ctrl(char),
    Alt(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMES: [(Key, &str); 14] = [
    (Key::Char(' '), "Space"),
    (Key::Enter, "Enter"),
    (Key::Esc, "Esc"),
    (Key::Tab, "Tab"),
    (Key::BackTab, "S-Tab"),
    (Key::Backspace, "Backspace"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
];

impl Key {
    /// Letters work in either case.
    pub fn folded(self) -> Self {
        let lower = |letter: char| letter.to_lowercase().next().unwrap_or(letter);
        match self {
            Self::Char(letter) => Self::Char(lower(letter)),
            Self::Alt(letter) => Self::Alt(lower(letter)),
            other => other,
        }
    }

    /// The other key for which terminals send the same byte, so that this one is never heard.
    pub fn arrives_as(self) -> Option<Self> {
        match self {
            Self::Ctrl('h') => Some(Self::Backspace),
            Self::Ctrl('i') => Some(Self::Tab),
            Self::Ctrl('j' | 'm') => Some(Self::Enter),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(key, _)| key == self), self) {
            (Some((_, name)), _) => formatter.write_str(name),
            (_, Self::Char(letter)) => write!(formatter, "{}", letter.to_ascii_uppercase()),
            (_, Self::Ctrl(letter)) => write!(formatter, "C-{letter}"),
            (_, Self::Alt(letter)) => write!(formatter, "M-{letter}"),
            (_, Self::Function(number)) => write!(formatter, "F{number}"),
            _ => Ok(()),
        }
    }
}

impl FromStr for Key {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, UnknownName> {
        let lower = word.to_lowercase();
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(word)).map(|&(key, _)| key);
        let spelt = match *lower.chars().collect::<Vec<_>>() {
            [letter] if !letter.is_control() => Some(Self::Char(letter)),
            ['c', '-', letter @ 'a'..='z'] => Some(Self::Ctrl(letter)),
            ['m', '-', letter] if letter.is_alphanumeric() => Some(Self::Alt(letter)),
            ['f', ..] => lower[1..].parse().ok().filter(|number| (1..=12).contains(number)).map(Self::Function),
            _ => None,
        };
        named.or(spelt).ok_or_else(|| UnknownName::among("key", word, NAMES.map(|(_, name)| name)))
    }
}

crate::rules::stored_as_text!(Key);
