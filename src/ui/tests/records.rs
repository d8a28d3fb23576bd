//! Finished games: their fights as codes, the replay browser and the history.

use std::sync::Arc;

use insta::assert_snapshot;

use super::debugger::{copied, looking_at};
use super::player::{me, new_table};
use crate::combat::{Fight, Setup};
use crate::game::{Phase, SeatId};
use crate::lab::history::{Entry, History};
use crate::table::{Replay, Table};
use crate::ui::ScreenToOpen;

/// A game that the player's stand-in plays.
pub fn unattended() -> Table {
    let mut table = new_table("You");
    table.update_person(me(), |person| person.present = false);
    table
}

pub fn replay_of(mut table: Table) -> Replay {
    table.play_out();
    table.replay(me())
}

#[test]
fn the_code_of_every_fight_in_a_game_reproduces_it_event_for_event() {
    let mut table = unattended();
    while table.game().phase() != Phase::Over {
        table.play_round(Fight::resolve);
        let rules = table.game().rules();
        assert!(!table.game().fights().is_empty());
        for fight in table.game().fights() {
            let (_, events) = Fight::record(rules, &fight.setup);
            for code in [fight.setup.to_string(), format!("{:#}", fight.setup)] {
                let again = Fight::record(rules, &code.parse::<Setup>().unwrap());
                assert!(again.0 == fight.outcome && again.1 == events, "{code}");
            }
        }
    }
}

#[test]
fn the_browser_opens_the_fight_of_any_round_and_player() {
    let replay = replay_of(unattended());
    let mut player = looking_at(ScreenToOpen::Replay(Box::new(replay.clone())));
    assert_snapshot!("browser", player.keys("jjjj").screen());
    let mut seats: Vec<_> = SeatId::all().collect();
    seats.sort_by_key(|&seat| (replay.players[seat].placement + 8 - replay.players[me()].placement) % 8);
    for seat in seats {
        player.keys("<Enter>").shows("Debugger").lacks("differs");
        assert_eq!(copied(&mut player), replay.rounds[4].fight_of(seat).unwrap().0.code);
        player.keys("<Esc> l").shows("Replay").shows("Round 5");
    }
}

#[test]
fn a_player_who_is_out_has_no_fight_to_open() {
    let mut player = looking_at(ScreenToOpen::Replay(Box::new(replay_of(new_table("You")))));
    player.keys("<End>").shows("You, out of the game").keys("<Enter>").lacks("Debugger");
}

#[test]
fn a_fight_that_no_longer_plays_as_recorded_is_labelled_in_the_browser_and_the_debugger() {
    let mut replay = replay_of(unattended());
    replay.engine_revision = 0;
    Arc::make_mut(&mut replay.rounds[1]).fights.iter_mut().for_each(|it| it.checksum = it.checksum.and_number(1));
    let mut player = looking_at(ScreenToOpen::Replay(Box::new(replay)));
    player.lacks("differs").keys("j").shows("differs from the recorded");
    player.keys("<Enter>").shows("Debugger").shows("differs from the recorded");
}

#[test]
fn the_history_adds_up_its_games_and_shows_the_chosen_ones_board() {
    let entry = |day: u8, difficulty: &str, placement: u8, board: &str| Entry {
        finished_at: format!("2026-01-{day}T12:00:00Z"),
        seed: day.into(),
        mode: crate::rules::GameMode::Classic,
        twist: None,
        augments: Vec::new(),
        difficulty: difficulty.into(),
        daily: (day == 31).then(|| "2026-01-31".into()),
        placement,
        rounds: 30 - u32::from(placement),
        board: board.into(),
        replay: None,
    };
    let games = vec![entry(31, "hard", 5, ""), entry(30, "easy", 1, "d4 tank fire+ice"), entry(29, "easy", 4, "")];
    assert_snapshot!("history", looking_at(ScreenToOpen::History(History::new(games))).keys("j").screen());
    looking_at(ScreenToOpen::History(History::new(Vec::new()))).keys("j <Enter>").shows("No finished game yet");
}
