//! The name of a person or a bot.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A name that is safe on anybody's screen: letters, digits and plain punctuation, of bounded width.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Name(String);

impl Name {
    pub const COLUMNS: usize = 16;

    /// Whether a character takes a known number of columns and does nothing but show itself. That leaves out
    /// controls, direction marks, combining marks, emoji, and the scripts that terminals reorder or join.
    pub fn allows(letter: char) -> bool {
        let reordered = matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{feff}')
            || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1ffff}');
        let visible = letter.is_alphanumeric() || letter.is_ascii_punctuation() || letter == ' ';
        visible && !reordered && letter.width().is_some_and(|columns| columns > 0)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same for all names that could be taken for each other: "Ann", "ann.", and "Аnn" with a Cyrillic А.
    pub fn likeness(&self) -> String {
        let shapes: String = unicode_security::skeleton(&self.0).collect();
        let small_shapes: String = unicode_security::skeleton(&shapes.to_lowercase()).collect();
        // Capital I looks like l, and so in the end i must count as l too.
        let with_i_as_l = small_shapes.replace('i', "l");
        with_i_as_l.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect()
    }

    /// This name, or the first of "2 Ann", "3 Ann" and so on that is free. The number goes in front, since a long name
    /// is cut at its end.
    pub fn first_free(&self, mut is_taken: impl FnMut(&Self) -> bool) -> Self {
        let numbered = (2_u32..).map(|number| Self::from(format!("{number} {self}")));
        std::iter::once(self.clone()).chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
    }
}

impl Default for Name {
    fn default() -> Self {
        Self("You".into())
    }
}

impl From<String> for Name {
    /// Keeps what is allowed and fits.
    fn from(text: String) -> Self {
        let mut name = String::new();
        for letter in text.chars().filter(|&letter| Self::allows(letter)).skip_while(|&letter| letter == ' ') {
            if name.width() + letter.width().unwrap_or(0) > Self::COLUMNS {
                break;
            }
            name.push(letter);
        }
        if name.is_empty() { Self::default() } else { Self(name.trim_end().into()) }
    }
}

impl FromStr for Name {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(text.to_owned().into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
