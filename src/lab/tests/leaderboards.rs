//! What a server's leaderboards count, and in which order.

use crate::lab::leaderboard::{Attempt, Finish, Leaderboard};
use crate::table::Name;

const DATE: &str = "2026-01-31";

fn name(who: &str) -> Name {
    who.to_owned().into()
}

fn finish(who: &str, seed: u64, placement: u8) -> Finish {
    Finish { name: name(who), seed, daily: None, placement, rounds: 30 - u32::from(placement), life: 0 }
}

fn play_daily(board: &mut Leaderboard, who: &str, placement: u8) {
    board.begin_daily(who, name(who), DATE);
    board.finish(who, Finish { daily: Some(DATE.into()), ..finish(who, 0, placement) });
}

#[test]
fn a_later_daily_attempt_neither_improves_a_finished_one_nor_rescues_an_abandoned_one() {
    let mut board = Leaderboard::default();
    board.begin_daily("ann", name("ann"), DATE);
    play_daily(&mut board, "ann", 1);
    play_daily(&mut board, "bo", 5);
    play_daily(&mut board, "bo", 1);
    let fifth = Attempt::Finished { placement: 5, rounds: 25, life: 0 };
    assert_eq!(
        board.rankings(Some("bo"), DATE).daily,
        [(true, name("bo"), fifth), (false, name("ann"), Attempt::Abandoned)]
    );
    assert_eq!(board.rankings(None, "2026-02-01").daily, []);
}

#[test]
fn careers_rank_by_wins_and_then_mean_place_and_a_game_finished_twice_counts_once() {
    let mut board = Leaderboard::default();
    for (who, seed, placement) in [("ann", 1, 3), ("bo", 1, 2), ("cy", 1, 8), ("cy", 2, 1), ("cy", 2, 1)] {
        board.finish(who, finish(who, seed, placement));
    }
    let careers = board.rankings(None, DATE).careers;
    let lines: Vec<_> = careers.iter().map(|(_, career)| (career.name.as_str(), career.wins, career.games)).collect();
    assert_eq!(lines, [("cy", 1, 2), ("bo", 0, 1), ("ann", 0, 1)]);
}

#[test]
fn a_daily_game_that_another_game_replaces_is_given_up() {
    let mut board = Leaderboard::default();
    board.begin_daily("first", name("first"), DATE);
    board.abandon_daily("first");
    assert_eq!(board.rankings(None, DATE).daily[0].2, Attempt::Abandoned);
}
