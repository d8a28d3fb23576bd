//! Rare cards, attuning, and prices that augments change.

use insta::assert_snapshot;
use serde_json::json;

use super::stage::{holding, player};
use crate::table::Table;
use crate::ui::Mouse;
use crate::ui::tests::player::{Player, equip, me};

fn with_rare_card() -> Table {
    let card =
        json!({ "role": "tank", "element": "fire", "rare": { "elements": ["fire", "wind", "earth"], "price": 9 } });
    let mut table = holding(&[]);
    table.game_mut().edit(me(), |seat, _| seat.shop[4] = serde_json::from_value(card).unwrap());
    table
}

#[test]
fn a_rare_card_shows_its_stars_its_elements_and_what_it_unlocks() {
    let mut player = player(&with_rare_card());
    player.shows("█★★★ Fi Wi Ea").shows("unlocks Wi Ea");
    player.keys("<size 160x48>").shows("★ Hero ★").shows("★★★ Fire + Wind + Earth").shows("unlocks Wind Earth");
    player.point(Mouse::Hover, "★ Hero ★").shows("Hero Tank ★★★");
    player.keys("5").shows("Bought: Tank ★★★ of Fire + Wind + Earth.");
}

#[test]
fn a_rare_card_has_a_sheet_before_it_is_bought() {
    let mut player = player(&with_rare_card());
    player.keys("ga1 i").shows("Hero: Tank ★★★").shows("Fire + Wind + Earth");
    player.keys("<Esc> gd4 i").shows("Sells for").keys("<Tab>").shows("Hero: Tank ★★★");
}

#[test]
fn a_sheet_tells_of_no_star_that_an_augment_forbids() {
    let sheet = |augments: &[&str]| player(&holding(augments)).keys("gd4 i").screen();
    assert!(sheet(&[]).contains("Next star "));
    assert!(!sheet(&["crown"]).contains("Next star "));
}

#[test]
fn xp_is_not_sold_to_a_squad_that_an_augment_has_made_as_large_as_can_be() {
    let at_level = |level: usize| {
        let mut table = holding(&["thrift"]);
        table.game_mut().edit(me(), |seat, _| seat.level = level);
        player(&table)
    };
    at_level(8).keys("x").shows("XP would add nothing").shows("Gold 20");
    at_level(7).keys("x").shows("Gold 16");
}

#[test]
fn an_upgrades_review_counts_what_augments_add_to_life() {
    let lives = |augments: &[&str]| -> Vec<i32> {
        let mut table = holding(augments);
        equip(&mut table, me(), "d4 tank fire, bench1 tank fire, bench2 tank fire");
        let screen = player(&table).keys("gd4 u <Enter>").shows("Before").screen();
        let (_, numbers) = screen.split_once("│ Life     ").unwrap();
        numbers.split_whitespace().take(2).map(|number| number.parse().unwrap()).collect()
    };
    let plain = lives(&[]);
    let raised = lives(&["vanguard"]);
    assert!(plain.iter().zip(&raised).all(|(plain, raised)| (plain * 140 / 100 - raised).abs() <= 1), "{raised:?}");
}

#[test]
fn attuning_shows_its_price_and_effect_and_changes_the_main_element() {
    let mut player = player(&holding(&[]));
    player
        .keys("gd4 w <Esc>")
        .shows("N attunes the benched ■Fi★2 to another of its elements, for 4 gold.")
        .keys("<Enter> gd4 <Enter>");
    assert_snapshot!("attune", player.keys("n").screen());
    player.keys("<Enter>").shows("Attuned d4 to Ice, for 4 gold.").keys("n").shows("cannot attune again");
    assert!(player.saved_avatars().contains("d4 tank ice+fire"));
}

#[test]
fn attuning_names_the_augment_that_it_would_stop_or_start() {
    let attuning = |squad: &str| {
        let mut table = holding(&["unity"]);
        equip(&mut table, me(), squad);
        player(&table).keys("gd4 n").screen()
    };
    assert!(attuning("d4 tank fire+ice, c2 archer fire").contains(" Unity would stop acting."));
    assert!(attuning("d4 tank fire+ice, c2 archer ice").contains(" Unity would start to act."));
    assert!(!attuning("d4 tank fire+ice, c2 archer wind").contains(" would "));
}

#[test]
fn attuning_gives_the_odds_of_all_together_only_if_several_could() {
    let attuning = |squad: &str| {
        let mut table = holding(&[]);
        equip(&mut table, me(), squad);
        player(&table).keys("gd4 n").screen()
    };
    assert!(attuning("d4 tank fire+ice, c2 archer wind+ice").contains("If all 2 that can were attuned to Ice, you"));
    assert!(!attuning("d4 tank fire+ice, c2 archer ice+wind").contains("Together"));
}

#[test]
fn attuning_says_why_it_is_refused() {
    let mut table = holding(&[]);
    table.game_mut().edit(me(), |seat, _| seat.gold = 3);
    let mut player = player(&table);
    player.keys("ga1 n").shows("no avatar on a1").keys("gc2 n").shows("two or three stars");
    player.keys("gd4 n 1").shows("That costs 4 gold and you have 3.").keys("<Esc>").lacks("Attune the");
    Player::with("d4 tank fire+ice").keys("gd4 n").shows("This game has no attuning.");
}

#[test]
fn prices_and_limits_are_the_seats_own() {
    let mut table = holding(&["thrift"]);
    equip(&mut table, me(), "d4 tank fire+ice, c2 archer fire");
    table.game_mut().edit(me(), |seat, _| seat.free_rerolls = 1);
    let rules = table.game().rules().clone();
    let mut player = player(&table);
    player.shows("Reroll free").shows("Squad 2/4").shows("2 empty places");
    player.keys("gc2").shows(&format!("To upgrade: {} Fi", rules.upgrades.copies[0] - 1));
    player.keys("gd4 u").shows("no upgrade of a 2-star avatar");
    let prices = format!("element card {}, a reroll {}.", rules.shop.element_price - 1, rules.shop.reroll_price);
    player.keys("t 5").shows(&prices).shows("[0%]").shows("allow no upgrade to a third");
    player.keys("<Esc> d").shows(&format!("Reroll {}g", rules.shop.reroll_price));
}
