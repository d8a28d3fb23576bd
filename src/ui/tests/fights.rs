//! Watching a fight: its keys, and when its result shows.

use super::player::{PLAIN, Player, me, position};
use crate::game::Phase;

const SQUAD: &str = "d4 tank earth, c4 tank ice";

/// The fight's own time in seconds, from the top bar.
fn stopwatch(player: &Player) -> f64 {
    player.screen().lines().next().unwrap().split_whitespace().rev().nth(2).unwrap().parse().unwrap()
}

#[test]
fn space_does_not_skip_a_fight_and_enter_does() {
    let mut player = Player::with(SQUAD);
    player.keys("<Space> <Space> <Space>").shows("Round 1").shows("Enter skips to the result");
    player.keys("<Enter>").shows("Round 2").shows("Left standing");
}

#[test]
fn life_changes_only_when_the_playback_ends() {
    let mut table = position("");
    while table.game()[me()].opponent.owner().is_none() {
        table.play_round(crate::combat::Fight::resolve);
    }
    let lives = |player: &Player| -> Vec<String> {
        let screen = player.screen();
        let list = player.find("PLAYERS");
        let rows = screen.lines().skip(usize::from(list.y) + 1).take(8);
        rows.map(|row| row.chars().skip(usize::from(list.x) + 2).collect()).collect()
    };
    let mut player = Player::at(&table, PLAIN);
    let before = lives(&player);
    player.keys("<Space>").shows("Enter skip");
    for _ in 0..1000 {
        if !player.screen().contains("Enter skip") {
            break;
        }
        assert_eq!(lives(&player), before);
        player.keys("<wait 100>");
    }
    assert_ne!(lives(&player), before);
    // An empty board loses under any rules.
    assert!(player.saved_seat().life < table.game()[me()].life);
}

#[test]
fn watching_skipping_and_stepping_all_give_the_same_result() {
    let skipped = Player::with(SQUAD).keys("<Space> <Enter>").restart();
    assert_eq!((skipped.game().round(), skipped.game().phase()), (2, Phase::Planning));
    for way in ["<wait 120000>", "+++ <wait 120000>", "... ,, p <wait 120000>", "<wait 900> d x e 1 <Enter>"] {
        assert_eq!(Player::with(SQUAD).keys("<Space>").keys(way).restart(), skipped, "{way}");
    }
}

#[test]
fn p_pauses_the_fight_and_plays_it_again() {
    let mut player = Player::with(SQUAD);
    let paused = player.keys("<Space> <wait 1000> p").shows("Paused").screen();
    assert_eq!(player.session.wake_in(), None);
    assert_eq!(player.keys("<wait 60000>").screen(), paused);
    let before = stopwatch(&player);
    assert!(stopwatch(player.keys("p <wait 500>")) > before);
}

#[test]
fn a_step_back_undoes_a_step_on() {
    let mut player = Player::with(SQUAD);
    let before = player.keys("<Space> ....").screen();
    assert_ne!(player.keys(".").screen(), before);
    assert_eq!(player.keys(",").screen(), before);
}

#[test]
fn the_speed_runs_from_a_quarter_to_eight_times_and_is_remembered() {
    let at = |keys: &str| stopwatch(Player::with(SQUAD).keys("<Space>").keys(keys));
    assert!(at("<wait 2000>") > 0.0);
    assert_eq!([at("+ <wait 1000>"), at("- <wait 4000>")], [at("<wait 2000>"); 2]);
    let mut player = Player::with(SQUAD);
    player.keys("<Space> -----").shows("x0.25").keys("+++++++++").shows("x8").restart();
    player.keys("<Space>").shows("x8");
}

#[test]
fn an_enemys_sheet_opens_during_a_fight_and_holds_the_playback() {
    let mut player = Player::with("d1 tank earth");
    let before = player.keys("<Space> kkk").screen();
    player.keys("i").shows("Now").lacks("Tank ★ on");
    assert_eq!(player.keys("<wait 60000> <Esc>").screen(), before);
}
