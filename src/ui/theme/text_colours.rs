//! The colours of text and lines.

use ratatui::style::Color;

use super::rgb::{Rgb, rgb};
use super::{TextColour, Theme};
use crate::rules::Element::{Earth, Fire, Ice, Lightning, Water, Wind};
use crate::ui::settings::{Colours, Palette};

/// Dark letters on a bright stripe.
#[derive(Clone, Copy)]
pub struct Highlighter {
    pub letters: Color,
    pub stripe: Color,
}

impl Theme {
    pub fn text_colour(self, colour: TextColour) -> Color {
        match self.colours {
            Colours::TrueColour => self.true_text_colour(colour).into(),
            Colours::Indexed => Color::Indexed(self.indexed_text_colour(colour)),
            Colours::Basic => Color::Indexed(self.basic_text_colour(colour)),
            Colours::None | Colours::Auto => Color::Reset,
        }
    }

    /// Of the 16 colours, yellow, cyan and green are too pale to write with on white. Such letters are black instead,
    /// on a stripe of the colour.
    pub fn highlighter(self, colour: TextColour) -> Option<Highlighter> {
        const TO_BRIGHT: u8 = 8;
        let is_pale = matches!(colour, TextColour::Of(Wind | Lightning | Ice));
        let needs_stripe = is_pale && self.light && self.colours == Colours::Basic;
        needs_stripe.then(|| Highlighter {
            letters: Color::Indexed(0),
            stripe: Color::Indexed(self.basic_text_colour(colour) + TO_BRIGHT),
        })
    }

    pub(super) fn true_text_colour(self, colour: TextColour) -> Rgb {
        if let Some(index) = self.red_green_text_colour(colour) {
            return Rgb::of_index(index);
        }
        rgb(self.dark_or_light(match colour {
            TextColour::Text => (0xe4e7ee, 0x1d2330),
            TextColour::Dim => (0xa1a9ba, 0x5a6375),
            TextColour::Line | TextColour::HomeLine | TextColour::AwayLine => (0x535c72, 0xa3aaba),
            TextColour::Key => (0x7fd6ff, 0x005f9e),
            TextColour::Gold => (0xffd24d, 0x7a5200),
            TextColour::Good => (0x6fe08f, 0x0c6b2e),
            TextColour::Bad | TextColour::Foe => (0xff929a, 0xb8152c),
            TextColour::Warning => (0xffa94d, 0xa34700),
            TextColour::Mana => (0x9fabff, 0x3a43c9),
            TextColour::Shield => (0xf4f6ff, 0x444b5c),
            TextColour::Friend => (0x7cc0ff, 0x0b57b0),
            TextColour::Of(Fire) => (0xff9468, 0xa52600),
            TextColour::Of(Water) => (0x73beff, 0x0049b0),
            TextColour::Of(Wind) => (0x7be8a8, 0x006233),
            TextColour::Of(Lightning) => (0xffe45e, 0x695200),
            TextColour::Of(Earth) => (0xdfb07a, 0x6b3510),
            TextColour::Of(Ice) => (0xbdf0ff, 0x005c70),
        }))
    }

    fn indexed_text_colour(self, colour: TextColour) -> u8 {
        self.red_green_text_colour(colour).unwrap_or(self.dark_or_light(match colour {
            TextColour::Text => (254, 234),
            TextColour::Dim => (248, 240),
            TextColour::Line | TextColour::AwayLine => (240, 248),
            TextColour::HomeLine => (60, 110),
            TextColour::Key => (117, 25),
            TextColour::Gold => (221, 94),
            TextColour::Good => (78, 22),
            TextColour::Bad | TextColour::Foe => (210, 124),
            TextColour::Warning => (215, 88),
            TextColour::Mana => (147, 56),
            TextColour::Shield => (231, 238),
            TextColour::Friend => (111, 25),
            TextColour::Of(Fire) => (209, 124),
            TextColour::Of(Water) => (75, 20),
            TextColour::Of(Wind) => (84, 22),
            TextColour::Of(Lightning) => (227, 58),
            TextColour::Of(Earth) => (180, 52),
            TextColour::Of(Ice) => (159, 24),
        }))
    }

    /// Blue and amber take the place of green and red, and the elements differ in brightness too.
    fn red_green_text_colour(self, colour: TextColour) -> Option<u8> {
        let indices = match colour {
            _ if self.palette == Palette::Standard => return None,
            TextColour::Good | TextColour::Friend => (81, 20),
            TextColour::Bad | TextColour::Foe => (214, 94),
            TextColour::Of(Fire) => (214, 125),
            TextColour::Of(Water) => (111, 57),
            TextColour::Of(Wind) => (115, 23),
            TextColour::Of(Lightning) => (227, 58),
            TextColour::Of(Earth) => (173, 234),
            TextColour::Of(Ice) => (195, 18),
            _ => return None,
        };
        Some(self.dark_or_light(indices))
    }

    fn basic_text_colour(self, colour: TextColour) -> u8 {
        let avoids_red_green = self.palette == Palette::RedGreen;
        self.dark_or_light(match colour {
            TextColour::Good if avoids_red_green => (12, 4),
            TextColour::Bad | TextColour::Foe if avoids_red_green => (11, 1),
            TextColour::Of(Wind) if avoids_red_green => (15, 2),
            TextColour::Text | TextColour::Shield => (15, 0),
            TextColour::Dim => (7, 8),
            TextColour::Line | TextColour::HomeLine | TextColour::AwayLine => (8, 7),
            TextColour::Key => (14, 4),
            TextColour::Of(Ice) => (14, 6),
            TextColour::Gold => (11, 5),
            TextColour::Of(Lightning) => (11, 3),
            TextColour::Good | TextColour::Of(Wind) => (10, 2),
            TextColour::Bad | TextColour::Foe | TextColour::Of(Fire) => (9, 1),
            TextColour::Warning => (3, 1),
            TextColour::Mana => (13, 5),
            TextColour::Friend | TextColour::Of(Water) => (12, 4),
            TextColour::Of(Earth) => (3, 5),
        })
    }
}
