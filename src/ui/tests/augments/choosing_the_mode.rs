//! The mode and the twist, from the title screen to the next game.

use std::sync::Arc;

use insta::assert_snapshot;

use super::stage::{self, new_game, player};
use crate::rules::{GameMode, Rules, Slug};
use crate::session::seeds::{daily_seed, today};
use crate::store::folder::Folder;
use crate::ui::Mouse;
use crate::ui::tests::player::{Player, SEED, me};

/// On the title screen's New game, with a Classic game that it would replace.
fn at_title() -> Player {
    let mut player = Player::with("");
    player.keys("p kk <Enter> j").shows("» New game");
    player
}

const REPLACE: &str = "<Enter> j <Enter>";

fn saved_rules(player: &mut Player) -> (GameMode, Option<Slug>) {
    let table = player.restart();
    (table.game().rules().mode, table.game().rules().twist_key())
}

fn twist_of_seed(seed: u64) -> Option<Slug> {
    GameMode::Augments.rules().for_game(seed).twist_key()
}

#[test]
fn the_title_offers_both_modes_and_remembers_the_choice() {
    let mut player = at_title();
    player.shows("‹ Classic ›  Augments").lacks("Twist");
    assert_snapshot!("title", player.keys("l j").screen());
    player.keys("k").keys(REPLACE).shows("This game's twist");
    assert_eq!(saved_rules(&mut player), (GameMode::Augments, twist_of_seed(SEED)));
    assert_eq!(Folder::at(player.home().into()).load_settings().unwrap().mode, GameMode::Augments);
}

#[test]
fn a_click_chooses_a_mode_and_starts_nothing() {
    at_title()
        .point(Mouse::Press, "Augments")
        .shows("‹ Augments ›")
        .point(Mouse::Press, "Classic")
        .shows("‹ Classic ›");
}

#[test]
fn the_twist_can_be_none_or_any_of_the_list() {
    let mut player = at_title();
    player.keys("l j l").shows("‹ no twist ›").keys("k").keys(REPLACE).lacks("This game's twist");
    assert_eq!(saved_rules(&mut player), (GameMode::Augments, None));

    let rules = GameMode::Augments.rules();
    let (&last, twist) = rules.twists.list.last().unwrap();
    let mut player = at_title();
    player.keys("l j h").shows(&twist.name).keys("k").keys(REPLACE);
    assert_eq!(saved_rules(&mut player), (GameMode::Augments, Some(last)));
}

#[test]
fn the_daily_game_has_the_chosen_mode_and_the_days_twist() {
    let mut player = at_title();
    player.keys("l j h j").keys(REPLACE);
    let seed = player.table().game().seed();
    assert_eq!(seed, daily_seed(today()));
    assert_eq!(saved_rules(&mut player), (GameMode::Augments, GameMode::Augments.rules().for_game(seed).twist_key()));
}

#[test]
fn the_twist_is_announced_before_round_1_only() {
    let mut player = player(&new_game(stage::rules(Some("quarry"))));
    assert_snapshot!("twist", player.screen());
    player.keys("<Enter> 1 1").shows("Bought").restart();
    player.lacks("This game's twist");
}

#[test]
fn a_new_game_after_a_resumed_one_keeps_its_mode_and_its_choice_of_twist() {
    let shipped = GameMode::Augments.rules();
    let is_unpicked = |key: &Slug| ![twist_of_seed(SEED), twist_of_seed(SEED + 1)].contains(&Some(*key));
    let fixed = shipped.twists.list.keys().copied().find(is_unpicked);
    let next_twist = |rules: &Arc<Rules>| {
        let mut table = new_game(Arc::clone(rules));
        table.game_mut().edit(me(), |seat, _| seat.life = 1);
        let mut player = player(&table);
        // The session's first new game has the same seed, and its second the next.
        player.keys("<Esc> <Space> <Enter>").shows("You placed 8th").shows("Augments, ").keys("n");
        player.keys("<Esc> p kk <Enter> j").keys(REPLACE);
        saved_rules(&mut player)
    };
    assert_eq!(next_twist(&shipped), (GameMode::Augments, twist_of_seed(SEED + 1)));
    assert_eq!(next_twist(shipped.with_twist(fixed)), (GameMode::Augments, fixed));
    assert_eq!(next_twist(shipped.with_twist(None)), (GameMode::Augments, None));
}
