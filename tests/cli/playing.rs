//! Whole games and resumed ones, in a pseudo-terminal.

use crate::support::pty::Terminal;
use crate::support::{Home, assert_contains};

const OPENING: &str = "11w22w35wd";
const ROUND: &str = " \r";

/// The save after these sittings, each of which ends with Q. The last also freezes and thaws the shop, which waits for
/// the bots, so that the save does not depend on whether they had finished planning.
fn save_after(sittings: &[&str]) -> serde_json::Value {
    let home = Home::new();
    for (index, keys) in sittings.iter().enumerate() {
        let mut terminal = if index == 0 { Terminal::new_game(&home) } else { Terminal::resume(&home) };
        let ending = if index + 1 == sittings.len() { "ff" } else { "" };
        terminal.quit_after(&format!("{keys}{ending}"));
    }
    let mut save = home.json("save.json");
    assert!(!save["id"].take().is_null(), "each game has a random id, which is not compared");
    save
}

#[test]
fn a_whole_game_is_played_from_the_title_to_a_placement_and_recorded() {
    let home = Home::new();
    home.write("settings.json", r#"{"clock": "off"}"#);
    let mut terminal = Terminal::open(&home, &[]);
    terminal.wait_for("New game").send("\r").wait_for("Round 1 ").send(OPENING).wait_for("Squad 3/");
    let is_over = |terminal: &Terminal| terminal.text().contains("STANDINGS");
    for round in 2..200 {
        let names = [format!("Round {round} "), format!("R{round} ")];
        terminal.send("xa").send(ROUND).wait_until("the next round", |terminal| {
            is_over(terminal) || names.iter().any(|name| terminal.text().starts_with(name))
        });
        if is_over(&terminal) {
            break;
        }
    }
    let end = terminal.wait_for("N new game").text();
    assert!(end.contains("You placed") || end.contains("VICTORY"), "{end}");
    terminal.quit_after("");
    assert!(!home.path("save.json").exists());
    assert_eq!(std::fs::read_dir(home.path("replays")).unwrap().count(), 1);
}

#[test]
fn the_title_offers_the_game_that_was_quit_and_it_looks_the_same() {
    let home = Home::new();
    let mut first = Terminal::new_game(&home);
    // The unbound key's message is the last thing drawn, and shows that every key has been dealt with.
    let settled = |terminal: &mut Terminal| terminal.send("g1~").wait_for("~ does nothing").text();
    let before = settled(first.send(OPENING).send("f"));
    first.quit_after("");
    let mut second = Terminal::open(&home, &[]);
    assert_eq!(settled(second.wait_for("» Continue").send("\r")), before);
}

#[test]
fn a_resumed_game_goes_on_exactly_as_an_unbroken_one_dice_included() {
    let later = format!("dd{ROUND}{ROUND}dx{ROUND}d");
    let unbroken = save_after(&[&format!("{OPENING}{ROUND}{later}")]);
    assert_eq!(unbroken["game"]["round"], 5);
    assert!(save_after(&[OPENING, ROUND, &later]) == unbroken);
}

#[test]
fn quitting_during_a_fight_neither_repeats_nor_avoids_its_result() {
    let into_the_fight = format!("{OPENING}{ROUND}{ROUND} ");
    assert_eq!(save_after(&[&into_the_fight])["game"]["phase"], "combat");
    let watched = save_after(&[&format!("{into_the_fight}\r")]);
    assert_eq!(watched["game"]["round"], 4);
    assert!(save_after(&[&into_the_fight, ""]) == watched);
    assert!(save_after(&[&into_the_fight, "", ""]) == watched);
}

#[test]
fn the_clock_and_the_fight_run_without_a_key() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["play", "--clock", "1"]);
    terminal.wait_until("a later round", |terminal| {
        terminal.text().strip_prefix("Round ").is_some_and(|rest| rest.starts_with(['2', '3', '4', '5']))
    });
    terminal.quit_after("");
    assert!(home.json("save.json")["game"]["round"].as_u64() >= Some(2));
}

#[test]
fn continue_without_a_save_says_how_to_start() {
    let home = Home::new();
    let mut terminal = Terminal::open(&home, &["play", "--continue"]);
    assert_eq!(terminal.exit().exit_code(), 1);
    assert_contains(&terminal.text(), "no saved game");
    assert!(terminal.is_restored());
}

#[test]
fn play_asks_before_it_replaces_the_saved_game() {
    let home = Home::new();
    Terminal::new_game(&home).quit_after(OPENING);
    let saved = home.read("save.json");
    Terminal::open(&home, &["play", "--seed", "8"]).wait_for("would be lost").quit_after("\r");
    assert!(home.read("save.json") == saved);
}
