//! Going to a place by typing its name.

use super::input::Key;
use super::styled::{self, StyledText};
use super::theme::TextColour;
use crate::combat::Hex;
use crate::game::Place;

/// A place that is being typed.
#[derive(Debug, Clone, Copy, Default)]
pub struct PlaceEntry {
    column: Option<char>,
}

pub enum Typed {
    SoFar(PlaceEntry),
    Place(Place),
    Cancelled,
    NoPlace,
}

impl PlaceEntry {
    pub fn with(self, key: Key) -> Typed {
        let place = match (self.column, key.folded()) {
            (None, Key::Char(letter @ 'a'..='g')) => return Typed::SoFar(Self { column: Some(letter) }),
            (Some(_), Key::Backspace) => return Typed::SoFar(Self::default()),
            (_, Key::Esc | Key::Backspace) => return Typed::Cancelled,
            (None, Key::Char(digit)) => format!("bench{digit}").parse().ok(),
            (Some(letter), Key::Char(digit)) => format!("{letter}{digit}").parse::<Hex>().ok().map(Place::Board),
            _ => None,
        };
        place.map_or(Typed::NoPlace, Typed::Place)
    }

    pub fn prompt(self) -> StyledText {
        let typed = self.column.map(String::from).unwrap_or_default();
        styled::bold(TextColour::Key, format!("Go to: {typed}_")).dim("  a hex such as c4")
    }
}
