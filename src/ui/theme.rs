//! Colours by meaning, at four depths, for dark and light backgrounds.
//!
//! With 256 colours or more the game paints its own background, so it is legible whatever the terminal's is. With 16
//! it uses the terminal's own palette, and with none only bold and reverse.

use ratatui::style::{Color, Modifier, Style};

use super::settings::{Background, Colours, Glyphs, Settings};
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

/// The colour of a background, named by what it means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Page,
    Panel,
    Selected,
    /// The two halves of the board.
    Home,
    Away,
    Friend,
    Foe,
    Cursor,
    Reach,
    LongReach,
    Healing,
    Rock,
    /// A hex of an augment.
    Marked,
    Flash(Element),
    /// A step of the threat map, from 0 to [`HOTTEST`].
    Heat(u8),
    /// A step of the healing map.
    HealingHeat(u8),
}

pub const HOTTEST: u8 = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

const fn rgb(hex: u32) -> Rgb {
    Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Rgb {
    fn mixed(self, other: Self, percent: u8) -> Self {
        let mix = |a: u8, b: u8| (i32::from(a) + (i32::from(b) - i32::from(a)) * i32::from(percent) / 100) as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// The colour that xterm shows for an index. Terminals differ on the first 16.
    pub fn of_index(index: u8) -> Self {
        const BASIC: [u32; 16] = [
            0x000000, 0xcd3131, 0x0dbc79, 0xb8a000, 0x2472c8, 0xbc3fbc, 0x11a8cd, 0xd0d0d0, //
            0x767676, 0xf14c4c, 0x23d18b, 0xf5f543, 0x3b8eea, 0xd670d6, 0x29b8db, 0xffffff,
        ];
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match index {
            0..16 => rgb(BASIC[usize::from(index)]),
            16..232 => Self(level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)),
            _ => rgb(0x010101 * (8 + 10 * u32::from(index - 232))),
        }
    }

    /// The nearer of the closest colour in xterm's cube and the closest of its greys.
    fn nearest_index(self) -> u8 {
        let step = |value: u8| if value < 48 { 0 } else { (value.max(75) - 35) / 40 };
        let cube = 16 + 36 * step(self.0) + 6 * step(self.1) + step(self.2);
        let mean = (u16::from(self.0) + u16::from(self.1) + u16::from(self.2)) / 3;
        let grey = 232 + (mean.saturating_sub(3) / 10).min(23) as u8;
        let error = |index: u8| {
            let Self(red, green, blue) = Self::of_index(index);
            let squared = |shown: u8, wanted: u8| u32::from(shown.abs_diff(wanted)).pow(2);
            squared(red, self.0) + squared(green, self.1) + squared(blue, self.2)
        };
        if error(grey) < error(cube) { grey } else { cube }
    }
}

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
}

impl Theme {
    /// Reads a terminal's environment, which over SSH is the client's.
    pub fn detect(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty()).map(|value| value.to_lowercase());
        let term = set("TERM").unwrap_or_default();
        let known_true = ["direct", "truecolor", "kitty", "alacritty", "foot", "wezterm", "ghostty"];
        let has_true_colour = set("COLORTERM").is_some_and(|value| value == "truecolor" || value == "24bit")
            || known_true.iter().any(|name| term.contains(name))
            || set("WT_SESSION").is_some();
        let colours = if set("NO_COLOR").is_some() || term.starts_with("vt") {
            Colours::None
        } else if has_true_colour {
            Colours::TrueColour
        } else if term.contains("256") {
            Colours::Indexed
        } else {
            Colours::Basic
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self {
            colours,
            light: set("COLORFGBG").is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7")),
            ascii: locale.is_some_and(|locale| !locale.contains("utf-8") && !locale.contains("utf8")),
        }
    }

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
        }
    }

    pub fn has_tints(self) -> bool {
        matches!(self.colours, Colours::TrueColour | Colours::Indexed)
    }

    /// Whether hexes are drawn as filled tiles rather than as outlines.
    pub fn has_tiles(self) -> bool {
        self.colours == Colours::TrueColour && !self.ascii
    }

    fn text_rgb(self, colour: TextColour) -> Rgb {
        let (dark, light) = match colour {
            TextColour::Text => (0xe4e7ee, 0x1d2330),
            TextColour::Dim => (0xa1a9ba, 0x5a6375),
            TextColour::Line => (0x454d61, 0xaeb4c2),
            TextColour::Key => (0x7fd6ff, 0x005f9e),
            TextColour::Gold => (0xffd24d, 0x855a00),
            TextColour::Good => (0x6fe08f, 0x0c6b2e),
            TextColour::Bad | TextColour::Foe => (0xff929a, 0xb8152c),
            TextColour::Warning => (0xffa94d, 0xa34700),
            TextColour::Mana => (0x9fabff, 0x3a43c9),
            TextColour::Shield => (0xf4f6ff, 0x444b5c),
            TextColour::Friend => (0x7cc0ff, 0x0b57b0),
            TextColour::HomeLine => (0x5f87af, 0x5f87af),
            TextColour::AwayLine => (0x875f5f, 0xaf8787),
            TextColour::Of(Element::Fire) => (0xff9468, 0xbb2d00),
            TextColour::Of(Element::Water) => (0x73beff, 0x0053c4),
            TextColour::Of(Element::Wind) => (0x7be8a8, 0x00703c),
            TextColour::Of(Element::Lightning) => (0xffe45e, 0x7d6200),
            TextColour::Of(Element::Earth) => (0xd9a86f, 0x7a4416),
            TextColour::Of(Element::Ice) => (0xbdf0ff, 0x006c82),
        };
        rgb(if self.light { light } else { dark })
    }

    fn basic(self, colour: TextColour) -> Color {
        let (dark, light) = match colour {
            TextColour::Text | TextColour::Shield => return Color::Reset,
            TextColour::Dim => (7, 8),
            TextColour::Line | TextColour::HomeLine | TextColour::AwayLine => (8, 8),
            TextColour::Key | TextColour::Of(Element::Ice) => (14, 6),
            TextColour::Gold | TextColour::Of(Element::Lightning) => (11, 3),
            TextColour::Good | TextColour::Of(Element::Wind) => (10, 2),
            TextColour::Bad | TextColour::Foe | TextColour::Of(Element::Fire) => (9, 1),
            TextColour::Warning => (3, 1),
            TextColour::Mana => (13, 5),
            TextColour::Friend | TextColour::Of(Element::Water) => (12, 4),
            TextColour::Of(Element::Earth) => (3, 5),
        };
        Color::Indexed(if self.light { light } else { dark })
    }

    pub fn text_colour(self, colour: TextColour) -> Color {
        match self.colours {
            // The nearest of xterm's dark colours are too pale for these, or too like each other.
            Colours::Indexed if self.light && colour == TextColour::Warning => Color::Indexed(124),
            Colours::Indexed if self.light && colour == TextColour::Mana => Color::Indexed(56),
            Colours::Indexed if self.light && colour == TextColour::Of(Element::Lightning) => Color::Indexed(58),
            Colours::TrueColour | Colours::Indexed => self.color(self.text_rgb(colour)),
            Colours::Basic => self.basic(colour),
            Colours::None | Colours::Auto => Color::Reset,
        }
    }

    /// `Reset` where the theme has no tints.
    pub fn tint(self, tint: Tint) -> Color {
        self.shaded(tint, 0)
    }

    /// A tint in one of three shades, so that neighbouring tiles can be told apart.
    pub fn shaded(self, tint: Tint, shade: u8) -> Color {
        if !self.has_tints() {
            return Color::Reset;
        }
        let page = rgb(if self.light { 0xf7f5ef } else { 0x0f1118 });
        let blend = |hue: u32, percent: u8| {
            let percent = percent + 4 * shade * u8::from(self.has_tiles());
            // Dark text loses contrast sooner than light text, so a light theme takes less of a tint.
            page.mixed(rgb(hue), if self.light { percent * 2 / 3 + 3 } else { percent })
        };
        self.color(match tint {
            Tint::Page => page,
            Tint::Home | Tint::Away if !self.has_tiles() => page,
            Tint::Panel => blend(0x8090c0, 11),
            Tint::Selected => blend(0x6f9bff, 27),
            Tint::Home => blend(0x6f9be8, 14),
            Tint::Away => blend(0xd8788c, 13),
            Tint::Friend => blend(0x1f6bff, 36),
            Tint::Foe => blend(0xf02040, 31),
            Tint::Cursor => blend(0xe0a818, 27),
            Tint::Reach => blend(0xff8020, 22),
            Tint::LongReach => blend(0xff9850, 11),
            Tint::Healing => blend(0x20c060, 22),
            Tint::Rock => blend(0xa0a0a0, 26),
            Tint::Marked => blend(0xa020c0, 38),
            Tint::Flash(element) => page.mixed(Self { light: false, ..self }.text_rgb(TextColour::Of(element)), 30),
            Tint::Heat(step) => blend(0xff4818, 10 + 8 * step),
            Tint::HealingHeat(step) => blend(0x18b858, 10 + 5 * step),
        })
    }

    fn color(self, rgb: Rgb) -> Color {
        if self.colours == Colours::TrueColour {
            Color::Rgb(rgb.0, rgb.1, rgb.2)
        } else {
            Color::Indexed(rgb.nearest_index())
        }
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

/// The ASCII stand-in for a glyph.
pub fn to_ascii(glyph: char) -> char {
    match glyph {
        _ if glyph.is_ascii() => glyph,
        '★' | '◆' => '*',
        '◊' => '%',
        '•' => '#',
        '■' | '□' => 'T',
        '△' => 'A',
        '●' | '○' => 'H',
        '◇' => 'w',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '»' | '›' | '→' => '>',
        '«' | '‹' | '←' => '<',
        '─' | '╌' | '–' => '-',
        '━' => '=',
        '═' | '█' | '▇' | '▆' | '▅' | '▄' | '▀' => '#',
        '▃' | '▂' | '▁' => '_',
        '│' | '┃' => '|',
        '╭' | '╮' | '╰' | '╯' | '┬' | '┴' | '└' | '┤' | '┼' => '+',
        '╱' => '/',
        '╲' => '\\',
        '×' => 'x',
        '±' | '…' => '~',
        '·' | '░' | '⌞' | '⌟' | '⠀'..='⣿' => '.',
        '⌜' | '⌝' => '\'',
        _ => '?',
    }
}
