//! What the painter sends, as a terminal emulator understands it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use crate::rules::{Dice, Named};
use crate::terminal::painter::{self, Painter};
use crate::ui::settings::Colours;
use crate::ui::tests::crowded::late_game;
use crate::ui::tests::player::{PLAIN, Player, dice, position};
use crate::ui::theme::Theme;

fn paint(painter: &mut Painter, frame: &Buffer) -> String {
    let mut out = String::new();
    painter.paint(frame, &mut out);
    out
}

fn emulator(columns: u16, rows: u16) -> vt100::Parser {
    vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
}

fn emulated(color: Color) -> vt100::Color {
    match color {
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        Color::Indexed(index) => vt100::Color::Idx(index),
        _ => vt100::Color::Default,
    }
}

fn assert_shows(terminal: &vt100::Parser, frame: &Buffer, case: &str) {
    for (y, row) in painter::rows(frame).enumerate() {
        for (x, cell) in painter::visible(row) {
            let shown = terminal.screen().cell(y as u16, x as u16).unwrap();
            let underlined = cell.modifier.contains(Modifier::UNDERLINED);
            let wanted = (cell.symbol().trim(), emulated(cell.bg), underlined);
            assert_eq!((shown.contents().trim(), shown.bgcolor(), shown.underline()), wanted, "{case} at {x},{y}");
            if cell.symbol() != " " || underlined {
                let wanted = (emulated(cell.fg), cell.modifier.contains(Modifier::BOLD));
                assert_eq!((shown.fgcolor(), shown.bold()), wanted, "{case} at {x},{y}");
            }
        }
    }
}

fn scribble(frame: &mut Buffer, dice: &mut Dice) {
    let colours = [Color::Reset, Color::Indexed(3), Color::Indexed(12), Color::Indexed(200), Color::Rgb(1, 20, 255)];
    let x = dice.below(frame.area.width.into()) as u16;
    let y = dice.below(frame.area.height.into()) as u16;
    // The canvas never puts a wide character in the last column.
    let symbols = &[" ", " ", "a", "é", "★", "⡠", "字"][..if x + 1 < frame.area.width { 7 } else { 6 }];
    let cell = &mut frame[(x, y)];
    cell.set_symbol(dice.pick(symbols).unwrap());
    cell.fg = dice.pick(&colours).unwrap();
    cell.bg = dice.pick(&colours).unwrap();
    cell.modifier = dice.pick(&[Modifier::empty(), Modifier::empty(), Modifier::BOLD, Modifier::UNDERLINED]).unwrap();
}

#[test]
fn random_frames_reach_the_terminal_exactly() {
    for seed in 0..200 {
        let mut dice = dice(seed);
        let mut painter = Painter::default();
        let mut terminal = emulator(12, 4);
        let mut frame = Buffer::empty(Rect::new(0, 0, 12, 4));
        for step in 0..30 {
            (0..dice.below(25)).for_each(|_| scribble(&mut frame, &mut dice));
            terminal.process(paint(&mut painter, &frame).as_bytes());
            assert_shows(&terminal, &frame, &format!("seed {seed}, frame {step}"));
        }
    }
}

#[test]
fn a_real_fight_reaches_the_terminal_exactly_in_every_theme() {
    let table = late_game();
    for &colours in &Colours::ALL[1..] {
        let mut player = Player::at(&table, Theme { colours, ..PLAIN });
        let mut painter = Painter::default();
        let mut terminal = emulator(80, 24);
        for keys in ["", "p", "<Esc>", "t", "<Esc>", "<Space>"].into_iter().chain(["<wait 240>"; 30]) {
            terminal.process(paint(&mut painter, &player.keys(keys).frame).as_bytes());
            assert_shows(&terminal, &player.frame, colours.name());
        }
    }
}

#[test]
fn an_unchanged_frame_costs_nothing_until_the_terminal_is_in_doubt() {
    let mut painter = Painter::default();
    let frame = Player::with("d4 tank fire").frame;
    let whole = paint(&mut painter, &frame);
    assert_eq!(paint(&mut painter, &frame), "");
    painter.invalidate();
    assert_eq!(paint(&mut painter, &frame), whole);
}

#[test]
fn a_frame_of_another_size_starts_from_a_clear_screen() {
    let mut painter = Painter::default();
    paint(&mut painter, &Buffer::with_lines(["abc"]));
    assert_eq!(paint(&mut painter, &Buffer::with_lines(["ab"])), "\x1b[0m\x1b[2J\x1b[1;1Hab");
    assert_eq!(paint(&mut painter, &Buffer::default()), "\x1b[0m\x1b[2J");
}

#[test]
fn a_cursor_key_and_an_archers_reach_stay_within_their_bytes() {
    for colours in [Colours::TrueColour, Colours::Indexed] {
        let theme = Theme { colours, ..PLAIN };
        let mut painter = Painter::default();
        let mut cost = |player: &mut Player, keys: &str| paint(&mut painter, &player.keys(keys).frame).len();
        let mut player = Player::at(&position("d4 tank fire, d2 archer ice"), theme);
        cost(&mut player, "gb2");
        let plain_step = cost(&mut player, "l");
        let reach = cost(&mut player, "l");
        assert!(plain_step <= 150 && reach <= 2000, "{colours:?}: {plain_step} and {reach} bytes");
    }
}
