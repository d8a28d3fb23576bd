//! The hexes themselves: filled tiles in true colour, outlines otherwise, with their names and any marks.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::combat::{COLUMNS, Hex, HexSet, ROWS};
use crate::game::Place;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::layout::{Grid, Pitch, middle};
use crate::ui::rich::{self, Rich};
use crate::ui::theme::{Ink, Theme, Tint};

/// What lies on each hex under the units.
pub struct Floor {
    tints: Vec<Option<Tint>>,
    marks: Vec<Rich>,
}

impl Default for Floor {
    fn default() -> Self {
        Self { tints: vec![None; HexSet::ALL.len()], marks: vec![Rich::default(); HexSet::ALL.len()] }
    }
}

impl Floor {
    pub fn tint(&mut self, hex: Hex, tint: Tint) {
        self.tints[hex.index()] = Some(tint);
    }

    pub fn mark(&mut self, hex: Hex, mark: Rich) {
        self.marks[hex.index()] = mark;
    }

    /// Gives a hex to a unit, which hides any mark. An overlay's tint stays if `under_overlay`.
    pub fn occupy(&mut self, hex: Hex, tint: Tint, under_overlay: bool) {
        self.mark(hex, Rich::default());
        if !under_overlay || self.tints[hex.index()].is_none() {
            self.tint(hex, tint);
        }
    }

    fn colour(&self, theme: Theme, hex: Option<Hex>) -> Color {
        let Some(hex) = hex else { return theme.tint(Tint::Page) };
        let half = if HexSet::HOME.contains(hex) { Tint::Home } else { Tint::Away };
        theme.shaded(self.tints[hex.index()].unwrap_or(half), hex.across() % 3)
    }
}

/// The hex at a column of the board's picture in a row counted from the top, and how far into the hex that is.
fn locate(grid: &Grid, row: i32, x: i32) -> (Option<Hex>, u16) {
    let width = i32::from(grid.pitch.width);
    let x = x - if row.rem_euclid(2) == 0 { width / 2 } else { 0 };
    let coordinates = u8::try_from(x.div_euclid(width)).ok().zip(u8::try_from(i32::from(ROWS) - 1 - row).ok());
    let hex = coordinates.and_then(|(column, row)| Hex::new(column, row));
    (hex.map(|hex| hex.turned_if(grid.turned)), x.rem_euclid(width) as u16)
}

fn line_ink(hex: Hex) -> Ink {
    if HexSet::HOME.contains(hex) { Ink::HomeLine } else { Ink::AwayLine }
}

pub fn draw(canvas: &mut Canvas<'_>, grid: &Grid, floor: &Floor) {
    for y in 0..grid.area.height {
        for x in 0..grid.area.width {
            if y % grid.pitch.height == 0 {
                slope(canvas, grid, floor, x, y);
            } else {
                inside(canvas, grid, floor, x, y);
            }
        }
    }
    names(canvas, grid);
    for hex in Hex::all() {
        let body = grid.body(hex);
        canvas.put_around(middle(body).x, middle(body).y, &floor.marks[hex.index()]);
        let cap = Rect::new(body.x + body.width / 3, body.y - 1, body.width - body.width / 3 * 2, body.height + 2);
        for area in [cap, Rect { x: body.x - 1, width: body.width + 1, ..body }] {
            canvas.claim(area, Target::Place(Place::Board(hex)));
        }
    }
}

/// A cell of a row that runs through the middle of hexes.
fn inside(canvas: &mut Canvas<'_>, grid: &Grid, floor: &Floor, x: u16, y: u16) {
    let theme = canvas.theme;
    let row = i32::from(y / grid.pitch.height);
    let ((hex, offset), (before, _)) = (locate(grid, row, x.into()), locate(grid, row, i32::from(x) - 1));
    let x = grid.area.x + x;
    let y = grid.area.y + y;
    let back = floor.colour(theme, hex);
    match (offset, hex.or(before)) {
        (0, _) if theme.has_tiles() => canvas.tile(x, y, '▌', floor.colour(theme, before), back),
        (0, Some(hex)) => canvas.put(x, y, &rich::ink(line_ink(hex), '│')),
        (0, None) => {}
        _ => canvas.tile(x, y, ' ', back, back),
    }
}

/// A cell of a row where the top edges of one row of hexes meet the bottom edges of the row above.
fn slope(canvas: &mut Canvas<'_>, grid: &Grid, floor: &Floor, x: u16, y: u16) {
    let theme = canvas.theme;
    let row = i32::from(y / grid.pitch.height);
    let half = grid.pitch.width / 2;
    let ((lower, offset), (upper, _)) = (locate(grid, row, x.into()), locate(grid, row - 1, x.into()));
    let x = grid.area.x + x;
    let y = grid.area.y + y;
    let climbed = half - offset.abs_diff(half);
    if theme.has_tiles() {
        let (front, back) = (floor.colour(theme, lower), floor.colour(theme, upper));
        match (climbed * 8 + half / 2) / half {
            0 => canvas.tile(x, y, ' ', back, back),
            8 => canvas.tile(x, y, ' ', front, front),
            eighths => canvas.tile(x, y, ['▁', '▂', '▃', '▄', '▅', '▆', '▇'][usize::from(eighths) - 1], front, back),
        }
    } else if let Some(hex) = lower.or(upper).filter(|_| !climbed.is_multiple_of(half)) {
        canvas.put(x, y, &rich::ink(line_ink(hex), top_edge(grid.pitch, climbed - 1, offset < half, theme.ascii)));
    }
}

/// The glyph for the cell of a hex's top edge that is `step` cells up from its corner.
fn top_edge(pitch: Pitch, step: u16, rising: bool, ascii: bool) -> char {
    const LEFT_DOTS: [u32; 4] = [0x40, 0x04, 0x02, 0x01];
    const RIGHT_DOTS: [u32; 4] = [0x80, 0x20, 0x10, 0x08];
    let cells = pitch.width / 2 - 1;
    if ascii {
        return ['.', '-', '\''][usize::from((step * 4 + cells - 1) / (2 * (cells - 1)))];
    }
    let height = |dot: u16| usize::from((step * 2 + dot) * 2 / cells);
    let (left, right) = if rising { (height(0), height(1)) } else { (height(1), height(0)) };
    char::from_u32(0x2800 + LEFT_DOTS[left] + RIGHT_DOTS[right]).unwrap_or(' ')
}

/// Row numbers in the notches at the sides, and column letters on the bottom row's points.
fn names(canvas: &mut Canvas<'_>, grid: &Grid) {
    for hex in Hex::all() {
        let shown = hex.turned_if(grid.turned);
        let body = grid.body(hex);
        let number = rich::dim(hex.row() + 1);
        match (shown.column(), shown.row() % 2) {
            (0, 1) => canvas.put(body.x - 3, middle(body).y, &number),
            (column, 0) if column == COLUMNS - 1 => canvas.put(body.right() + 2, middle(body).y, &number),
            _ => {}
        }
        if shown.row() == 0 {
            canvas.put(middle(body).x, body.bottom(), &rich::dim(char::from(b'a' + hex.column())));
        }
    }
}

/// Brackets on the edges of a hex or a bench place.
pub fn bracket(canvas: &mut Canvas<'_>, body: Rect, [open, close]: [char; 2], ink: Ink) {
    for y in body.top()..body.bottom() {
        canvas.put(body.x - 1, y, &rich::bold(ink, open));
        canvas.put(body.right(), y, &rich::bold(ink, close));
    }
}
