//! How a server's lobbies and leaderboards look.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

use super::augments::stage;
use super::player::{PLAIN, SMALL, dice, launch};
use crate::lab::leaderboard::{Career, Line, Rankings};
use crate::lab::progress::FirstAttempt;
use crate::rules::{Difficulty, GameMode, Rules};
use crate::table::{Clock, GameOptions};
use crate::terminal::picture;
use crate::ui::chat::ChatText;
use crate::ui::online::{LobbyTerms, LobbyView, OnlineStatus};
use crate::ui::settings::Settings;
use crate::ui::{App, HostInfo, Input, Key, ScreenToOpen};

const WIDEST: &str = "Wolfgang Amadeus";

fn lobby_of(names: &[&str]) -> LobbyView {
    let options = GameOptions::new(Difficulty::Normal, Clock::Seconds(120));
    let names = names.iter().map(|&name| name.to_owned().into()).collect();
    LobbyView {
        code: "BCDFG".into(),
        listed: true,
        terms: LobbyTerms { rules: Rules::shipped(), options },
        names,
        starts_in: None,
    }
}

fn title(online: OnlineStatus) -> App {
    let host = HostInfo { online: Some(online), ..HostInfo::default() };
    let mut app = App::new(Settings::default(), launch(PLAIN).display, SMALL, host);
    app.open(ScreenToOpen::Title);
    app
}

fn after(app: &mut App, keys: &[Key]) -> String {
    keys.iter().for_each(|&key| drop(app.update(Input::Key(key), None)));
    let mut frame = Buffer::default();
    app.draw(&mut frame, None);
    picture::text(&frame)
}

fn lobby(online: OnlineStatus) -> String {
    after(&mut title(online), &[Key::Down, Key::Down, Key::Enter])
}

#[test]
fn the_title_warns_a_guest() {
    insta::assert_snapshot!("title", after(&mut title(OnlineStatus::default()), &[]));
}

#[test]
fn the_open_lobbies_are_listed_with_their_terms() {
    let listed = vec![lobby_of(&["Ann"]), lobby_of(&[WIDEST, "Bo", "Cy"])];
    insta::assert_snapshot!("list", lobby(OnlineStatus { listed, ..OnlineStatus::default() }));
}

#[test]
fn a_lobby_shows_its_code_its_people_and_who_can_start() {
    let joined = Some((lobby_of(&[WIDEST, "Bo", "元素使い"]), 1));
    insta::assert_snapshot!("lobby", lobby(OnlineStatus { joined, ..OnlineStatus::default() }));
}

#[test]
fn the_leaderboards_mark_the_line_of_the_viewer() {
    fn line<T>(name: &str, figures: T) -> Line<T> {
        Line { is_viewer: name == "Ann", name: name.to_owned().into(), figures }
    }
    let career = |placement: u8| Career {
        games: 1,
        wins: (placement == 1).into(),
        places: placement.into(),
        ..Career::default()
    };
    let finished = |placement: u8| FirstAttempt::Finished { placement, rounds: 21, life: 37 };
    let rankings = Rankings {
        mode: GameMode::Classic,
        careers: vec![line("Ann", career(4)), line(WIDEST, career(1))],
        day: "2026-01-31".parse().unwrap(),
        daily: vec![line("Bo", FirstAttempt::Playing), line("Ann", finished(4)), line(WIDEST, finished(1))],
    };
    let mut app = title(OnlineStatus::default());
    app.open(ScreenToOpen::Leaderboard(vec![rankings.sorted()]));
    insta::assert_snapshot!("careers", after(&mut app, &[]));
    insta::assert_snapshot!("daily", after(&mut app, &[Key::Tab]));
}

#[test]
fn a_lobby_shows_its_mode_and_twist_in_the_list_and_inside() {
    let mut twisted = lobby_of(&[WIDEST, "Bo"]);
    twisted.terms.rules = stage::rules(Some("quarry"));
    let listed = vec![lobby_of(&["Ann"]), twisted.clone()];
    insta::assert_snapshot!("list_with_modes", lobby(OnlineStatus { listed, ..OnlineStatus::default() }));
    assert!(lobby(OnlineStatus { joined: Some((twisted, 1)), ..OnlineStatus::default() }).contains("Augments, Quarry"));
}

#[test]
fn chat_keeps_only_what_is_safe_and_fits() {
    let mut dice = dice(1);
    let letters: Vec<char> = "ab 字\t\n\x1b\x07\u{202e}\u{301}\u{200b}😀א[;".chars().collect();
    for _ in 0..500 {
        let text: String = (0..dice.below(400)).filter_map(|_| dice.pick(&letters)).collect();
        let clean = ChatText::clean(&text).to_string();
        assert!(
            clean.chars().all(|letter| "ab 字[;".contains(letter)) && clean.width() <= ChatText::COLUMNS,
            "{clean:?}"
        );
    }
    assert_eq!(ChatText::clean(" one\ntwo\x1b[2J ").to_string(), "one two[2J");
}
