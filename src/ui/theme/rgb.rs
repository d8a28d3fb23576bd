//! Colours as numbers.

use ratatui::style::Color;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

pub const fn rgb(hex: u32) -> Rgb {
    Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Rgb {
    pub fn mixed(self, other: Self, percent: u8) -> Self {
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
}

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}
