//! A frame as SVG. Blocks, lines and Braille are drawn as shapes, as good terminals do, so they join in any font.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::painter;
use crate::ui::theme::Rgb;

/// A cell's size in pixels.
const WIDTH: usize = 10;
const HEIGHT: usize = 20;
/// How far below a cell's top its letter stands.
const BASELINE: usize = 15;

/// A rectangle's left, top, width and height, from the corner of its cell.
type Part = [usize; 4];

const UNDERLINE: Part = [0, HEIGHT - 2, WIDTH, 1];
const LINE_ACROSS: Part = [0, 10, WIDTH, 1];
const LINE_DOWN: Part = [5, 0, 1, HEIGHT];

/// The top left corner of a cell, in pixels.
#[derive(Clone, Copy)]
struct Corner {
    x: usize,
    y: usize,
}

impl Corner {
    fn of_cell(column: usize, row: usize) -> Self {
        Self { x: column * WIDTH, y: row * HEIGHT }
    }
}

#[derive(Default)]
struct Shapes {
    /// These are drawn with crisp edges, so that no seam shows between two cells.
    rectangles: String,
    /// Letters and curves, which lie over the rectangles.
    glyphs: String,
}

impl Shapes {
    fn add_rectangle(&mut self, origin: Corner, [left, top, width, height]: Part, fill: &str) {
        let x = origin.x + left;
        let y = origin.y + top;
        let _ = write!(self.rectangles, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}"/>"#);
    }

    /// Adds all of a cell but its background.
    fn add_cell(&mut self, origin: Corner, cell: &Cell, fill: &str) {
        let glyph = cell.symbol().chars().next().unwrap_or(' ');
        if let Some(parts) = rectangles(glyph) {
            for part in parts {
                self.add_rectangle(origin, part, fill);
            }
        } else if let Some(path) = rounded_corner(glyph) {
            self.add_curve(origin, path, fill);
        } else {
            self.add_letter(origin, cell, fill);
        }
        if cell.modifier.contains(Modifier::UNDERLINED) {
            self.add_rectangle(origin, UNDERLINE, fill);
        }
    }

    fn add_curve(&mut self, Corner { x, y }: Corner, path: &str, stroke: &str) {
        let _ =
            write!(self.glyphs, r#"<path transform="translate({x} {y})" d="{path}" fill="none" stroke="{stroke}"/>"#);
    }

    fn add_letter(&mut self, Corner { x, y }: Corner, cell: &Cell, fill: &str) {
        let baseline = y + BASELINE;
        let weight = if cell.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
        let escaped = cell.symbol().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let _ = write!(self.glyphs, r#"<text x="{x}" y="{baseline}" fill="{fill}"{weight}>{escaped}</text>"#);
    }
}

/// The whole document, on one line. `light` decides the colours of cells that have none of their own.
pub fn svg(frame: &Buffer, light: bool) -> String {
    let (ink, paper) = if light { ("#1d2330", "#f7f5ef") } else { ("#e4e7ee", "#0f1118") };
    let mut drawing = Shapes::default();
    for (row, cells) in painter::rows(frame).enumerate() {
        let mut run_start = 0;
        for run in cells.chunk_by(|left, right| left.bg == right.bg) {
            let background = [0, 0, run.len() * WIDTH, HEIGHT];
            drawing.add_rectangle(Corner::of_cell(run_start, row), background, &css_colour(run[0].bg, paper));
            run_start += run.len();
        }
        for (column, cell) in painter::visible(cells) {
            drawing.add_cell(Corner::of_cell(column, row), cell, &css_colour(cell.fg, ink));
        }
    }
    let width = usize::from(frame.area.width) * WIDTH;
    let height = usize::from(frame.area.height) * HEIGHT;
    let Shapes { rectangles, glyphs } = drawing;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\
         <g shape-rendering=\"crispEdges\">{rectangles}</g>{glyphs}</svg>\n"
    )
}

fn css_colour(colour: Color, default: &str) -> String {
    let Rgb(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => Rgb(red, green, blue),
        Color::Indexed(index) => Rgb::of_index(index),
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The rectangles of a glyph that is made of nothing else.
fn rectangles(glyph: char) -> Option<Vec<Part>> {
    /// Those of `▖` to `▟`, in the order of Unicode.
    const QUADRANT_MASKS: [u8; 10] = [0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110];
    Some(match glyph {
        ' ' => Vec::new(),
        '▁'..='█' => {
            let eighths = glyph as usize - '▁' as usize + 1;
            let height = eighths * HEIGHT / 8;
            vec![[0, HEIGHT - height, WIDTH, height]]
        }
        '▀' => quadrants(0b0011),
        '▌' => quadrants(0b0101),
        '▖'..='▟' => quadrants(QUADRANT_MASKS[glyph as usize - '▖' as usize]),
        '─' => vec![LINE_ACROSS],
        '│' => vec![LINE_DOWN],
        '┬' => vec![LINE_ACROSS, [5, 10, 1, 10]],
        '└' => vec![[5, 0, 1, 11], [5, 10, 5, 1]],
        '━' => vec![[0, 8, WIDTH, 4]],
        '╸' => vec![[0, 8, WIDTH / 2, 4]],
        '═' => vec![[0, 7, WIDTH, 2], [0, 11, WIDTH, 2]],
        '╌' => vec![[1, 10, 3, 1], [6, 10, 3, 1]],
        '⠀'..='⣿' => braille_dots(glyph),
        _ => return None,
    })
}

/// From its lowest bit up, the mask stands for the top left, top right, bottom left and bottom right of a cell.
fn quadrants(mask: u8) -> Vec<Part> {
    let filled = (0..4).filter(|bit| mask >> bit & 1 == 1);
    filled.map(|bit| [bit % 2 * WIDTH / 2, bit / 2 * HEIGHT / 2, WIDTH / 2, HEIGHT / 2]).collect()
}

fn braille_dots(glyph: char) -> Vec<Part> {
    /// The column and row of the dot that each bit of the character's code stands for.
    const DOTS: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let raised = DOTS.iter().enumerate().filter(|(bit, _)| glyph as u32 >> bit & 1 == 1);
    raised.map(|(_, &(column, row))| [2 + column * 5, 2 + row * 5, 2, 2]).collect()
}

fn rounded_corner(glyph: char) -> Option<&'static str> {
    match glyph {
        '╭' => Some("M10 10.5Q5.5 10.5 5.5 15V20"),
        '╮' => Some("M0 10.5Q5.5 10.5 5.5 15V20"),
        '╰' => Some("M10 10.5Q5.5 10.5 5.5 6V0"),
        '╯' => Some("M0 10.5Q5.5 10.5 5.5 6V0"),
        _ => None,
    }
}
