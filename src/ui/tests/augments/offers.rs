//! Choosing an augment.

use insta::assert_snapshot;

use super::stage::{boss_round, key, offered, player};
use crate::table::Clock;
use crate::ui::Mouse;
use crate::ui::tests::player::{PLAIN, Player, equip, me};
use crate::ui::theme::Theme;

const OFFER: &[&str] = &["vanguard", "purse", "beacon"];
const CARDS: &str = "Choose an augment";

/// With the cards open and ready.
fn choosing(offer: &[&str]) -> Player {
    let mut player = player(&offered(offer));
    player.keys("<wait 600>");
    player
}

#[test]
fn the_cards_say_what_each_would_do() {
    assert_snapshot!("cards", choosing(OFFER).screen());
    assert_snapshot!("cards_120x36", choosing(OFFER).keys("<size 120x36> l").screen());
    let mut in_ascii = Player::at(&offered(&["choir", "thrift", "fireworks"]), Theme { ascii: true, ..PLAIN });
    assert_snapshot!("cards_ascii", in_ascii.keys("h").screen());
}

#[test]
fn the_help_opens_at_its_page_on_augments() {
    choosing(OFFER).keys("?").shows("[Augments]");
}

#[test]
fn a_card_that_would_be_idle_says_what_the_squad_lacks() {
    choosing(&["unity"]).shows("It needs 1 main").shows("and you have").shows("│ 2. ");
}

#[test]
fn a_number_the_arrows_or_a_click_take_a_card() {
    assert_eq!(choosing(OFFER).keys("3").shows("You took Beacon.").saved_seat().augments, [key("beacon")]);
    assert_eq!(choosing(OFFER).keys("ll <Enter>").lacks(CARDS).saved_seat().gold, 35);
    assert_eq!(choosing(OFFER).point(Mouse::Press, "Tanks have").saved_seat().augments, [key("vanguard")]);
}

#[test]
fn keys_that_name_no_card_take_none_and_say_why() {
    let mut player = choosing(OFFER);
    player.keys("<Enter>").shows("Take a card with 1-3").keys("<Space>").shows("Take a card with 1-3");
    player.keys("4").shows("slots are 1 to 3");
    assert_eq!(player.saved_seat().augments, []);
}

#[test]
fn keys_typed_as_the_fight_ends_take_nothing_until_the_keyboard_is_quiet() {
    let mut player = player(&boss_round());
    player.keys("<Space> <Enter>").shows(CARDS).shows("Won vs The Ogre in round 3");
    for keys in ["<Enter>", "1", "<Space>", "2", "l <Enter>", "d", "<click 10,10>", "1"] {
        player.keys("<wait 599>").keys(keys).shows(CARDS).shows("1 left");
    }
    player.shows("it took none").keys("<wait 600> 1").shows("You took").shows("R reviews it");
}

#[test]
fn a_redraw_brings_three_other_cards_once() {
    let mut player = choosing(OFFER);
    player.keys("l d").shows("Choir").shows("Thrift").shows("Fireworks").lacks("Purse").lacks("takes it");
    player.keys("d").shows("You have used your redraw.").shows("Choir");
}

#[test]
fn the_cards_can_be_put_aside_and_show_the_board_as_it_is_when_they_come_back() {
    let mut player = choosing(OFFER);
    player.keys("<Esc>").lacks(CARDS).shows("An augment is waiting: C").shows("C choose one!");
    player.keys("gd4 e c").shows(CARDS).shows("It does nothing for");
    player.keys("s").shows("One is waiting").keys("s").shows(CARDS);
    player.keys("2 c").shows("No augment is on offer.");
}

#[test]
fn a_solo_clock_stops_under_the_cards_and_a_save_reopens_them() {
    let mut table = offered(OFFER);
    table.set_clock(Clock::Seconds(30));
    let mut player = player(&table);
    let before = player.keys("<wait 60000>").shows("0:30").screen();
    player.keys("<Esc>").restart();
    assert_eq!(player.screen(), before);
}

#[test]
fn whoever_fights_first_gets_the_augment_that_was_announced_and_is_told_twice() {
    let mut player = choosing(&["choir", "vanguard"]);
    player.keys("<Esc>").shows("Fight first, and you get Vanguard.");
    player.keys("<Space>").shows("so you got Vanguard.").keys("<Enter>").shows("Round 2").shows("so you got Vanguard.");
    player.keys("<Space> <Enter>").lacks("so you got");
}

#[test]
fn odds_that_no_card_can_move_are_left_out() {
    let mut table = offered(OFFER);
    equip(&mut table, me(), "c2 healer fire");
    player(&table).shows("Acts for").lacks("Win chance").lacks("If arranged").shows("No card changes the result");
}
