//! The hexes themselves: filled tiles in 256 colours or more, outlines otherwise, with their names and any marks.

use std::collections::BTreeMap;

use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use crate::combat::{COLUMNS, Hex, HexSet, ROWS};
use crate::game::Place;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::layout::{Grid, HexSize, middle};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Theme, Tint};

/// What lies on each hex under the units.
pub struct HexBackgrounds {
    tints: Vec<Option<Tint>>,
    marks: BTreeMap<Hex, StyledText>,
    /// The signs on the hexes' upper tips.
    tips: BTreeMap<Hex, StyledText>,
}

impl Default for HexBackgrounds {
    fn default() -> Self {
        Self { tints: vec![None; HexSet::ALL.len()], marks: BTreeMap::new(), tips: BTreeMap::new() }
    }
}

impl HexBackgrounds {
    pub fn tint(&mut self, hex: Hex, tint: Tint) {
        self.tints[hex.index()] = Some(tint);
    }

    pub fn mark(&mut self, hex: Hex, mark: StyledText) {
        self.marks.insert(hex, mark);
    }

    pub fn tip(&mut self, hex: Hex, sign: StyledText) {
        self.tips.insert(hex, sign);
    }

    /// Gives a hex to a unit, which hides any mark. A hex that is larger than the unit's card takes its side's
    /// colour too, unless it has a tint already.
    pub fn occupy(&mut self, grid: &Grid, hex: Hex, side: Tint) {
        self.marks.remove(&hex);
        if !grid.is_small() {
            self.tints[hex.index()].get_or_insert(side);
        }
    }
}

/// The colour of each hex, worked out once for a frame.
struct HexColours {
    hexes: Vec<Color>,
    page: Color,
}

impl HexColours {
    fn new(theme: Theme, backgrounds: &HexBackgrounds) -> Self {
        let mut hexes = vec![Color::Reset; HexSet::ALL.len()];
        for hex in Hex::all() {
            let half = if HexSet::HOME.contains(hex) { Tint::Home } else { Tint::Away };
            hexes[hex.index()] = theme.shaded(backgrounds.tints[hex.index()].unwrap_or(half), hex.across() % 3);
        }
        Self { hexes, page: theme.tint(Tint::Page) }
    }

    fn of(&self, hex: Option<Hex>) -> Color {
        hex.map_or(self.page, |hex| self.hexes[hex.index()])
    }
}

/// The hex at column `x` of the board's picture, and how many cells into the hex that is. Rows count from the top.
fn locate(grid: &Grid, row: i32, x: i32) -> (Option<Hex>, u16) {
    let width = i32::from(grid.hex_size.width);
    let indent = if row.rem_euclid(2) == 0 { width / 2 } else { 0 };
    let x = x - indent;
    let column = u8::try_from(x.div_euclid(width)).ok();
    let row_from_bottom = u8::try_from(i32::from(ROWS) - 1 - row).ok();
    let hex = column.zip(row_from_bottom).and_then(|(column, row)| Hex::new(column, row));
    (hex.map(|hex| hex.turned_if(grid.turned)), x.rem_euclid(width) as u16)
}

fn line_colour(hex: Hex) -> TextColour {
    if HexSet::HOME.contains(hex) { TextColour::HomeLine } else { TextColour::AwayLine }
}

pub fn draw(canvas: &mut Canvas<'_>, grid: &Grid, backgrounds: &HexBackgrounds) {
    let colours = HexColours::new(canvas.theme, backgrounds);
    for y in 0..grid.area.height {
        for x in 0..grid.area.width {
            if y % grid.hex_size.height == 0 {
                draw_slope_cell(canvas, grid, &colours, x, y);
            } else {
                draw_middle_cell(canvas, grid, &colours, x, y);
            }
        }
    }
    for (spot, label) in coordinates(grid) {
        canvas.put(spot.x, spot.y, &styled::dim(label));
    }
    for (&hex, mark) in &backgrounds.marks {
        let centre = middle(grid.body(hex));
        canvas.put_around(centre.x, centre.y, mark);
    }
    for (&hex, sign) in &backgrounds.tips {
        let body = grid.body(hex);
        canvas.put(middle(body).x, body.y - 1, sign);
    }
    for hex in Hex::all() {
        claim_hex(canvas, grid.body(hex), hex);
    }
}

/// The mouse finds a hex in two rectangles: its body with the left edge, and its middle third from tip to tip.
fn claim_hex(canvas: &mut Canvas<'_>, body: Rect, hex: Hex) {
    let third = body.width / 3;
    let tip_to_tip = Rect::new(body.x + third, body.y - 1, body.width - 2 * third, body.height + 2);
    let with_left_edge = Rect { x: body.x - 1, width: body.width + 1, ..body };
    for area in [tip_to_tip, with_left_edge] {
        canvas.claim(area, Target::Place(Place::Board(hex)));
    }
}

/// A cell of a row that runs through the middle of hexes.
fn draw_middle_cell(canvas: &mut Canvas<'_>, grid: &Grid, colours: &HexColours, x: u16, y: u16) {
    let theme = canvas.theme;
    let row = i32::from(y / grid.hex_size.height);
    let (hex, offset) = locate(grid, row, x.into());
    let back = colours.of(hex);
    if offset > 0 {
        return canvas.tile(grid.area.x + x, grid.area.y + y, ' ', back, back);
    }
    let (before, _) = locate(grid, row, i32::from(x) - 1);
    let x = grid.area.x + x;
    let y = grid.area.y + y;
    if theme.has_tiles() {
        canvas.tile(x, y, '▌', colours.of(before), back);
    } else if let Some(hex) = hex.or(before) {
        canvas.put(x, y, &styled::coloured(line_colour(hex), '│'));
    }
}

/// A cell of a row where the top edges of one row of hexes meet the bottom edges of the row above.
fn draw_slope_cell(canvas: &mut Canvas<'_>, grid: &Grid, colours: &HexColours, x: u16, y: u16) {
    let theme = canvas.theme;
    let row = i32::from(y / grid.hex_size.height);
    let half = grid.hex_size.width / 2;
    let (lower, offset) = locate(grid, row, x.into());
    let (upper, _) = locate(grid, row - 1, x.into());
    let x = grid.area.x + x;
    let y = grid.area.y + y;
    // The columns from the nearer corner of the lower hex, which rises to its tip at `half`.
    let climbed = half - offset.abs_diff(half);
    if theme.has_tiles() {
        let front = colours.of(lower);
        let back = colours.of(upper);
        match (climbed * 8 + half / 2) / half {
            0 => canvas.tile(x, y, ' ', back, back),
            8 => canvas.tile(x, y, ' ', front, front),
            eighths => canvas.tile(x, y, ['▁', '▂', '▃', '▄', '▅', '▆', '▇'][usize::from(eighths) - 1], front, back),
        }
    } else if let Some(hex) = lower.or(upper).filter(|_| !climbed.is_multiple_of(half)) {
        let is_rising = offset < half;
        let glyph = top_edge(grid.hex_size, climbed - 1, is_rising, theme.ascii);
        canvas.put(x, y, &styled::coloured(line_colour(hex), glyph));
    }
}

/// The glyph for the cell of a hex's top edge that is `step` cells up from its corner.
fn top_edge(hex_size: HexSize, step: u16, rising: bool, ascii: bool) -> char {
    // The bits of a Braille glyph's dots, from the bottom up.
    const LEFT_DOTS: [u32; 4] = [0x40, 0x04, 0x02, 0x01];
    const RIGHT_DOTS: [u32; 4] = [0x80, 0x20, 0x10, 0x08];
    const BLANK_BRAILLE: u32 = 0x2800;
    let cells = hex_size.width / 2 - 1;
    if ascii {
        return ['.', '-', '\''][usize::from((step * 4 + cells - 1) / (2 * (cells - 1)))];
    }
    let height = |dot: u16| usize::from((step * 2 + dot) * 2 / cells);
    let (left, right) = if rising { (height(0), height(1)) } else { (height(1), height(0)) };
    char::from_u32(BLANK_BRAILLE + LEFT_DOTS[left] + RIGHT_DOTS[right]).unwrap_or(' ')
}

/// Row numbers in the notches at the sides, and column letters on the bottom row's points.
pub fn coordinates(grid: &Grid) -> Vec<(Position, char)> {
    let mut labels = Vec::new();
    for hex in Hex::all() {
        let shown = hex.turned_if(grid.turned);
        let body = grid.body(hex);
        let centre = middle(body);
        let number = char::from(b'1' + hex.row());
        match (shown.column(), shown.row() % 2) {
            (0, 1) => labels.push((Position::new(body.x - 3, centre.y), number)),
            (column, 0) if column == COLUMNS - 1 => labels.push((Position::new(body.right() + 2, centre.y), number)),
            _ => {}
        }
        if shown.row() == 0 {
            labels.push((Position::new(centre.x, body.bottom()), column_letter(hex)));
        }
    }
    labels
}

pub fn column_letter(hex: Hex) -> char {
    char::from(b'a' + hex.column())
}

/// Brackets on the edges of a hex or a bench place.
pub fn bracket(canvas: &mut Canvas<'_>, body: Rect, [open, close]: [char; 2], colour: TextColour) {
    for y in body.top()..body.bottom() {
        canvas.put(body.x - 1, y, &styled::bold(colour, open));
        canvas.put(body.right(), y, &styled::bold(colour, close));
    }
}
