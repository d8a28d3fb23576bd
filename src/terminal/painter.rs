//! Frames as the fewest bytes that bring a terminal up to date.
//!
//! Ratatui's own backends reset the style after every frame and ask the process's terminal for its size. This keeps
//! the pen and the cursor from one frame to the next, sends nothing for an unchanged frame, and works over any link.

use std::fmt::Write;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

/// The codes that set a text's colour and its background start from these.
const FRONT_CODES: u8 = 30;
const BACK_CODES: u8 = 40;

/// The style that a terminal is writing in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    front: Color,
    back: Color,
    modifier: Modifier,
}

impl Pen {
    fn of(cell: &Cell) -> Self {
        Self { front: cell.fg, back: cell.bg, modifier: cell.modifier }
    }

    /// Writes a cell, after any change of style that would show. In a blank cell only the background shows.
    pub fn write(&mut self, cell: &Cell, out: &mut String) {
        let wanted = if is_blank(cell) {
            Self { back: cell.bg, modifier: self.modifier - Modifier::UNDERLINED, ..*self }
        } else {
            Self::of(cell)
        };
        if wanted != *self {
            self.change_to(wanted, out);
        }
        out.push_str(cell.symbol());
    }

    /// Whether spaces would leave these cells as they are, in fewer bytes than a move of the cursor takes.
    fn can_space_over(&self, gap: &[Cell]) -> bool {
        const SHORTEST_MOVE: usize = "\x1b[1C".len();
        let is_unharmed = |cell: &Cell| is_blank(cell) && cell.bg == self.back;
        gap.len() < SHORTEST_MOVE && !self.modifier.contains(Modifier::UNDERLINED) && gap.iter().all(is_unharmed)
    }

    /// Writes one escape sequence, with a code for each part of the style that differs.
    fn change_to(&mut self, wanted: Self, out: &mut String) {
        out.push_str("\x1b[");
        for (modifier, on, off) in [(Modifier::BOLD, "1;", "22;"), (Modifier::UNDERLINED, "4;", "24;")] {
            let is_wanted = wanted.modifier.contains(modifier);
            if is_wanted != self.modifier.contains(modifier) {
                out.push_str(if is_wanted { on } else { off });
            }
        }
        if wanted.front != self.front {
            write_colour_code(wanted.front, FRONT_CODES, out);
        }
        if wanted.back != self.back {
            write_colour_code(wanted.back, BACK_CODES, out);
        }
        out.truncate(out.trim_end_matches(';').len());
        out.push('m');
        *self = wanted;
    }
}

/// `base` is [`FRONT_CODES`] or [`BACK_CODES`]. The first 16 colours have short codes of their own.
fn write_colour_code(colour: Color, base: u8, out: &mut String) {
    const EXTENDED: u8 = 8;
    const DEFAULT: u8 = 9;
    const BRIGHT: u8 = 60;
    let _ = match colour {
        Color::Rgb(red, green, blue) => write!(out, "{};2;{red};{green};{blue};", base + EXTENDED),
        Color::Indexed(index @ 0..8) => write!(out, "{};", base + index),
        Color::Indexed(index @ 8..16) => write!(out, "{};", base + BRIGHT + (index - 8)),
        Color::Indexed(index) => write!(out, "{};5;{index};", base + EXTENDED),
        _ => write!(out, "{};", base + DEFAULT),
    };
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !cell.modifier.contains(Modifier::UNDERLINED)
}

/// How a cell looks, in a third of a [`Cell`]'s bytes. A server keeps a screenful of these for each player.
#[derive(Clone, Copy, PartialEq, Eq)]
struct CellLook {
    /// The symbol's bytes, or a hash of them if there are more than four.
    symbol: u32,
    pen: Pen,
}

impl CellLook {
    fn of(cell: &Cell) -> Self {
        let symbol = match cell.symbol().as_bytes() {
            b" " if !cell.modifier.contains(Modifier::UNDERLINED) => return Self::blank(cell.bg),
            &[byte] => byte.into(),
            short if short.len() <= 4 => short.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte)),
            long => BuildHasherDefault::<DefaultHasher>::default().hash_one(long) as u32,
        };
        Self { symbol, pen: Pen::of(cell) }
    }

    fn blank(back: Color) -> Self {
        Self { symbol: b' '.into(), pen: Pen { back, ..Pen::default() } }
    }
}

/// The cells of a row that are really written, with their columns: a wide character hides the cell after it.
pub fn visible(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        let column = next;
        let cell = row.get(column)?;
        next += width(cell);
        Some((column, cell))
    })
}

/// No wide character has fewer than three bytes, which spares most cells the look-up.
fn width(cell: &Cell) -> usize {
    if cell.symbol().len() < 3 { 1 } else { cell.symbol().width().max(1) }
}

pub fn rows(buffer: &Buffer) -> impl Iterator<Item = &[Cell]> {
    let width = usize::from(buffer.area.width);
    (0..usize::from(buffer.area.height)).map(move |y| &buffer.content[y * width..][..width])
}

#[derive(Default)]
pub struct Painter {
    /// The terminal's area, if what it shows is known.
    area: Option<Rect>,
    /// What it shows, row by row. None for a cell that a wide character hides.
    shown: Vec<Option<CellLook>>,
    pen: Pen,
}

impl Painter {
    /// Forgets what the terminal shows, so that the next frame is sent whole.
    pub fn invalidate(&mut self) {
        self.area = None;
    }

    /// Appends the bytes for `frame`.
    pub fn paint(&mut self, frame: &Buffer, out: &mut String) {
        if self.area != Some(frame.area) {
            out.push_str("\x1b[0m\x1b[2J");
            self.area = Some(frame.area);
            self.pen = Pen::default();
            self.shown = vec![Some(CellLook::of(&Cell::EMPTY)); frame.content.len()];
        }
        for (y, row) in rows(frame).enumerate() {
            let shown = &mut self.shown[y * row.len()..][..row.len()];
            let mut cursor = None;
            for (x, cell) in row.iter().enumerate() {
                let is_hidden = cursor.is_some_and(|column| x < column);
                let look = Some(CellLook::of(cell));
                if is_hidden {
                    shown[x] = None;
                } else if shown[x] != look && !stays_hidden(row, shown, x) {
                    match cursor.map(|column| &row[column..x]) {
                        Some(gap) if self.pen.can_space_over(gap) => out.extend(gap.iter().map(|_| ' ')),
                        _ => move_cursor(cursor, x, y, out),
                    }
                    self.pen.write(cell, out);
                    shown[x] = look;
                    cursor = Some(x + width(cell));
                }
            }
        }
    }
}

/// Moves the cursor to a cell. `cursor` is its column, if it is in that row already.
fn move_cursor(cursor: Option<usize>, x: usize, y: usize, out: &mut String) {
    let _ = match cursor {
        Some(column) if column == x => Ok(()),
        Some(column) => write!(out, "\x1b[{}C", x - column),
        None => write!(out, "\x1b[{};{}H", y + 1, x + 1),
    };
}

/// Whether a cell lies under a wide character that the terminal shows already.
fn stays_hidden(row: &[Cell], shown: &[Option<CellLook>], x: usize) -> bool {
    x > 0 && shown[x - 1].is_some() && width(&row[x - 1]) > 1
}
