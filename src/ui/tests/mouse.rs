//! The mouse. Every position is read off the frame, so that these tests owe nothing to the layout code.

use ratatui::layout::{Position, Rect};

use super::player::{PLAIN, Player, me, position};
use crate::combat::HexSet;
use crate::game::Place;
use crate::rules::Element;
use crate::ui::Mouse;
use crate::ui::settings::Colours;
use crate::ui::theme::Theme;

/// The cells between the cursor's brackets.
fn cursor(player: &Player) -> Rect {
    let cells = || player.frame.area.positions().zip(&player.frame.content);
    let (open, _) = cells().find(|(_, cell)| cell.symbol() == "[").unwrap();
    let (close, _) = cells().filter(|(_, cell)| cell.symbol() == "]").last().unwrap();
    Rect::new(open.x + 1, open.y, close.x - open.x - 1, close.y - open.y + 1)
}

fn go_to(place: Place) -> String {
    format!("g{}", place.to_string().trim_start_matches("bench"))
}

fn drawn_at(player: &mut Player, place: &str) -> Position {
    cursor(player.keys(&go_to(place.parse().unwrap()))).as_position()
}

/// Carries an avatar to every place by keyboard, and clicks opposite corners of where it is then drawn.
fn click_every_place(player: &mut Player, width: u16) {
    let mut bodies: Vec<Rect> = Vec::new();
    for place in Place::bench().chain(HexSet::HOME.iter().map(Place::Board)) {
        let body = cursor(player.keys(&format!("<Enter> {} <Enter>", go_to(place))));
        let token: String = body.positions().map(|at| player.frame[at].symbol()).collect();
        assert!(token.contains("Li") && body.width == width, "{place} at {body}:\n{}", player.screen());
        assert!(!bodies.iter().any(|other| other.intersects(body)), "{place} overlaps another place");
        bodies.push(body);
        let title = format!("{} Tank", place.hex().map_or("Bench".into(), |hex| hex.to_string()));
        for (x, y) in [(body.x, body.y), (body.right() - 1, body.bottom() - 1)] {
            player.keys(&format!("ga5 <click {x},{y}>")).shows(&title);
            assert_eq!(cursor(player), body, "{place}");
        }
    }
    assert_eq!(bodies.len(), 28 + 9);
}

#[test]
fn every_hex_and_bench_place_is_clicked_where_it_is_drawn_at_each_size_and_orientation() {
    let tiles = Theme { colours: Colours::TrueColour, ..PLAIN };
    let boards = [
        ("<size 80x24>", PLAIN, 5),
        ("<size 81x25>", tiles, 5),
        ("<size 120x36>", PLAIN, 7),
        ("<size 120x36> b", tiles, 5),
        ("<size 160x48>", tiles, 11),
        ("<size 200x60>", PLAIN, 13),
    ];
    for (size, theme, width) in boards {
        for turn in ["", "o"] {
            click_every_place(Player::at(&position("bench1 tank lightning"), theme).keys(size).keys(turn), width);
        }
    }
}

#[test]
fn a_drag_moves_or_swaps_and_the_avatar_follows_the_pointer() {
    let mut player = Player::with("bench1 tank fire, c2 archer ice");
    let [bench, c2, f3] = ["bench1", "c2", "f3"].map(|place| drawn_at(&mut player, place));
    let over_the_panel = Position::new(8, 15);
    player.mouse(Mouse::Press, bench).mouse(Mouse::Drag, over_the_panel);
    assert_eq!(player.find("■Fi★1"), Position::new(6, 15));
    player.mouse(Mouse::Drag, f3).mouse(Mouse::Release, f3);
    assert_eq!(player.saved_avatars(), "c2 archer ice, f3 tank fire");
    player.mouse(Mouse::Press, c2).mouse(Mouse::Drag, f3).mouse(Mouse::Release, f3);
    assert_eq!(player.saved_avatars(), "c2 tank fire, f3 archer ice");
}

#[test]
fn an_avatar_dropped_where_it_cannot_go_returns() {
    let mut player = Player::with("c2 archer ice");
    let [c2, a5] = ["c2", "a5"].map(|place| drawn_at(&mut player, place));
    for target in [a5, Position::new(0, 0), Position::new(u16::MAX, u16::MAX)] {
        player.mouse(Mouse::Press, c2).mouse(Mouse::Drag, target).mouse(Mouse::Release, target).lacks("put back");
        assert_eq!(player.saved_avatars(), "c2 archer ice");
    }
}

#[test]
fn a_right_click_benches_from_the_board_and_sells_from_the_bench() {
    let mut player = Player::with("c2 archer ice");
    assert_eq!(player.point(Mouse::RightPress, "▲Ic★1").saved_avatars(), "bench1 archer ice");
    assert_eq!(player.point(Mouse::RightPress, "▲Ic★1").shows("Sold").saved_avatars(), "");
}

#[test]
fn a_click_buys_a_card_and_a_right_click_repeats_the_element() {
    let mut player = Player::with("");
    player.point(Mouse::Press, "any element").point(Mouse::Press, "5 Earth").point(Mouse::RightPress, "any element");
    let bought: Vec<Element> = player.saved_seat().pieces.iter().map(|piece| piece.avatar.main()).collect();
    assert_eq!(bought, [Element::Earth; 2]);
}

#[test]
fn hovering_shows_details_without_moving_the_cursor() {
    let mut player = Player::with("c2 archer ice");
    let before = cursor(&player);
    player.point(Mouse::Hover, "▲Ic★1").shows("c2 Archer");
    player.point(Mouse::Hover, "any element").shows("You choose its").lacks("c2 Archer");
    player.point(Mouse::Hover, "Ice   ").shows("Ice: ");
    assert_eq!(cursor(&player), before);
}

#[test]
fn a_click_on_a_name_scouts_that_player() {
    let table = position("");
    let name = table.occupant(crate::game::SeatId::all().find(|&seat| seat != me()).unwrap()).name.as_str();
    let mut player = Player::at(&table, PLAIN);
    player.point(Mouse::Press, name).shows(&format!("› {name}")).point(Mouse::Press, "» You").lacks("THEIR TRAITS");
}

#[test]
fn the_wheel_steps_through_the_board_sizes_and_stops_at_the_ends() {
    let mut player = Player::with("");
    player.keys("<size 160x48>");
    let down = Mouse::WheelDown;
    let up = Mouse::WheelUp;
    let widths = [down, down, down, up, up, up].map(|turn| cursor(player.mouse(turn, Position::new(80, 20))).width);
    assert_eq!(widths, [7, 5, 5, 7, 11, 11]);
}

#[test]
fn a_button_does_what_its_key_does() {
    let buttons = [
        ("", "D roll", "d"),
        ("", "F freeze", "f"),
        ("", "X xp", "x"),
        ("", "W field", "w"),
        ("", "E sell", "e"),
        ("gd4", "U upgrade", "u"),
        ("gd4", "Upgrade: U", "u"),
        ("", "Space fight", "<Space>"),
        ("", "? help", "?"),
        ("e", "Z undo", "z"),
        ("1", "Esc cancel", "<Esc>"),
        ("<Space>", "P pause", "p"),
        ("<Space>", "- + speed", "-"),
        ("<Space>", "+ speed", "+"),
        ("<Space>", "Enter skip", "<Enter>"),
    ];
    for (first, label, key) in buttons {
        let [mut clicker, mut typist] = [(); 2].map(|()| Player::with("bench1 tank ice, bench2 tank ice, d4 tank ice"));
        let before = clicker.keys(first).screen();
        let after = clicker.point(Mouse::Press, label).screen();
        assert_ne!(after, before, "{label}");
        assert_eq!(after, typist.keys(first).keys(key).screen(), "{label}");
    }
}

#[test]
fn a_click_does_not_reach_through_a_dialog() {
    let mut player = Player::with("");
    let card = player.find("any element");
    player.keys("p").click(card).shows("Paused").lacks("Choose an element");
}

#[test]
fn a_mouse_that_is_switched_off_does_nothing() {
    let mut player = Player::with("");
    player.keys("p").point(Mouse::Press, "Mouse").keys("<Esc>");
    let before = player.screen();
    assert_eq!(player.point(Mouse::Press, "D roll").point(Mouse::Press, "any element").screen(), before);
}
