//! The shipped pack, a sample of which is proven again on dice that neither the search nor the judge uses.

use std::collections::BTreeSet;

use super::mining::choose_pack;
use super::solving::{arranged, best_within, still_holds};
use super::{Lesson, Pack, Puzzle};
use crate::combat::{Fight, Group, Setup};
use crate::lab::coach::Idea;
use crate::lab::coach::Matchup;
use crate::lab::day::Day;
use crate::rules::{Named, Rules};

fn pack() -> &'static [Puzzle] {
    &Pack::shipped().puzzles
}

/// In percent.
fn fresh_odds(matchup: &Matchup, runs: u64) -> u64 {
    let wins = |seed: &u64| {
        Fight::resolve(&matchup.rules, &matchup.setup.with_seed(77_000_000 + seed)).winner == Some(Group::A)
    };
    (0..runs).filter(wins).count() as u64 * 100 / runs
}

#[test]
fn the_pack_is_for_the_shipped_rules() {
    assert_eq!(Pack::shipped().rules, Rules::shipped().fingerprint(), "run data/puzzles/remine");
}

#[test]
fn it_begins_with_the_course_goes_from_easy_to_hard_and_has_every_idea() {
    let (course, rest) = pack().split_at(Lesson::all().len());
    assert!(course.len() == 10 && Lesson::all().iter().zip(course).all(|(lesson, puzzle)| lesson.suits(puzzle)));
    assert!(rest.is_sorted_by_key(Puzzle::difficulty));
    assert!(pack().iter().map(Puzzle::id).collect::<BTreeSet<_>>().len() >= 200);
    assert!(pack().iter().all(|puzzle| puzzle.is_playable() && puzzle.odds <= 30 && puzzle.target >= 65));
    assert!(pack().iter().all(|puzzle| puzzle.moves() <= puzzle.theme.most_moves()));
    assert!(Idea::ALL.iter().all(|&idea| rest.iter().any(|puzzle| puzzle.theme == idea)));
    assert_eq!(rest.iter().map(Puzzle::moves).collect::<BTreeSet<_>>(), BTreeSet::from([1, 2, 3]));
}

#[test]
fn doing_as_a_lesson_says_often_solves_its_puzzle() {
    let reliable: Vec<usize> =
        Lesson::all().iter().zip(pack()).map(|(lesson, puzzle)| lesson.reliability(puzzle)).collect();
    assert!(reliable[0] >= 65 && reliable.iter().all(|&percent| percent >= 20), "{reliable:?}");
}

#[test]
fn a_sample_is_lost_as_it_stands_and_as_arranged_and_won_by_its_solution() {
    for puzzle in pack().iter().step_by(20) {
        let start = puzzle.matchup();
        assert!(fresh_odds(&start, 1000) <= 30, "{puzzle:?}");
        assert!(fresh_odds(&arranged(&start), 300) < puzzle.target, "{puzzle:?}");
        assert!(fresh_odds(&start.after(&puzzle.solution), 1000) >= puzzle.target, "{puzzle:?}");
    }
}

#[test]
fn few_other_moves_solve_one() {
    for puzzle in pack().iter().filter(|puzzle| puzzle.moves() == 1).step_by(40) {
        let start = puzzle.matchup();
        let shifts = start.shifts();
        let solving = shifts.iter().filter(|&&shift| fresh_odds(&start.after(&[shift]), 40) >= puzzle.target).count();
        assert!(solving * 10 <= shifts.len(), "{solving} of {}: {puzzle:?}", shifts.len());
    }
}

#[test]
fn a_fight_that_two_moves_win_only_together_is_no_puzzle_of_three() {
    let code = "seed: 0; a: d1 healer wind+lightning, d2 archer lightning+wind, c4 tank wind, d4 tank lightning+wind; \
        b: e5 tank fire+ice, g5 tank ice+fire, b6 healer fire+ice, a7 archer fire+ice";
    let longest = pack().last().unwrap().clone();
    let puzzle = Puzzle { code: Setup::read(code, None).unwrap(), ..longest };
    assert!(best_within(&puzzle.matchup(), 1) < 65);
    assert!(best_within(&puzzle.matchup(), 2) >= 85);
    assert_eq!(still_holds(&puzzle), None);
}

#[test]
fn a_line_up_gets_one_answer_by_whatever_moves_it_was_reached() {
    let is_plain = |puzzle: &&Puzzle| matches!(puzzle.solution[..], [first, second] if first.from != second.to && first.from != second.from);
    let puzzle = pack().iter().find(is_plain).unwrap();
    let attempt = puzzle.judge(&puzzle.solution);
    assert!(attempt.is_solution && attempt.evidence.unwrap().idea == puzzle.theme);
    assert_eq!(puzzle.judge(&[puzzle.solution[1], puzzle.solution[0]]).odds, attempt.odds);
    assert!(!puzzle.judge(&puzzle.solution[..1]).is_solution);
}

#[test]
fn mining_again_keeps_a_puzzle_that_holds_with_its_id_and_drops_one_that_does_not() {
    assert_eq!(still_holds(&pack()[0]).as_ref(), Some(&pack()[0]));
    let solved = Puzzle { code: pack()[0].matchup().after(&pack()[0].solution).setup, ..pack()[0].clone() };
    assert_eq!(still_holds(&solved), None);
    let ids = |puzzles: &[Puzzle]| puzzles.iter().map(Puzzle::id).collect::<BTreeSet<_>>();
    assert_eq!(ids(&choose_pack(pack().to_vec(), pack().len()).unwrap().puzzles), ids(pack()));
    assert!(choose_pack(pack().to_vec(), pack().len() + 1).is_err());
}

#[test]
fn every_puzzle_after_the_course_has_a_day_before_any_has_two() {
    let last: Day = "2027-12-31".parse().unwrap();
    let days = std::iter::successors(Some(last), |day| day.previous()).take(pack().len() - 10);
    assert_eq!(days.map(|day| Pack::shipped().index_for(day)).collect::<BTreeSet<_>>(), (10..pack().len()).collect());
}
