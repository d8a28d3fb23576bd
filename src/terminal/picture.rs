//! A whole frame as a document: plain text, text with colours, or SVG.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::terminal::painter::{self, Pen};
use crate::ui::theme::Rgb;

/// One line for each row, without trailing spaces.
pub fn text(frame: &Buffer) -> String {
    let line = |row: &[Cell]| {
        painter::visible(row).map(|(_, cell)| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    painter::rows(frame).map(line).collect()
}

pub fn ansi(frame: &Buffer) -> String {
    let mut out = String::new();
    for row in painter::rows(frame) {
        let mut pen = Pen::default();
        for (_, cell) in painter::visible(row) {
            pen.write(cell, &mut out);
        }
        out += if pen == Pen::default() { "\n" } else { "\x1b[0m\n" };
    }
    out
}

const WIDTH: usize = 10;
const HEIGHT: usize = 20;

/// One line of SVG. Blocks, lines and braille are drawn as shapes, as good terminals do, so they join in any font.
pub fn svg(frame: &Buffer, light: bool) -> String {
    let (ink, paper) = if light { ("#1d2330", "#f7f5ef") } else { ("#e4e7ee", "#0f1118") };
    let (width, height) = (usize::from(frame.area.width) * WIDTH, usize::from(frame.area.height) * HEIGHT);
    let mut shapes = String::new();
    let mut glyphs = String::new();
    for (y, row) in painter::rows(frame).enumerate() {
        let y = y * HEIGHT;
        let mut x = 0;
        for run in row.chunk_by(|a, b| a.bg == b.bg) {
            rectangle(&mut shapes, (x, y), [0, 0, run.len() * WIDTH, HEIGHT], &paint(run[0].bg, paper));
            x += run.len() * WIDTH;
        }
        for (column, cell) in painter::visible(row) {
            let origin = (column * WIDTH, y);
            let fill = paint(cell.fg, ink);
            let glyph = cell.symbol().chars().next().unwrap_or(' ');
            let underline = cell.modifier.contains(Modifier::UNDERLINED).then_some([0, HEIGHT - 2, WIDTH, 1]);
            let parts = rectangles(glyph);
            for &part in parts.iter().flatten().chain(&underline) {
                rectangle(&mut shapes, origin, part, &fill);
            }
            if let Some(path) = corner(glyph) {
                let _ = write!(
                    glyphs,
                    r#"<path transform="translate({} {y})" d="{path}" fill="none" stroke="{fill}"/>"#,
                    origin.0
                );
            } else if parts.is_none() {
                let weight = if cell.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
                let escaped = cell.symbol().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                let _ =
                    write!(glyphs, r#"<text x="{}" y="{}" fill="{fill}"{weight}>{escaped}</text>"#, origin.0, y + 15);
            }
        }
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\
         <g shape-rendering=\"crispEdges\">{shapes}</g>{glyphs}</svg>\n"
    )
}

fn paint(color: Color, default: &str) -> String {
    let Rgb(red, green, blue) = match color {
        Color::Rgb(red, green, blue) => Rgb(red, green, blue),
        Color::Indexed(index) => Rgb::of_index(index),
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Left, top, width and height within a cell.
type Part = [usize; 4];

fn rectangle(out: &mut String, (x, y): (usize, usize), [left, top, width, height]: Part, fill: &str) {
    let _ = write!(out, r#"<rect x="{}" y="{}" width="{width}" height="{height}" fill="{fill}"/>"#, x + left, y + top);
}

/// The rectangles of a glyph that is made of nothing else.
fn rectangles(glyph: char) -> Option<Vec<Part>> {
    let quadrants =
        |mask: u8| (0..4).filter(|bit| mask >> bit & 1 == 1).map(|bit| [bit % 2 * 5, bit / 2 * 10, 5, 10]).collect();
    let (across, down) = ([0, 10, WIDTH, 1], [5, 0, 1, HEIGHT]);
    Some(match glyph {
        ' ' => Vec::new(),
        '▁'..='█' => {
            let height = (glyph as usize - '▀' as usize) * HEIGHT / 8;
            vec![[0, HEIGHT - height, WIDTH, height]]
        }
        '▀' => quadrants(0b0011),
        '▌' => quadrants(0b0101),
        '▖'..='▟' => quadrants(
            [0b0100, 0b1000, 0b0001, 0b1101, 0b1001, 0b0111, 0b1011, 0b0010, 0b0110, 0b1110]
                [glyph as usize - '▖' as usize],
        ),
        '─' => vec![across],
        '│' => vec![down],
        '┬' => vec![across, [5, 10, 1, 10]],
        '└' => vec![[5, 0, 1, 11], [5, 10, 5, 1]],
        '━' => vec![[0, 8, WIDTH, 4]],
        '╸' => vec![[0, 8, WIDTH / 2, 4]],
        '═' => vec![[0, 7, WIDTH, 2], [0, 11, WIDTH, 2]],
        '╌' => vec![[1, 10, 3, 1], [6, 10, 3, 1]],
        '⠀'..='⣿' => {
            const DOTS: [(usize, usize); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
            let raised = DOTS.iter().enumerate().filter(|(bit, _)| glyph as u32 >> bit & 1 == 1);
            raised.map(|(_, &(column, row))| [2 + column * 5, 2 + row * 5, 2, 2]).collect()
        }
        _ => return None,
    })
}

fn corner(glyph: char) -> Option<&'static str> {
    match glyph {
        '╭' => Some("M10 10.5Q5.5 10.5 5.5 15V20"),
        '╮' => Some("M0 10.5Q5.5 10.5 5.5 15V20"),
        '╰' => Some("M10 10.5Q5.5 10.5 5.5 6V0"),
        '╯' => Some("M0 10.5Q5.5 10.5 5.5 6V0"),
        _ => None,
    }
}
