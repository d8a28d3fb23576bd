//! The planning clock of a solo game.

use super::player::{PLAIN, Player, position};
use crate::table::Clock;

fn timed() -> Player {
    let mut table = position("bench1 tank fire, bench2 tank fire, bench3 tank fire");
    table.set_clock(Clock::Seconds(30));
    Player::at(&table, PLAIN)
}

#[test]
fn the_fight_starts_when_the_clock_runs_out() {
    timed().shows("0:30").keys("<wait 29999>").shows("0:01").keys("<wait 1>").shows("Enter skip");
}

#[test]
fn the_clock_stops_under_every_dialog() {
    for key in ["1", "u", "i", "t", "m", "p", "?"] {
        let mut player = timed();
        assert_eq!(player.keys("<wait 10000>").keys(key).session.wake_in(), None, "{key}");
        player.keys("<wait 60000> <Esc>").shows("0:20").keys("<wait 1000>").shows("0:19");
    }
}

#[test]
fn the_clock_and_the_keys_stop_while_the_terminal_is_too_small() {
    let mut player = timed();
    let before = player.screen();
    for size in ["79x24", "80x22"] {
        player.keys(&format!("<size {size}> d <Space> <wait 60000>")).shows("needs 80x23").shows(size);
        assert_eq!(player.keys("<size 80x24>").screen(), before);
    }
}

#[test]
fn the_time_left_survives_a_restart() {
    let mut player = timed();
    player.keys("<wait 12000>").restart();
    player.shows("0:18");
}

#[test]
fn with_the_clock_off_nothing_wakes_and_nothing_changes() {
    let mut player = Player::with("d4 tank fire");
    let before = player.screen();
    assert_eq!(player.session.wake_in(), None);
    assert_eq!(player.keys("<wait 3600000>").screen(), before);
}

#[test]
fn an_avatar_in_hand_goes_back_when_the_clock_runs_out() {
    let mut player = timed();
    player.keys("<Enter> ga1").shows("put back").keys("<wait 30000> <Enter>").shows("Round 2").lacks("put back");
    assert!(!player.saved_avatars().contains("a1 "));
}

#[test]
fn a_spectated_round_takes_three_seconds() {
    let mut player = Player::with("");
    player.keys(&"<Space><Enter>".repeat(40)).shows("You placed").keys("s").shows("Spectating");
    let round = |player: &Player| player.screen().split_whitespace().nth(1).unwrap().parse::<u32>().unwrap();
    let first = round(&player);
    assert_eq!(round(player.keys("<wait 2999>")), first);
    assert_eq!(round(player.keys("<wait 1>")), first + 1);
}
