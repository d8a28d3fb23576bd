//! Ranks that open, streaks, and what counts once.

use super::finish::Rival;
use super::{Achievement, Finish, FirstAttempt, GameResult, Progress};
use crate::lab::day::Day;
use crate::rules::{Checksum, Difficulty, GameMode};

pub fn day(date: &str) -> Day {
    date.parse().unwrap()
}

/// A rated Classic game against normal bots.
pub fn finish(game: u64, placement: u8) -> Finish {
    let result = GameResult {
        game: Checksum(game),
        finished_at: "2026-01-31T12:00:00Z".into(),
        seed: 7,
        mode: GameMode::Classic,
        difficulty: Difficulty::Normal,
        rank: None,
        is_shared: false,
        placement,
        rounds: 20,
        rating: None,
    };
    let rivals = Some(vec![Rival::Bot(Difficulty::Normal); 7]);
    Finish { result, name: "Ann".to_owned().into(), life: 0, has_resigned: false, daily: None, rivals }
}

pub fn ranked(game: u64, rank: u8, placement: u8) -> Achievement {
    let mut finish = finish(game, placement);
    finish.result.rank = Some(rank);
    Achievement::Finished(finish)
}

pub fn daily(game: u64, day: Day, placement: u8) -> [Achievement; 2] {
    let finish = Finish { daily: Some(day), ..finish(game, placement) };
    [Achievement::DailyBegun { day, mode: GameMode::Classic, name: finish.name.clone() }, Achievement::Finished(finish)]
}

pub fn after(achievements: impl IntoIterator<Item = Achievement>) -> Progress {
    let mut progress = Progress::default();
    for achievement in achievements {
        progress.add(&achievement);
    }
    progress
}

#[test]
fn a_top_two_place_opens_the_next_table_and_the_tenth_is_the_last() {
    assert_eq!(after([ranked(1, 1, 3), Achievement::Finished(finish(2, 1))]).highest_open_rank(), 1);
    assert_eq!(after([ranked(1, 1, 2), ranked(2, 2, 8), ranked(3, 1, 1)]).highest_open_rank(), 2);
    assert_eq!(after([ranked(1, 10, 1)]).highest_open_rank(), 10);
}

#[test]
fn a_game_counts_once_and_only_for_its_own_mode() {
    let progress = after([ranked(1, 1, 1), ranked(1, 1, 1), ranked(2, 1, 1)]);
    assert_eq!(progress.ratings.map(|_, rating| rating.games).into_array(), [2, 0]);
    let curve = progress.rating_curve(GameMode::Classic);
    assert!(curve.len() == 3 && curve.is_sorted() && curve[0] == 900, "{curve:?}");
}

#[test]
fn an_unrated_game_leaves_the_rating_alone() {
    let progress = after([Achievement::Finished(Finish { rivals: None, ..finish(1, 1) })]);
    assert_eq!((progress.results.len(), progress.ratings), (1, Progress::default().ratings));
}

#[test]
fn a_streak_crosses_months_waits_for_today_and_ends_at_a_gap() {
    let days = ["2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"].map(day);
    let progress = after((0..).zip(days).flat_map(|(game, day)| daily(game, day, 8)));
    let streaks = ["2026-03-01", "2026-03-02", "2026-03-03"].map(|date| progress.streak(day(date)));
    assert_eq!(streaks, [3, 3, 0]);
}

#[test]
fn a_daily_game_that_is_given_up_stays_so() {
    let today = day("2026-01-31");
    let [begun, finished] = daily(2, today, 1);
    let resigned = Achievement::Finished(Finish { daily: Some(today), has_resigned: true, ..finish(1, 8) });
    let progress = after([begun.clone(), resigned, begun, finished]);
    let record = progress.daily(today, GameMode::Classic).unwrap();
    assert_eq!((record.attempts, record.first, progress.streak(today)), (2, FirstAttempt::Abandoned, 0));
}
