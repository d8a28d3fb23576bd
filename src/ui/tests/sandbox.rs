//! The sandbox: building a fight by keys, and what follows from it.

use insta::assert_snapshot;

use super::debugger::{LOST, copied, debugging, looking_at};
use super::player::Player;
use super::what_if::ambush;
use crate::combat::{Group, Setup};
use crate::lab::coach::Matchup;
use crate::rules::{GameMode, Rules};
use crate::session::Output;
use crate::ui::{Input, ScreenToOpen};

fn empty() -> Player {
    looking_at(ScreenToOpen::Sandbox(Matchup::empty(&Rules::shipped())))
}

fn setup(code: &str) -> Setup {
    code.parse().unwrap()
}

fn paste<'a>(player: &'a mut Player, text: &str) -> &'a mut Player {
    player.session.handle(Input::Paste(text.into()));
    player.keys("")
}

#[test]
fn units_are_placed_changed_moved_and_removed_on_both_sides() {
    let mut player = empty();
    assert_snapshot!("empty", player.keys("<size 80x23>").screen());
    player.keys("1 2 3 1 gb2 <Enter> r gd5 6 rr ge6 5");
    assert_eq!(copied(&mut player), setup("a: d4 tank water+wind, b2 archer water+wind; b: d5 wolf, e6 tank earth"));
    player.keys("w gb2 <Enter> gd4 <Enter> gd5 e d");
    assert_eq!(
        copied(&mut player),
        setup("seed: 1; a: b2 tank water+wind, d4 archer water+wind, e6 tank earth; b: nobody")
    );
    player.keys("zz gd1 c");
    assert_eq!(copied(&mut player), setup("a: nobody; b: d5 wolf"));
}

#[test]
fn a_refused_change_says_why() {
    let cases = [
        ("e", "Nobody stands on d4"),
        ("1 1", "needs one element"),
        ("1234", "3 elements already"),
        ("z", "nothing to undo"),
        ("1 <Space>", "on each half first"),
        ("s", "on each half first"),
        ("g3", "a1 to g8"),
        ("i", "onto a unit"),
    ];
    for (keys, reason) in cases {
        empty().keys(keys).shows(reason);
    }
}

#[test]
fn traits_maps_and_odds_follow_the_board() {
    let mut player = empty();
    player.keys("<size 80x23> 1").lacks("Win ").keys("gd5 1 2 3").shows("Win 0%");
    player.keys("23 gc4 1 gb3 1 r").shows("Win 100%").shows("Fi 3");
    assert_snapshot!("threat", player.keys("vv").shows("Threat to b3").screen());
}

#[test]
fn augments_and_a_twist_are_chosen_from_lists() {
    let mut player = empty();
    player.keys("<size 80x23> 1 gd5 2 a <Enter> l <Enter> <Enter>");
    assert_snapshot!("augments", player.screen());
    let chosen = copied(player.keys("<Tab> j <Enter> <Tab> <Enter> <Esc>").shows("AUGMENTS"));
    assert_eq!((chosen.mode, chosen.twist.is_some()), (GameMode::Augments, true));
    assert_eq!([Group::A, Group::B].map(|group| chosen.augments[group].len()), [1, 1]);
    player.keys("a").keys(&"l <Enter>".repeat(12)).shows("at most");
}

#[test]
fn no_twist_leaves_a_unit_on_a_rock() {
    let rules = GameMode::Augments.rules();
    let (rocky, twist) = rules.twists.list.iter().find(|(_, twist)| !twist.rocks.is_empty()).unwrap();
    let rock = rules.under(Some(*rocky)).rocks().iter().next().unwrap();
    let mut player = empty();
    player.keys(&format!("g{rock} 1 a <S-Tab>")).point(crate::ui::Mouse::Press, &twist.name).keys("<Esc>");
    let moved = copied(&mut player);
    assert_eq!((moved.twist, moved.units[0].hex.distance(rock)), (Some(*rocky), 1));
    player.keys("1").shows("on a rock");
}

#[test]
fn a_code_is_pasted_or_typed_and_a_wrong_one_loses_nothing() {
    let mut player = empty();
    assert_eq!(copied(paste(&mut player, LOST).shows("is loaded")), setup(LOST));
    paste(&mut player, "a: d4 tank fire; b: d5 wulf").shows("wolf").shows("d5 wulf_");
    player.keys("<Backspace> <Backspace> <Backspace> olf <Enter>");
    assert_eq!(copied(&mut player), setup("a: d4 tank fire; b: d5 wolf"));
    player.keys("p q <Enter>").shows("needs a label").keys("<Esc> z");
    assert_eq!(copied(&mut player), setup(LOST));
}

#[test]
fn a_copied_code_keeps_the_players_side() {
    let mut player = empty();
    paste(&mut player, "a: a1 wolf; b: d5 tank fire # you are group b").shows("Win 100%").keys("y");
    assert!(matches!(&player.session.take_outputs()[..], [Output::Copy(code)] if code.ends_with("group b")));
    player.keys("<Esc> ga1 3");
    assert_eq!(copied(&mut player), setup("a: a1 wolf; b: d5 tank fire, g8 tank wind"));
}

#[test]
fn the_search_makes_its_move_and_the_fight_can_be_watched() {
    let mut player = looking_at(ambush());
    player.keys("n").shows("Sandbox").shows("Win 0%").keys("s").shows("The best single move is d2").shows("Win 100%");
    player.keys("<Space> <wait 60000>").shows("1 v 0").keys("<Esc> z").shows("Win 0%");
}

#[test]
fn it_opens_from_any_fight_and_the_title_brings_it_back() {
    assert_eq!(copied(debugging(LOST).keys("n").shows("Sandbox")), setup(LOST));
    let mut player = Player::with("d4 tank fire");
    let changed = copied(player.keys("<Space> n").shows("Sandbox").keys("2"));
    player.keys("<Esc> <Enter> p kk <Enter> kkk <Enter> j <Enter>").shows("Sandbox");
    assert_eq!(copied(&mut player), changed);
}
