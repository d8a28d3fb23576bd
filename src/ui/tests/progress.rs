//! Ranked tables, ratings, the daily game and challenges, from the screen.

use insta::assert_snapshot;

use super::player::{PLAIN, Player, SMALL, launch, me};
use crate::combat::Fight;
use crate::game::SeatId;
use crate::lab::progress::tests::{daily, ranked};
use crate::lab::ranks::Ranks;
use crate::rules::{Difficulty, GameMode};
use crate::session::seeds::today;
use crate::session::{Output, Session, Start};
use crate::store::folder::Folder;
use crate::store::progress::OWN_PROFILE;
use crate::table::{Clock, GameOptions, Name, Person, Table};
use crate::ui::Input;

const TO_TITLE: &str = "p kk <Enter>";

fn at_title() -> Player {
    let mut player = Player::with("");
    player.session = Session::new(launch(PLAIN), SMALL);
    player.session.start(Start::Title).unwrap();
    player.keys("<size 80x23>");
    player
}

fn lose(player: &mut Player) -> &mut Player {
    for _ in 0..30 {
        if player.screen().contains("Choose an augment") {
            player.keys("<wait 1000> 1");
        }
        player.keys("<wait 600> <Enter> <Space> <Enter>");
    }
    player.shows("STANDINGS")
}

fn shared_text(player: &mut Player) -> String {
    let outputs = player.keys("y <Esc>").session.take_outputs();
    let [Output::Copy(text)] = &outputs[..] else { panic!("{outputs:?}") };
    text.clone()
}

#[test]
fn a_closed_table_says_how_to_open_it_and_an_open_one_seats_its_bots() {
    let mut player = Player::with("");
    Folder::at(player.home().into()).progress_file().add(OWN_PROFILE, &ranked(1, 2, 1)).unwrap();
    player.restart();
    player.keys(TO_TITLE).shows("table 3, rating").keys("kkkkk <Enter> j <Enter>").shows("Table 4 is not open");
    let table = player.keys("k <Enter> j <Enter>").restart();
    let mut bots: Vec<Difficulty> =
        SeatId::all().filter(|&seat| seat != me()).map(|seat| table.difficulty_of(seat)).collect();
    bots.sort();
    assert_eq!((table.options().rank, bots), (Some(3), Ranks::shipped().table(GameMode::Classic, 3).unwrap().bots()));
}

#[test]
fn a_win_at_a_table_opens_the_next_and_shows_on_every_page_of_the_history() {
    let options = GameOptions { rank: Some(1), ..GameOptions::new(Difficulty::Easy, Clock::Off) };
    let rules = crate::rules::Rules::shipped().with_edit(|set| set.game.starting_life = 1);
    let mut table = Table::new(rules.into(), 7, options, vec![(Name::default(), Person::new(None))]);
    table.let_bots_plan();
    super::player::equip(
        &mut table,
        me(),
        "d4 tank earth+ice+fire, d2 archer fire+ice+earth, e2 archer fire+earth+ice, e4 tank ice+earth+fire, c4 tank ice+fire+earth, c2 archer fire+ice+earth",
    );
    table.play_round(Fight::resolve);
    let mut player = Player::at(&table, PLAIN);
    assert_snapshot!("table_opens", lose(player.keys("<size 80x23>")).shows("Table 2 is open").screen());
    assert_eq!(player.keys("n").restart().options().rank, Some(2));
    let history = Folder::at(player.home().into()).history().unwrap();
    player.session.show(crate::ui::ScreenToOpen::History(history));
    assert_snapshot!("rating", player.keys("<size 80x23> <Tab>").screen());
    assert_snapshot!("won_with", player.keys("<Tab>").shows("★ Fi Ea Ic").screen());
}

#[test]
fn a_game_that_is_replaced_or_resigned_counts_as_the_place_then_held() {
    let mut player = at_title();
    player.keys("<Enter>").keys(TO_TITLE).keys("j <Enter>").lacks("would count").keys("j <Enter> <Space> <Enter>");
    player.keys(TO_TITLE).shows("rating ~900").keys("j <Enter>").shows("count as 8th place");
    player.keys("j <Enter>").keys(TO_TITLE).lacks("rating ~900");
    let mut player = at_title();
    player.keys("<Enter> <Space> <Enter> p kkkk <Enter>").shows("in 8th place").keys("j <Enter>");
    player.shows("New game").lacks("Continue").lacks("rating ~900");
}

#[test]
fn the_title_shows_todays_result_and_the_streak_and_a_second_attempt_is_marked_and_unrated() {
    let mut player = Player::with("");
    for achievement in daily(1, today().previous().unwrap(), 1) {
        Folder::at(player.home().into()).progress_file().add(OWN_PROFILE, &achievement).unwrap();
    }
    player.restart();
    player.keys(TO_TITLE).shows("not played yet, streak 1").keys("jj <Enter> j <Enter>");
    lose(&mut player).shows("Rating ").keys("<Esc>").shows("8th today, streak 2");
    lose(player.keys("j").shows("attempt 2").keys("<Enter>")).lacks("Rating ").shows("not your first attempt");
    assert!(
        shared_text(&mut player).starts_with(&format!("Elements: Daily {}, attempt 2, normal bots\n8th of 8", today()))
    );
}

#[test]
fn a_challenge_is_the_same_game_with_the_senders_life_beside_the_players() {
    let mut sender = at_title();
    let text = shared_text(lose(sender.keys("l jjjjjj <Enter> <Enter> <Enter>")));
    let mut friend = at_title();
    friend.session.handle(Input::Paste(text.replace("\n0", "\nX")));
    friend.keys("<Enter>").shows("mistyped").keys("<Esc>");
    friend.session.handle(Input::Paste("0123-4567".into()));
    assert_snapshot!("mistyped_challenge", friend.keys("<Enter>").screen());
    friend.keys("<Esc>");
    friend.session.handle(Input::Paste(text));
    let full_life = sender.table().game().rules().game.starting_life;
    friend.keys("<Enter> <Enter>").shows(&format!("Sender{full_life:>4}")).keys("<Space> <Enter>");
    let life = friend.table().game()[me()].life;
    assert!(life < full_life);
    friend.shows(&format!("Sender{life:>4}"));
    lose(&mut friend).shows("So did you").lacks("Rating ");
    assert_eq!(friend.table().rounds(), sender.table().rounds());
}
