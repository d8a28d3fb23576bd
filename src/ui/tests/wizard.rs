//! The upgrade wizard, from its first key to the saved game.

use super::player::{PLAIN, Player, me, position};
use crate::rules::{Avatar, Element, Role};
use crate::table::{PendingUpgrade, Table};

const EXACT: &str = "bench1 tank fire, bench2 healer fire, d2 archer fire";
const SURPLUS: &str = "bench1 tank fire, bench2 healer fire, bench3 archer fire, d2 archer fire";

fn pending_upgrade(table: &Table) -> Option<PendingUpgrade> {
    table.occupant(me()).person.as_ref().unwrap().pending_upgrade.clone()
}

#[test]
fn the_choice_of_what_to_consume_is_skipped_when_there_is_none() {
    let mut player = Player::with(EXACT);
    player.keys("gd2 u").shows("[1 Element] › 2 Review").keys("3").shows("[2 Review]").lacks("Warning");
    assert_eq!(player.keys("<Enter>").saved_avatars(), "d2 archer fire+wind");
}

#[test]
fn the_player_chooses_what_to_consume_when_there_is_a_surplus() {
    let mut player = Player::with(SURPLUS);
    player.keys("gd2 u 3").shows("[2 Consume]").shows("Fire 2/2");
    let spared = player.screen().lines().find(|line| line.contains("[ ]")).unwrap().to_owned();
    let spared = (1..=3).find(|number| spared.contains(&format!("{number} [ ]"))).unwrap();
    let other = spared % 3 + 1;
    player.keys(&format!("{other} <Enter>")).shows("Fire 1/2").shows("[2 Consume]");
    player.keys(&format!("{spared} <Enter>")).shows("[3 Review]").keys("<Enter>");
    let kept = SURPLUS.split(", ").nth(other - 1).unwrap();
    assert_eq!(player.saved_avatars(), format!("{kept}, d2 archer fire+wind"));
}

#[test]
fn an_unmet_requirement_blocks_and_is_named() {
    Player::with("bench1 tank wind, d2 archer wind").keys("gd2 u").shows("needs 1 Wind").lacks("Review");
    Player::with("d2 archer wind+fire+ice").keys("gd2 u").shows("star").lacks("Review");
}

#[test]
fn an_element_that_the_avatar_has_is_refused() {
    Player::with(EXACT).keys("gd2 u 1").shows("[1 Element]").shows("already");
}

#[test]
fn a_doubtful_choice_warns_and_is_allowed() {
    let mut player = Player::with("bench1 tank water, d2 archer water, d3 healer water");
    player.keys("gd2 u 1").shows("It uses up your healer on d3. Water drops from 2 to 1").keys("<Enter>");
    assert_eq!(player.saved_avatars(), "d2 archer water+fire");
}

#[test]
fn nothing_changes_until_the_review_is_confirmed() {
    let before = position(SURPLUS);
    let mut player = Player::at(&before, PLAIN);
    assert_eq!(player.keys("gd2 u 3 <Enter>").shows("[3 Review]").restart().game(), before.game());
    let mut player = Player::at(&before, PLAIN);
    assert_eq!(player.keys("gd2 u 3 <Enter> <Esc> <Esc> <Esc>").lacks("Review").restart(), before);
}

#[test]
fn the_history_keeps_the_avatar_as_it_was() {
    let mut player = Player::with(EXACT);
    let history = player.keys("gd2 u 3 <Enter>").saved_seat().upgrades;
    let entries: Vec<_> = history.iter().map(|entry| (entry.round, entry.before, entry.added)).collect();
    assert_eq!(entries, [(1, Avatar::new(Role::Archer, Element::Fire), Element::Wind)]);
    player.keys("m <Tab>").shows("Fire archer gained Wind");
}

#[test]
fn a_pending_upgrade_survives_a_restart_and_resumes_at_its_review() {
    let mut player = Player::with(EXACT);
    player.keys("gd2 u 3").restart();
    player.shows("An unfinished upgrade").keys("<Enter>").shows("[2 Review]").keys("<Enter>");
    assert_eq!(pending_upgrade(&player.restart()), None);
    assert_eq!(player.saved_avatars(), "d2 archer fire+wind");
}

#[test]
fn a_pending_upgrade_can_be_discarded() {
    let mut player = Player::with(EXACT);
    assert!(pending_upgrade(&player.keys("gd2 u 3").restart()).is_some());
    assert_eq!(player.keys("j <Enter>").restart(), position(EXACT));
}

#[test]
fn a_pending_upgrade_that_no_longer_holds_is_dropped_with_the_reason() {
    let mut player = Player::with(EXACT);
    player.keys("gd2 u 3").restart();
    player.keys("<Esc> g1 e").restart();
    player.shows("needs 1 Fire").lacks("Resume it");
    assert_eq!(pending_upgrade(&player.restart()), None);
}

#[test]
fn a_combination_that_an_element_would_form_is_explained_before_the_choice() {
    let mut player = Player::with("bench1 tank fire, bench2 tank fire, c4 tank fire, d2 archer fire+earth");
    player.keys("y").shows("Magma: An ability burns its target").shows("cards are in your shop already");
}
