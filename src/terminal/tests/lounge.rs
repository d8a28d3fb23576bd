//! How a server's lobbies and leaderboards look.

use ratatui::buffer::Buffer;

use super::player::{PLAIN, SMALL, launch};
use crate::lab::leaderboard::{Finish, Leaderboard};
use crate::rules::{Difficulty, Rules};
use crate::table::{Clock, GameOptions, Name};
use crate::terminal::picture;
use crate::ui::lounge::{Gathering, Lounge};
use crate::ui::settings::Settings;
use crate::ui::{App, Home, Input, Key, Opening};

const WIDEST: &str = "Wolfgang Amadeus";

fn gathering(names: &[&str]) -> Gathering {
    let terms = GameOptions { difficulty: Difficulty::Normal, clock: Clock::Seconds(120), daily: None };
    let names = names.iter().map(|&name| name.to_owned().into()).collect();
    Gathering { code: "BCDFG".into(), listed: true, terms, names }
}

fn title(lounge: Lounge) -> App {
    let home = Home { rules: Rules::shipped(), unfinished: None, warning: None, lounge: Some(lounge) };
    let mut app = App::new(Settings::default(), launch(PLAIN).display, SMALL, home);
    app.open(Opening::Title);
    app
}

fn after(app: &mut App, keys: &[Key]) -> String {
    keys.iter().for_each(|&key| drop(app.update(Input::Key(key), None)));
    let mut frame = Buffer::default();
    app.draw(&mut frame, None);
    picture::text(&frame)
}

fn together(lounge: Lounge) -> String {
    after(&mut title(lounge), &[Key::Down, Key::Down, Key::Enter])
}

#[test]
fn the_title_warns_a_guest() {
    insta::assert_snapshot!("title", after(&mut title(Lounge { guest: true, ..Lounge::default() }), &[]));
}

#[test]
fn the_open_lobbies_are_listed_with_their_terms() {
    let listed = vec![gathering(&["Ann"]), gathering(&[WIDEST, "Bo", "Cy"])];
    insta::assert_snapshot!("list", together(Lounge { listed, ..Lounge::default() }));
}

#[test]
fn a_lobby_shows_its_code_its_people_and_who_can_start() {
    let joined = Some((gathering(&[WIDEST, "Bo", "元素使い"]), 1));
    insta::assert_snapshot!("lobby", together(Lounge { joined, ..Lounge::default() }));
}

#[test]
fn the_leaderboards_mark_the_line_of_the_viewer() {
    let (mut board, date) = (Leaderboard::default(), "2026-01-31");
    for (who, placement) in [("Ann", Some(4)), (WIDEST, Some(1)), ("Bo", None)] {
        let name = Name::from(who.to_owned());
        board.begin_daily(who, name.clone(), date);
        if let Some(placement) = placement {
            board.finish(who, Finish { name, seed: 1, daily: Some(date.into()), placement, rounds: 21, life: 37 });
        }
    }
    let mut app = title(Lounge::default());
    app.open(Opening::Leaderboard(board.rankings(Some("Ann"), date)));
    insta::assert_snapshot!("careers", after(&mut app, &[]));
    insta::assert_snapshot!("daily", after(&mut app, &[Key::Tab]));
}
