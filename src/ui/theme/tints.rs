//! The colours of backgrounds.

use ratatui::style::Color;

use super::rgb::{Rgb, rgb};
use super::{TextColour, Theme, Tint};
use crate::rules::Element;
use crate::ui::settings::{Colours, Palette};

impl Theme {
    pub fn tint(self, tint: Tint) -> Color {
        self.shaded(tint, 0)
    }

    /// A tint in one of three shades, so that neighbouring tiles can be told apart.
    pub fn shaded(self, tint: Tint, shade: u8) -> Color {
        let shade = if self.has_tiles() { shade } else { 0 };
        let tint = if matches!(tint, Tint::Home | Tint::Away) && !self.has_tiles() { Tint::Page } else { tint };
        match self.colours {
            Colours::TrueColour => self.true_tint(tint, shade).into(),
            Colours::Indexed => Color::Indexed(self.indexed_tint(tint, shade)),
            Colours::Basic => Color::Indexed(self.dark_or_light((0, 15))),
            Colours::None | Colours::Auto => Color::Reset,
        }
    }

    fn true_tint(self, tint: Tint, shade: u8) -> Rgb {
        let page = rgb(self.dark_or_light((0x0f1118, 0xf7f5ef)));
        // Dark text loses contrast sooner than light text, so a light theme takes less of a tint.
        let blend = |hue: u32, percent: u8| page.mixed(rgb(hue), self.dark_or_light((percent, percent * 2 / 3 + 3)));
        let tile = |hue: u32, percent: u8| blend(hue, percent + 3 * shade);
        let dark_theme = Self { light: false, ..self };
        let glow =
            |element: Element, percent: u8| page.mixed(dark_theme.true_text_colour(TextColour::Of(element)), percent);
        match tint {
            Tint::Page => page,
            Tint::Panel => blend(0x8090c0, 11),
            Tint::Selected => blend(0x6f9bff, 20),
            Tint::Home => tile(0x7f9bd0, 13),
            Tint::Away => tile(0xc08890, 7),
            Tint::Friend | Tint::Foe if self.palette == Palette::RedGreen => Rgb::of_index(self.indexed_tint(tint, 0)),
            Tint::Friend => rgb(self.dark_or_light((0x0c2f7a, 0xbcd4ff))),
            Tint::Foe => rgb(self.dark_or_light((0x66101f, 0xffc8c8))),
            Tint::Reach => tile(0xff8020, 22),
            Tint::LongReach => tile(0xff9850, 11),
            Tint::Healing => tile(0x20c060, 22),
            Tint::Lava => tile(0xff4818, 18),
            Tint::Rock => tile(0xa0a0a0, 26),
            Tint::Marked => tile(0xa020c0, self.dark_or_light((30, 14))),
            Tint::Flash(element) => glow(element, 30),
            Tint::Sign(element) => glow(element, 16),
            Tint::Heat(step) => tile(0xff6818, 10 + 8 * step),
            Tint::HealingHeat(step) => tile(0x18b858, 10 + 5 * step),
        }
    }

    /// The 256 colours have no muted hues, so the board is grey, and only what stands on it has colour.
    fn indexed_tint(self, tint: Tint, shade: u8) -> u8 {
        self.dark_or_light(match tint {
            Tint::Page => (232, 231),
            Tint::Panel | Tint::Sign(_) => (235, 255),
            Tint::Home => (236 + shade, 254 - shade),
            Tint::Away => (233 + shade, [231, 255, 254][usize::from(shade)]),
            Tint::Selected => (17, 189),
            Tint::Friend => (18, 189),
            Tint::Foe if self.palette == Palette::RedGreen => (52, 229),
            Tint::Foe => (52, 224),
            Tint::Reach => (58, 223),
            Tint::LongReach => (239, 230),
            Tint::Healing => (22, 194),
            Tint::Lava => (88, 223),
            Tint::Rock => (239, 250),
            Tint::Marked => (53, 225),
            Tint::Flash(_) => (241, 230),
            Tint::Heat(step) => [(239, 230), (58, 229), (94, 222), (130, 215), (160, 208)][usize::from(step)],
            Tint::HealingHeat(step) => [(239, 195), (23, 194), (22, 157), (29, 120), (28, 77)][usize::from(step)],
        })
    }
}
