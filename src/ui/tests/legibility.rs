//! In the most crowded fight, every frame shows each unit's side, role, element, stars and life.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::crowded::late_game;
use super::player::{PLAIN, Player, me, position};
use super::themes::{TEXT, contrast, themes};
use crate::combat::{Fight, Unit};
use crate::game::Card;
use crate::rules::{Element, Named, Role};
use crate::ui::canvas::Canvas;
use crate::ui::layout::{Grid, Layout, middle};
use crate::ui::playback::Playback;
use crate::ui::settings::{Colours, Settings};
use crate::ui::theme::{Theme, Tint};
use crate::ui::widgets::board;
use crate::ui::widgets::effects::Effects;
use crate::ui::widgets::fight_view::FightView;
use crate::ui::widgets::overlay::Overlay;

const SIZES: [(u16, u16); 4] = [(80, 23), (120, 36), (144, 45), (170, 55)];

fn crowded_fight() -> Playback {
    let mut table = late_game();
    table.end_phase();
    let (fight, viewer) = table.view(me()).fight_of(me()).unwrap();
    Playback::new(Arc::clone(table.game().rules()), fight.setup.clone(), viewer)
}

/// The unit by itself on an empty screen.
fn alone(view: &FightView<'_>, unit: &Unit, body: Rect, screen: Rect, theme: Theme) -> Buffer {
    let mut frame = Buffer::empty(screen);
    view.icon(unit).draw_fighting(&mut Canvas::new(&mut frame, theme), body, unit, Some(view.fight.tick()));
    frame
}

fn assert_no_number_touches_a_coordinate(frame: &Buffer, grid: &Grid, effects: &Effects<'_>) {
    for (spot, label) in board::coordinates(grid) {
        let with_margins = Rect::new(spot.x - 1, spot.y, 3, 1);
        let text: String = with_margins.positions().map(|position| frame[position].symbol()).collect();
        let has_other_digit = text.chars().any(|letter| letter.is_ascii_digit() && letter != label);
        assert!(!has_other_digit || !effects.is_clear(with_margins), "{text} at {spot}");
    }
}

/// Returns how many units it looked at.
fn assert_units_whole(playback: &Playback, fight: &Fight<'_>, screen: Rect, theme: Theme) -> usize {
    let grid = Layout::new(screen, &Settings::default()).grid;
    let view = FightView { playback, fight, selected: None, overlay: Overlay::Off, reduced_motion: false };
    let mut frame = Buffer::empty(screen);
    view.draw(&mut Canvas::new(&mut frame, theme), &grid);
    let effects = Effects::new(playback, fight, &grid, true);
    assert_no_number_touches_a_coordinate(&frame, &grid, &effects);
    let is_coordinate = |spot: Position| board::coordinates(&grid).iter().any(|&(at, _)| at == spot);
    let is_free = |spot: &Position| !is_coordinate(*spot) && effects.is_clear(Rect::new(spot.x, spot.y, 1, 1));
    for (id, unit) in fight.living() {
        let body = effects.body(id);
        let case = format!("{} at {} ms, {screen}, {theme:?}", unit.fighter, playback.millis());
        let expected = alone(&view, unit, body, screen, theme);
        for position in Grid::footprint(body).positions().filter(|&position| expected[position].symbol() != " ") {
            let [shown, wanted] = [&frame, &expected].map(|buffer| (buffer[position].symbol(), buffer[position].fg));
            assert_eq!(shown, wanted, "{case}");
        }
        let footprint = Grid::footprint(body);
        let beside = footprint.rows().flat_map(|row| [(row.x - 1, row.y), (row.right(), row.y)]);
        for spot in beside.map(Position::from).filter(is_free) {
            assert!(!frame[spot].symbol().starts_with(|letter: char| letter.is_ascii_digit()), "{case}: {spot}");
        }
        let text: String = body.positions().map(|position| frame[position].symbol()).collect();
        let stars = unit.fighter.stars();
        assert!(text.contains(unit.fighter.avatar().unwrap().main().letters()), "{case}: {text}");
        assert!(text.contains(&format!("★{stars}")) || text.contains(&"★".repeat(stars)), "{case}: {text}");
        if theme.has_tints() {
            let side = if view.is_own(unit.group) { Tint::Friend } else { Tint::Foe };
            assert_eq!(frame[middle(body)].bg, theme.tint(side), "{case}");
        }
    }
    fight.living().count()
}

#[test]
fn nothing_ever_covers_a_label_or_a_bar_or_takes_a_sides_colour() {
    let mut playback = crowded_fight();
    let settings = Settings::default();
    let depths = &Colours::ALL[1..];
    let mut looked_at = 0;
    playback.seek(1);
    for frame in 0.. {
        let (width, height) = SIZES[if frame % 2 == 0 { 0 } else { frame / 2 % SIZES.len() }];
        let theme = Theme { colours: depths[frame / 8 % depths.len()], ..PLAIN };
        looked_at += assert_units_whole(&playback, &playback.fight(), Rect::new(0, 0, width, height), theme);
        playback.advance(80, &settings);
        if playback.is_finished() {
            break;
        }
    }
    assert!(looked_at > 1000, "{looked_at}");
}

#[test]
fn element_letters_on_the_screen_have_their_contrast_at_every_depth() {
    let table = late_game();
    for theme in themes(&[Colours::TrueColour, Colours::Indexed, Colours::Basic]) {
        let mut player = Player::at(&table, theme);
        let mut found = 0;
        for keys in ["<size 80x23>", "<Space> <wait 3000>", "<size 120x36> <wait 2000>"] {
            let frame = &player.keys(keys).frame;
            for pair in frame.content.windows(2) {
                if ["Fi", "Wa", "Wi", "Li", "Ea", "Ic"]
                    .contains(&[pair[0].symbol(), pair[1].symbol()].concat().as_str())
                {
                    found += 1;
                    let is_label = pair[0].bg != Color::Reset && contrast(pair[0].fg, pair[0].bg) >= TEXT;
                    assert!(is_label, "{theme:?}: {:?}", pair[0]);
                }
            }
            assert!(frame.content.iter().all(|cell| cell.bg != Color::Reset), "the game paints its own background");
        }
        assert!(found > 100, "{found}");
    }
}

#[test]
fn the_small_board_shows_the_elements_that_upgrades_added() {
    let mut player = Player::with("c4 tank earth+ice+wind, e2 archer fire+lightning");
    player.keys("<size 80x23>");
    let tank = player.find("■Ea★3");
    let archer = player.find("▲Fi★2");
    assert_eq!(player.find("IcWi").y, tank.y + 1);
    assert_eq!(player.find(" Li ").y, archer.y + 1);
}

#[test]
fn a_tip_does_not_hide_a_combination() {
    let mut player = Player::with("c4 tank water+ice, d4 tank ice+water");
    player.keys("<size 80x23>").shows("TIP").shows("+ Frost");
}

#[test]
fn no_card_promises_a_trait_that_the_squad_has_no_room_to_reach() {
    let promises = |squad: &str| {
        let mut table = position(squad);
        let card = Card { role: Role::Tank, element: Some(Element::Ice), rare: None };
        table.game_mut().edit(me(), |seat, _| seat.shop.fill(Some(card)));
        Player::at(&table, PLAIN).screen().contains("+trait")
    };
    assert!(promises("c4 tank ice, d4 tank fire, e4 tank fire"));
    assert!(!promises("c4 tank ice, d4 tank ice, e4 tank ice"));
}

#[test]
fn each_empty_squad_place_shows_on_the_board() {
    let mut player = Player::with("bench1 tank fire, bench2 tank fire, bench3 tank fire");
    for left in (0..=3).rev() {
        assert_eq!(player.screen().lines().nth(12).unwrap().matches("empty").count(), left, "{}", player.screen());
        player.keys("w");
    }
}

#[test]
fn neither_the_recap_nor_a_tip_covers_the_board() {
    let board = |player: &Player| -> Vec<String> {
        let area = Layout::new(player.frame.area, &Settings::default()).grid.area;
        area.rows().skip(1).map(|row| row.positions().map(|at| player.frame[at].symbol()).collect()).collect()
    };
    let mut player = Player::with("a1 tank fire");
    let with_both = board(player.keys("<size 80x23> <Space> <Enter>").shows("Left standing").shows("TIP"));
    player.keys("p kkkkk <Enter> p").lacks("Left standing").lacks("TIP");
    assert_eq!(board(&player), with_both);
}

#[test]
fn the_key_bars_entries_keep_their_places() {
    for size in ["80x23", "120x36", "200x60"] {
        let mut player = Player::with("bench1 tank fire, bench2 tank fire, bench3 archer ice, d4 tank fire");
        let key_columns = |player: &Player| -> Vec<(u16, String)> {
            let bar = player.screen().lines().last().unwrap().to_owned();
            let starts = (0..).zip(format!("  {bar}").as_bytes().windows(3).map(<[u8]>::to_vec).collect::<Vec<_>>());
            starts
                .filter(|(_, three)| three.starts_with(b"  ") && three[2] != b' ')
                .map(|(x, three)| (x, (three[2] as char).into()))
                .collect()
        };
        let at_first = key_columns(player.keys(&format!("<size {size}>")));
        assert!(at_first.len() >= 9, "{at_first:?}");
        for keys in ["gd4", "f", "g3 e", "ga1", "y3", "<Space> <Enter>"] {
            assert_eq!(key_columns(player.keys(keys)), at_first, "{keys} at {size}");
        }
    }
}

#[test]
fn a_fights_panel_clips_no_trait_and_no_combination() {
    let mut player = Player::at(&late_game(), PLAIN);
    player.keys("<size 120x36> <Space>").shows("Magnet Storm");
    assert_eq!(player.screen().matches("Li 5 ◆◆").count(), 2, "{}", player.screen());
}

#[test]
fn the_running_log_leaves_out_ordinary_blows_and_casts() {
    let playback = crowded_fight();
    let fight = playback.fight();
    let narrator = crate::ui::narrate::Narrator { fight: &fight, viewer: Some(playback.viewer) };
    let told = playback.events.iter().filter(|located| narrator.is_decisive(located));
    let lines: Vec<String> = told.map(|located| narrator.tell(located).to_string()).collect();
    let fallen = playback.outcome.units.iter().filter(|unit| unit.life == 0).count();
    assert_eq!(lines.iter().filter(|line| line.contains("falls")).count(), fallen);
    assert!(lines.len() * 20 < playback.events.len(), "{} of {}", lines.len(), playback.events.len());
}
