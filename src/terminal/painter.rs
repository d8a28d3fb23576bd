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

pub const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";
pub const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// Every mode that the game relies on, whatever an earlier program has left behind.
pub fn modes() -> String {
    let modes = [
        ("no cursor", "\x1b[?25l"),
        ("no wrapping at the margin", "\x1b[?7l"),
        ("bracketed paste", "\x1b[?2004h"),
        ("digits from the keypad", "\x1b>"),
        ("plain cursor keys", "\x1b[?1l"),
        ("no line feed after Enter", "\x1b[20l"),
        ("overwriting, not inserting", "\x1b[4l"),
        ("positions from the screen's corner", "\x1b[?6l"),
        ("no scrolling region", "\x1b[r"),
        ("letters, not line drawing", "\x1b(B\x0f"),
        ("no mouse until the settings ask for it", MOUSE_OFF),
    ];
    modes.map(|(_, sequence)| sequence).concat()
}

/// The alternate screen, in the game's modes.
pub fn enter() -> String {
    format!("\x1b[?1049h{}", modes())
}

/// Undoes everything that [`enter`], [`MOUSE_ON`] and painting do.
pub fn leave() -> String {
    format!("\x1b[0m{MOUSE_OFF}\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l")
}

/// The style that a terminal is writing in.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    front: Color,
    back: Color,
    modifier: Modifier,
}

impl Pen {
    /// Writes a cell, after any change of style that would show.
    pub fn write(&mut self, cell: &Cell, out: &mut String) {
        let wanted = match is_blank(cell) {
            true => Self { back: cell.bg, modifier: self.modifier - Modifier::UNDERLINED, ..*self },
            false => Self { front: cell.fg, back: cell.bg, modifier: cell.modifier },
        };
        if wanted != *self {
            let mut codes = String::new();
            for (modifier, on, off) in [(Modifier::BOLD, 1, 22), (Modifier::UNDERLINED, 4, 24)] {
                if wanted.modifier.contains(modifier) != self.modifier.contains(modifier) {
                    let _ = write!(codes, ";{}", if wanted.modifier.contains(modifier) { on } else { off });
                }
            }
            for (color, current, base) in [(wanted.front, self.front, 30), (wanted.back, self.back, 40)] {
                let _ = match color {
                    _ if color == current => Ok(()),
                    Color::Rgb(red, green, blue) => write!(codes, ";{};2;{red};{green};{blue}", base + 8),
                    Color::Indexed(index @ 0..8) => write!(codes, ";{}", base + index),
                    Color::Indexed(index @ 8..16) => write!(codes, ";{}", base + 52 + index),
                    Color::Indexed(index) => write!(codes, ";{};5;{index}", base + 8),
                    _ => write!(codes, ";{}", base + 9),
                };
            }
            let _ = write!(out, "\x1b[{}m", codes.trim_start_matches(';'));
            *self = wanted;
        }
        out.push_str(cell.symbol());
    }
}

fn is_blank(cell: &Cell) -> bool {
    cell.symbol() == " " && !cell.modifier.contains(Modifier::UNDERLINED)
}

/// How a cell looks, in a third of a [`Cell`]'s bytes. A server keeps a screenful of these for each player.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    /// The symbol's bytes, or a hash of them if there are more than four.
    symbol: u32,
    pen: Pen,
}

impl Look {
    fn of(cell: &Cell) -> Self {
        let symbol = match cell.symbol().as_bytes() {
            &[byte] => byte.into(),
            short if short.len() <= 4 => short.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte)),
            long => BuildHasherDefault::<DefaultHasher>::default().hash_one(long) as u32,
        };
        let pen = match symbol == u32::from(b' ') && !cell.modifier.contains(Modifier::UNDERLINED) {
            true => Pen { back: cell.bg, ..Pen::default() },
            false => Pen { front: cell.fg, back: cell.bg, modifier: cell.modifier },
        };
        Self { symbol, pen }
    }
}

/// The cells of a row that are really written, with their columns: a wide character hides the cell after it.
pub fn visible(row: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> {
    let mut next = 0;
    row.iter().enumerate().filter(move |&(x, cell)| {
        let shows = x >= next;
        next = if shows { x + width(cell) } else { next };
        shows
    })
}

pub fn width(cell: &Cell) -> usize {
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
    shown: Vec<Option<Look>>,
    pen: Pen,
}

impl Painter {
    /// Forgets what the terminal shows, so that the next frame is sent whole.
    pub fn invalidate(&mut self) {
        self.area = None;
    }

    /// Appends the bytes for `frame`.
    pub fn paint(&mut self, frame: &Buffer, out: &mut String) {
        if self.area.replace(frame.area) != Some(frame.area) {
            out.push_str("\x1b[0m\x1b[2J");
            self.pen = Pen::default();
            self.shown = vec![Some(Look::of(&Cell::EMPTY)); frame.content.len()];
        }
        for (y, row) in rows(frame).enumerate() {
            let shown = &mut self.shown[y * row.len()..][..row.len()];
            let mut cursor = None;
            for (x, cell) in row.iter().enumerate() {
                let is_hidden = cursor.is_some_and(|column| x < column);
                let look = Some(Look::of(cell));
                if is_hidden {
                    shown[x] = None;
                } else if shown[x] != look && !stays_hidden(row, shown, x) {
                    let _ = match cursor {
                        Some(column) if column == x => Ok(()),
                        Some(column) => write!(out, "\x1b[{}C", x - column),
                        None => write!(out, "\x1b[{};{}H", y + 1, x + 1),
                    };
                    self.pen.write(cell, out);
                    shown[x] = look;
                    cursor = Some(x + width(cell));
                }
            }
        }
    }
}

/// Whether a cell lies under a wide character that the terminal shows already.
fn stays_hidden(row: &[Cell], shown: &[Option<Look>], x: usize) -> bool {
    x > 0 && shown[x - 1].is_some() && width(&row[x - 1]) > 1
}
