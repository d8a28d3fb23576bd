//! The progress database: what it keeps, how it ranks, and what happens when it is damaged.

use std::fs;

use tempfile::TempDir;

use super::fixture_path;
use crate::lab::progress::tests::{after, daily, day, finish, ranked};
use crate::lab::progress::{Achievement, Finish, FirstAttempt, MOST_OWN_PUZZLES, Progress};
use crate::lab::puzzles::Pack;
use crate::rules::GameMode;
use crate::session::multiplayer::ServerFiles;
use crate::store::folder::Folder;
use crate::store::progress::{OWN_PROFILE, ProgressFile};

const DATE: &str = "2026-12-25";

fn one_of_each() -> Vec<Achievement> {
    let puzzle = &Pack::shipped().puzzles[0];
    let resigned = Finish { daily: Some(day("2026-12-24")), has_resigned: true, ..finish(3, 6) };
    let unrated = Finish { rivals: None, ..finish(4, 1) };
    let mut all = vec![ranked(1, 1, 2), Achievement::Solved(puzzle.id()), Achievement::NewPuzzle(puzzle.clone())];
    all.extend(daily(2, day(DATE), 3));
    all.extend([resigned, unrated].map(Achievement::Finished));
    all
}

fn filled() -> (TempDir, ProgressFile) {
    let home = TempDir::new().unwrap();
    let file = Folder::at(home.path().into()).progress_file();
    for achievement in one_of_each() {
        file.add(OWN_PROFILE, &achievement).unwrap();
    }
    (home, file)
}

#[test]
fn the_file_holds_what_the_session_does_and_counts_nothing_twice() {
    let (_home, file) = filled();
    assert_eq!(file.load(OWN_PROFILE).unwrap(), after(one_of_each()));
    for again in one_of_each().iter().filter(|each| !matches!(each, Achievement::DailyBegun { .. })) {
        file.add(OWN_PROFILE, again).unwrap();
    }
    assert_eq!(file.load(OWN_PROFILE).unwrap(), after(one_of_each()));
    assert_eq!(file.load("another").unwrap(), Progress::default());
}

#[test]
fn only_the_newest_own_puzzles_are_kept() {
    let home = TempDir::new().unwrap();
    let file = ProgressFile::of_server(home.path());
    let puzzles = &Pack::shipped().puzzles[..MOST_OWN_PUZZLES + 2];
    let found: Vec<Achievement> = puzzles.iter().cloned().map(Achievement::NewPuzzle).collect();
    found.iter().for_each(|puzzle| file.add("a", puzzle).unwrap());
    assert_eq!(file.load("a").unwrap().own_puzzles, puzzles[2..]);
    assert_eq!(after(found).own_puzzles, puzzles[2..]);
}

#[test]
fn a_damaged_or_emptied_file_gives_way_to_its_spare() {
    for (damage, is_told) in [(&b"not a database, but long enough to look at"[..], true), (b"", false)] {
        let (home, file) = filled();
        fs::write(home.path().join("progress.db"), damage).unwrap();
        let (progress, notice) = file.load_or_repair(OWN_PROFILE);
        assert_eq!((progress, notice.is_some()), (after(one_of_each()), is_told));
        assert_eq!(home.path().join("progress.damaged-1.db").exists(), is_told);
    }
}

#[test]
fn with_a_damaged_spare_too_progress_begins_again() {
    let (home, file) = filled();
    for name in ["progress.db", "progress.spare.db"] {
        fs::write(home.path().join(name), "not a database, but long enough to look at").unwrap();
    }
    assert!(file.load_or_repair(OWN_PROFILE).1.unwrap().contains("no good spare"));
    file.add(OWN_PROFILE, &ranked(1, 1, 2)).unwrap();
    let (progress, notice) = file.load_or_repair(OWN_PROFILE);
    assert_eq!((progress.results.len(), notice), (1, None));
}

#[test]
fn a_newer_file_is_named_and_never_written() {
    let (home, file) = filled();
    let path = home.path().join("progress.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 99).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(file.load_or_repair(OWN_PROFILE).1.unwrap().contains("newer version"));
    assert!(file.add(OWN_PROFILE, &ranked(9, 1, 1)).is_err());
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn careers_rank_by_rating_with_the_provisional_last() {
    let home = TempDir::new().unwrap();
    let file = ProgressFile::of_server(home.path());
    for (profile, games, placement) in [("steady", 5, 4), ("lucky", 1, 1), ("strong", 5, 2)] {
        for game in 0..games {
            let finish = Finish { name: profile.to_owned().into(), ..finish(game, placement) };
            file.add(profile, &Achievement::Finished(finish)).unwrap();
        }
    }
    let careers = file.rankings(Some("lucky"), GameMode::Classic, day(DATE)).unwrap().careers;
    let lines: Vec<_> = careers.iter().map(|line| (line.name.as_str(), line.is_viewer, line.figures.games)).collect();
    assert_eq!(lines, [("strong", false, 5), ("steady", false, 5), ("lucky", true, 1)]);
}

#[test]
fn the_first_releases_leaderboard_is_taken_over_once_and_its_last_game_does_not_count_again() {
    let home = TempDir::new().unwrap();
    fs::copy(fixture_path("leaderboard.json"), home.path().join("leaderboard.json")).unwrap();
    let file = ServerFiles::open(home.path()).unwrap().progress;
    let mut last = finish(1, 1);
    (last.result.seed, last.result.rounds) = (20_261_225, 21);
    for finish in [last, finish(2, 8)] {
        file.add(&"a1".repeat(32), &Achievement::Finished(finish)).unwrap();
    }
    let file = ServerFiles::open(home.path()).unwrap().progress;
    let rankings = file.rankings(None, GameMode::Classic, day(DATE)).unwrap();
    let [career] = &rankings.careers[..] else { panic!("{rankings:?}") };
    assert_eq!((career.figures.games, career.figures.wins, career.figures.places), (3, 1, 12));
    let daily: Vec<_> = rankings.daily.iter().map(|line| (line.name.as_str(), line.figures)).collect();
    let won = FirstAttempt::Finished { placement: 1, rounds: 21, life: 34 };
    assert_eq!(daily, [("First", won), ("Second", FirstAttempt::Playing), ("Third", FirstAttempt::Abandoned)]);
}
