//! The game's name in large letters, over the ring of the elements.

use ratatui::layout::Rect;

use crate::rules::{Element, Named};
use crate::ui::canvas::Canvas;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::{TextColour, Tint};

/// Letters of 7 by 6 dots, with one dot between them. A cell holds two dots, one above the other.
const NAME: [&str; 6] = [
    "####### ##      ####### ##   ## ####### ##   ## ######  ######",
    "##      ##      ##      ### ### ##      ###  ##   ##   ##     ",
    "#####   ##      #####   ####### #####   #### ##   ##    ##### ",
    "##      ##      ##      ## # ## ##      ## ####   ##        ##",
    "##      ##      ##      ##   ## ##      ##  ###   ##        ##",
    "####### ####### ####### ##   ## ####### ##   ##   ##   ###### ",
];
const NAME_WIDTH: u16 = 62;
const LETTER_WIDTH: usize = 8;
/// The size of an element's hex, and the columns from one to the next.
const HEX_WIDTH: u16 = 11;
const HEX_HEIGHT: u16 = 5;
const HEX_SPACING: u16 = HEX_WIDTH + 2;
/// Each letter's element, from hot to cold.
const HUES: [Element; 8] = {
    use Element::{Earth, Fire, Ice, Lightning, Water, Wind};
    [Fire, Earth, Lightning, Wind, Ice, Water, Ice, Wind]
};

/// The largest scale that leaves `reserved` rows of the area free. Scale 0 is the name without the ring.
pub fn scale(area: Rect, reserved: u16) -> u16 {
    let fits_with_margins =
        |&scale: &u16| height(scale) + reserved + 2 * scale <= area.height && name_width(scale) + 4 <= area.width;
    let ring_fits_at_all = height(1) + reserved <= area.height;
    (1..=3).rfind(fits_with_margins).unwrap_or(u16::from(ring_fits_at_all))
}

fn name_width(scale: u16) -> u16 {
    NAME_WIDTH * if scale == 3 { 2 } else { 1 }
}

/// At the two smallest scales the name is three rows high, and otherwise six.
fn name_height(scale: u16) -> u16 {
    if scale <= 1 { 3 } else { 6 }
}

pub fn height(scale: u16) -> u16 {
    name_height(scale) + if scale == 0 { 0 } else { 1 + HEX_HEIGHT }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, scale: u16, ring: &[Element]) {
    for row in 0..name_height(scale) {
        let line = name_row(scale, row.into(), canvas.theme.ascii);
        canvas.put_around(area.x + area.width / 2, area.y + row, &line);
    }
    if scale == 0 {
        return;
    }
    let left = area.x + (area.width - HEX_SPACING * ring.len() as u16 + 2) / 2;
    for (index, &element) in (0..).zip(ring) {
        let x = left + index * HEX_SPACING;
        let y = area.y + name_height(scale) + 1;
        draw_element(canvas, x, y, element);
        if usize::from(index) + 1 < ring.len() {
            canvas.put(x + HEX_WIDTH, y + 2, &styled::dim('›'));
        }
    }
}

fn name_row(scale: u16, row: usize, ascii: bool) -> StyledText {
    /// The T is a dot narrower than the other letters, so the S after it starts a dot early.
    const MIDDLE_OF_T: usize = 50;
    let width = usize::from(name_width(scale));
    let rows = usize::from(name_height(scale));
    let has_dot = |half_row: usize, x: usize| NAME[half_row * 3 / rows].as_bytes()[x] == b'#';
    let [neither, lower, upper, both] = if ascii { [' ', '.', '"', '#'] } else { [' ', '▄', '▀', '█'] };
    let mut line = StyledText::default();
    for column in 0..width {
        let x = column * usize::from(NAME_WIDTH) / width;
        let glyph = match (has_dot(row * 2, x), has_dot(row * 2 + 1, x)) {
            (false, false) => neither,
            (false, true) => lower,
            (true, false) => upper,
            (true, true) => both,
        };
        let letter = (x + usize::from(x > MIDDLE_OF_T)) / LETTER_WIDTH;
        line = line.coloured(TextColour::Of(HUES[letter]), glyph);
    }
    line
}

/// An element's sign and name in a hex.
fn draw_element(canvas: &mut Canvas<'_>, x: u16, y: u16, element: Element) {
    draw_hex(canvas, x, y, element);
    let [top, bottom] = sign(element);
    for (row, line) in (1..).zip([top, bottom, element.title().as_str()]) {
        canvas.put_around(x + HEX_WIDTH / 2, y + row, &styled::bold(TextColour::Of(element), line));
    }
}

fn draw_hex(canvas: &mut Canvas<'_>, x: u16, y: u16, element: Element) {
    let theme = canvas.theme;
    if theme.has_tiles() {
        let fill = theme.tint(Tint::Sign(element));
        let page = theme.tint(Tint::Page);
        let roof = "▁▂▄▅▇█▇▅▄▂▁".chars();
        let floor = "▇▆▄▃▁ ▁▃▄▆▇".chars();
        for (offset, (roof, floor)) in (0..).zip(roof.zip(floor)) {
            canvas.tile(x + offset, y, roof, fill, page);
            canvas.tile(x + offset, y + HEX_HEIGHT - 1, floor, page, fill);
        }
        canvas.tint(Rect::new(x, y + 1, HEX_WIDTH, HEX_HEIGHT - 2), Tint::Sign(element));
    } else {
        let (roof, floor) = if theme.ascii {
            (" ..-' '-.. ", " ''-. .-'' ")
        } else {
            (" ⣀⠤⠒⠉ ⠉⠒⠤⣀ ", " ⠉⠒⠤⣀ ⣀⠤⠒⠉ ")
        };
        let wall = "│         │";
        for (row, line) in (0..).zip([roof, wall, wall, wall, floor]) {
            canvas.put(x, y + row, &styled::coloured(TextColour::Of(element), line));
        }
    }
}

fn sign(element: Element) -> [&'static str; 2] {
    match element {
        Element::Fire => [" )(, ", "(_\\_)"],
        Element::Water => ["~~~~~", " ~~~ "],
        Element::Wind => ["---,)", " --' "],
        Element::Lightning => [" /_  ", "  /  "],
        Element::Earth => [" /\\. ", "/__\\\\"],
        Element::Ice => ["-\\|/-", "-/|\\-"],
    }
}
