//! Where everything goes, worked out afresh for each frame from the terminal's size.

use ratatui::layout::{Position, Rect, Size};

use super::canvas::centred;
use super::keymap::Act;
use super::settings::{BoardSize, Settings};
use crate::combat::{COLUMNS, Hex, ROWS};
use crate::game::{BENCH, CARDS, Place};

/// What tmux leaves of 80x24 under its status line.
pub const SMALLEST: Size = Size::new(80, 23);

/// The cells from one hex to the next. A hex has an edge column on either side and a sloping row above and below,
/// each shared with its neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HexSize {
    pub width: u16,
    pub height: u16,
}

/// A size in which the board can be drawn.
struct BoardScale {
    setting: BoardSize,
    hex_size: HexSize,
    /// The smallest terminal that holds it.
    needs: Size,
}

/// From the smallest up. The setting `large` has two.
const BOARD_SCALES: [BoardScale; 4] = [
    BoardScale { setting: BoardSize::Small, hex_size: HexSize { width: 6, height: 2 }, needs: SMALLEST },
    BoardScale { setting: BoardSize::Medium, hex_size: HexSize { width: 8, height: 3 }, needs: Size::new(100, 34) },
    BoardScale { setting: BoardSize::Large, hex_size: HexSize { width: 12, height: 4 }, needs: Size::new(144, 45) },
    BoardScale { setting: BoardSize::Large, hex_size: HexSize { width: 14, height: 5 }, needs: Size::new(170, 55) },
];

/// The largest board that fits and that the setting allows.
pub fn board_size(size: Size, wanted: BoardSize) -> (BoardSize, HexSize) {
    let allowed = BOARD_SCALES.iter().filter(|scale| wanted == BoardSize::Auto || scale.setting <= wanted);
    let mut fitting = allowed.filter(|scale| scale.needs.width <= size.width && scale.needs.height <= size.height);
    let largest = fitting.next_back().unwrap_or(&BOARD_SCALES[0]);
    (largest.setting, largest.hex_size)
}

/// The board on the screen.
#[derive(Debug, Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub hex_size: HexSize,
    /// Whether row 1 is at the top.
    pub turned: bool,
}

impl Grid {
    fn size(hex_size: HexSize) -> Size {
        let width = u16::from(COLUMNS) * hex_size.width + hex_size.width / 2 + 1;
        let height = u16::from(ROWS) * hex_size.height + 1;
        Size::new(width, height)
    }

    /// The cells inside a hex's edges.
    pub fn body(&self, hex: Hex) -> Rect {
        let shown = hex.turned_if(self.turned);
        let HexSize { width, height } = self.hex_size;
        let x = self.area.x + u16::from(shown.across()) * width / 2;
        let y = self.area.y + u16::from(ROWS - 1 - shown.row()) * height;
        Rect::new(x + 1, y + 1, width - 1, height - 1)
    }

    /// The cells that a unit's label and bars take when its body is at `body`: those and the row below.
    pub fn footprint(body: Rect) -> Rect {
        Rect { height: body.height + 1, ..body }
    }

    /// Whether a hex has only one row inside its edges.
    pub fn is_small(&self) -> bool {
        self.hex_size.height == 2
    }

    pub fn centre(&self, hex: Hex) -> Position {
        middle(self.body(hex))
    }
}

pub fn middle(area: Rect) -> Position {
    Position::new(area.x + area.width / 2, area.y + area.height.saturating_sub(1) / 2)
}

/// Where an arrow key leads on the board, by the screen's directions. None off the top or bottom.
pub fn step(hex: Hex, direction: Act, turned: bool) -> Option<Hex> {
    let shown = hex.turned_if(turned);
    let column = shown.column();
    let row = shown.row();
    let next = match direction {
        Act::Left => Hex::new((column + COLUMNS - 1) % COLUMNS, row),
        Act::Right => Hex::new((column + 1) % COLUMNS, row),
        Act::Up => Hex::new(column, row + 1),
        _ => Hex::new(column, row.checked_sub(1)?),
    };
    next.map(|hex| hex.turned_if(turned))
}

/// Like [`step`], with the bench as one more row between the bottom and the top.
pub fn step_place(place: Place, direction: Act, turned: bool) -> Place {
    const PLACES: u8 = BENCH as u8;
    match (place, direction) {
        (Place::Board(hex), _) => {
            let bench_place_in_line = Place::Bench(hex.turned_if(turned).column() + 1);
            step(hex, direction, turned).map_or(bench_place_in_line, Place::Board)
        }
        (Place::Bench(index), Act::Left) => Place::Bench((index + PLACES - 1) % PLACES),
        (Place::Bench(index), Act::Right) => Place::Bench((index + 1) % PLACES),
        (Place::Bench(index), _) => {
            let column = index.clamp(1, COLUMNS) - 1;
            let row = if direction == Act::Up { 0 } else { ROWS - 1 };
            Hex::new(column, row).map_or(place, |hex| Place::Board(hex.turned_if(turned)))
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Layout {
    /// It may overlap the board, and so is drawn after it.
    pub top: Rect,
    pub left: Rect,
    pub grid: Grid,
    pub right: Rect,
    /// Whether the side panels have room for frames.
    pub framed: bool,
    pub bench: Rect,
    pub shop: Rect,
    pub message: Rect,
    pub keys: Rect,
}

impl Layout {
    /// `area` is at least [`SMALLEST`].
    pub fn new(area: Rect, settings: &Settings) -> Self {
        /// The top bar, the message line and the key bar.
        const BAR_ROWS: u16 = 3;
        const WIDEST_PANEL: u16 = 48;
        let (_, hex_size) = board_size(area.as_size(), settings.board);
        let board = Grid::size(hex_size);
        let bench_rows = if hex_size.height == 2 { 1 } else { hex_size.height };
        let spare_rows = area.height - BAR_ROWS - board.height - bench_rows;
        let shop_rows = if spare_rows < 5 { 3 } else { spare_rows.min(6) };
        // The rows of the board and its side panels.
        let stage = Rect::new(0, 1, area.width, board.height + spare_rows - shop_rows);

        let side_columns = area.width - board.width;
        let framed = side_columns >= 50 && stage.height >= 22;
        let left_width = (side_columns / 2 - u16::from(framed)).min(WIDEST_PANEL);
        // On the narrowest screen the trait names need two columns more than the players do.
        let right_width = if framed { left_width } else { (side_columns - left_width - 2).min(WIDEST_PANEL) };
        let between = Rect { x: left_width, width: area.width - left_width - right_width, ..stage };
        // On the lowest screen, the tips of the top row of hexes go under the top bar.
        let hidden_rows = board.height.saturating_sub(stage.height);
        let board_room = Rect { y: between.y - hidden_rows, height: between.height + hidden_rows, ..between };
        let rows = |y: u16, height: u16| Rect::new(0, y, area.width, height);
        Self {
            top: rows(0, 1),
            left: Rect { width: left_width, ..stage },
            grid: Grid { area: centred(board_room, board.width, board.height), hex_size, turned: settings.turned },
            right: Rect { x: between.right(), width: right_width, ..stage },
            framed,
            bench: rows(stage.bottom(), bench_rows),
            shop: rows(stage.bottom() + bench_rows, shop_rows),
            message: rows(area.height - 2, 1),
            keys: rows(area.height - 1, 1),
        }
    }

    /// The cells inside a bench place.
    pub fn bench_place(&self, index: u8) -> Rect {
        let HexSize { width, height } = self.grid.hex_size;
        let start = (self.bench.width - BENCH as u16 * width) / 2;
        Rect::new(start + u16::from(index) * width + 1, self.bench.bottom() - (height - 1), width - 1, height - 1)
    }

    pub fn place(&self, place: Place) -> Rect {
        match place {
            Place::Board(hex) => self.grid.body(hex),
            Place::Bench(index) => self.bench_place(index),
        }
    }

    pub fn card(&self, slot: usize) -> Rect {
        const WIDEST_CARD: u16 = 34;
        let width = (self.shop.width / CARDS as u16).min(WIDEST_CARD);
        let start = (self.shop.width - width * CARDS as u16) / 2;
        Rect { x: start + slot as u16 * width, width, ..self.shop }
    }

    /// Where bench and shop would be, which a fight uses for its log.
    pub fn fight_log(&self) -> Rect {
        self.bench.union(self.shop)
    }
}
