//! Colours by meaning, at four depths, for dark and light backgrounds.
//!
//! Wherever it has colours the game paints its own background, so it is legible whatever the terminal's is.

mod ascii;
mod detect;
mod rgb;
mod text_colours;
mod tints;

use ratatui::style::{Modifier, Style};

pub use ascii::to_ascii;
pub use rgb::Rgb;
pub use text_colours::Highlighter;

use super::settings::{Background, Colours, Glyphs, Palette, Settings};
use crate::rules::Element;

/// The colour of a text or a line, named by what it means. The [`Theme`] picks the real one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextColour {
    Text,
    Dim,
    /// Frames and outlines.
    Line,
    Key,
    Gold,
    Good,
    Bad,
    Warning,
    Mana,
    Shield,
    Friend,
    Foe,
    HomeLine,
    AwayLine,
    Of(Element),
}

impl TextColour {
    /// The colour of the viewer's side of a fight, or of the other.
    pub fn of_side(is_own: bool) -> Self {
        if is_own { Self::Friend } else { Self::Foe }
    }
}

/// The colour of a background, named by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Page,
    Panel,
    Selected,
    /// The two halves of the board.
    Home,
    Away,
    /// Behind a unit of either side.
    Friend,
    Foe,
    Reach,
    LongReach,
    Healing,
    Lava,
    Rock,
    /// A hex of an augment.
    Marked,
    Flash(Element),
    /// Behind an element's sign on the title screen.
    Sign(Element),
    /// A step of the threat map, from 0 to [`HOTTEST`].
    Heat(u8),
    /// A step of the healing map.
    HealingHeat(u8),
}

pub const HOTTEST: u8 = 4;

/// What a terminal says of itself, and what the command line insists on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Display {
    pub detected: Theme,
    /// These outrank the settings until the player changes the setting.
    pub colours: Colours,
    pub ascii: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Theme {
    /// Never `Auto`.
    pub colours: Colours,
    pub light: bool,
    pub ascii: bool,
    pub palette: Palette,
}

impl Theme {
    pub fn choose(display: &Display, settings: &Settings) -> Self {
        let chosen = [display.colours, settings.theme].into_iter().find(|&colours| colours != Colours::Auto);
        Self {
            colours: chosen.unwrap_or(display.detected.colours),
            light: match settings.background {
                Background::Auto => display.detected.light,
                background => background == Background::Light,
            },
            ascii: match settings.glyphs {
                Glyphs::Auto => display.ascii || display.detected.ascii,
                glyphs => display.ascii || glyphs == Glyphs::Ascii,
            },
            palette: settings.palette,
        }
    }

    pub fn has_tints(self) -> bool {
        matches!(self.colours, Colours::TrueColour | Colours::Indexed)
    }

    /// Whether hexes are drawn as filled tiles rather than as outlines.
    pub fn has_tiles(self) -> bool {
        self.has_tints() && !self.ascii
    }

    /// The first of two values on a dark background, and the second on a light one.
    fn dark_or_light<T>(self, (dark, light): (T, T)) -> T {
        if self.light { light } else { dark }
    }

    /// How the chosen line of a list stands out.
    pub fn selection(self) -> Style {
        if self.has_tints() {
            Style::new().bg(self.tint(Tint::Selected))
        } else {
            Style::new().add_modifier(Modifier::BOLD)
        }
    }
}
