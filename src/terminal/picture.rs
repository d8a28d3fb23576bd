//! A whole frame as a document: plain text, text with colours, or SVG.

use ratatui::buffer::{Buffer, Cell};

use super::painter::{self, Pen};
pub use super::svg::svg;

/// One line for each row, without trailing spaces.
pub fn text(frame: &Buffer) -> String {
    let line = |row: &[Cell]| {
        let symbols: String = painter::visible(row).map(|(_, cell)| cell.symbol()).collect();
        format!("{}\n", symbols.trim_end())
    };
    painter::rows(frame).map(line).collect()
}

/// One line for each row, with the escape sequences for its colours.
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
