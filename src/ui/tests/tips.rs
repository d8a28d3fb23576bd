//! The beginner's tips, and the clock under them.

use super::player::{PLAIN, Player, position};
use crate::table::Clock;

fn beginner() -> Player {
    let mut table = position("");
    table.set_clock(Clock::Seconds(30));
    Player::at(&table, PLAIN)
}

#[test]
fn the_clock_waits_under_the_first_tip() {
    let mut player = beginner();
    assert_eq!(player.session.wake_in(), None);
    player.keys("<wait 90000>").shows("TIP").shows("Clock waits");
    player.keys("11").shows("0:30").keys("<wait 1000>").shows("0:29");
}

#[test]
fn without_tips_the_clock_runs_from_the_start() {
    beginner().keys("p kkkkk <Enter> p").lacks("TIP").keys("<wait 1000>").shows("0:29");
}

#[test]
fn tips_come_back_in_each_game_until_the_player_has_upgraded() {
    const NEW_GAME: &str = "p kk <Enter> j <Enter> j <Enter>";
    const SQUAD: &str = "bench1 tank fire, bench2 tank fire, d4 tank fire";
    let four_rounds = "<Space> <Enter>".repeat(4);
    Player::with(SQUAD).keys(&four_rounds).lacks("TIP").keys(NEW_GAME).shows("TIP");
    let mut learner = Player::with(SQUAD);
    learner.keys("y5").shows("TIP").keys(&four_rounds).restart();
    learner.keys(NEW_GAME).shows("Round 1").lacks("TIP");
}

#[test]
fn no_tip_is_cut_off_on_the_smallest_screen() {
    let mut player = Player::with("");
    let steps = [
        ("<size 80x23>", "1-5."),
        ("14", "arranges all."),
        ("w", "bonus."),
        ("24 w 34 w", "fights."),
        ("44 54", "Y."),
        ("y1 <Space> <Enter> <Space> <Enter> 14 w", "avatar."),
    ];
    for (keys, ending) in steps {
        let screen = player.keys(keys).screen();
        assert!(screen.lines().take(17).any(|line| line.ends_with(ending)), "no {ending:?} in\n{screen}");
    }
}

#[test]
fn a_player_who_has_a_trait_is_not_told_how_to_get_one() {
    Player::with("c4 tank fire").shows("bonus.");
    Player::with("c4 tank fire, d2 archer fire").shows("Buy 1 more.").lacks("bonus.");
}
