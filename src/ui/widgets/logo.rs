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
/// Each letter's element, from hot to cold.
const HUES: [Element; 8] = {
    use Element::{Earth, Fire, Ice, Lightning, Water, Wind};
    [Fire, Earth, Lightning, Wind, Ice, Water, Ice, Wind]
};

/// The largest scale that leaves `reserved` rows of the area free. Scale 0 is the name without the ring.
pub fn scale(area: Rect, reserved: u16) -> u16 {
    (1..=3)
        .rfind(|&scale| height(scale) + reserved + 2 * scale <= area.height && name_width(scale) + 4 <= area.width)
        .unwrap_or(u16::from(height(1) + reserved <= area.height))
}

fn name_width(scale: u16) -> u16 {
    NAME_WIDTH * if scale == 3 { 2 } else { 1 }
}

/// At the two smallest scales the name is three rows high, and otherwise six.
fn name_height(scale: u16) -> u16 {
    if scale <= 1 { 3 } else { 6 }
}

pub fn height(scale: u16) -> u16 {
    name_height(scale) + if scale == 0 { 0 } else { 1 + 5 }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, scale: u16, ring: &[Element]) {
    for row in 0..name_height(scale) {
        let line = name_row(scale, row.into(), canvas.theme.ascii);
        canvas.put_around(area.x + area.width / 2, area.y + row, &line);
    }
    if scale == 0 {
        return;
    }
    const SPACING: u16 = 13;
    let left = area.x + (area.width - SPACING * ring.len() as u16 + 2) / 2;
    for (index, &element) in (0..).zip(ring) {
        let x = left + index * SPACING;
        let y = area.y + name_height(scale) + 1;
        draw_element(canvas, x, y, element);
        if usize::from(index) + 1 < ring.len() {
            canvas.put(x + SPACING - 2, y + 2, &styled::dim('›'));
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
        let letter = if x > MIDDLE_OF_T { x + 1 } else { x } / LETTER_WIDTH;
        line = line.coloured(TextColour::Of(HUES[letter]), glyph);
    }
    line
}

/// An element's sign and name in a hex, 11 columns by 5 rows.
fn draw_element(canvas: &mut Canvas<'_>, x: u16, y: u16, element: Element) {
    let theme = canvas.theme;
    let colour = TextColour::Of(element);
    if theme.has_tiles() {
        let fill = theme.tint(Tint::Sign(element));
        let page = theme.tint(Tint::Page);
        for (offset, (roof, floor)) in (0..).zip("▁▂▄▅▇█▇▅▄▂▁".chars().zip("▇▆▄▃▁ ▁▃▄▆▇".chars()))
        {
            canvas.tile(x + offset, y, roof, fill, page);
            canvas.tile(x + offset, y + 4, floor, page, fill);
        }
        canvas.tint(Rect::new(x, y + 1, 11, 3), Tint::Sign(element));
    } else {
        let (roof, floor) = if theme.ascii {
            (" ..-' '-.. ", " ''-. .-'' ")
        } else {
            (" ⣀⠤⠒⠉ ⠉⠒⠤⣀ ", " ⠉⠒⠤⣀ ⣀⠤⠒⠉ ")
        };
        let wall = "│         │";
        for (row, line) in (0..).zip([roof, wall, wall, wall, floor]) {
            canvas.put(x, y + row, &styled::coloured(colour, line));
        }
    }
    let sign = match element {
        Element::Fire => [" )(, ", "(_\\_)"],
        Element::Water => ["~~~~~", " ~~~ "],
        Element::Wind => ["---,)", " --' "],
        Element::Lightning => [" /_  ", "  /  "],
        Element::Earth => [" /\\. ", "/__\\\\"],
        Element::Ice => ["-\\|/-", "-/|\\-"],
    };
    for (row, line) in (1..).zip(sign) {
        canvas.put_around(x + 5, y + row, &styled::bold(colour, line));
    }
    canvas.put_around(x + 5, y + 3, &styled::bold(colour, element.title()));
}
