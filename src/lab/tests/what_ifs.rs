//! The jobs behind the debugger's what-if.

use std::ops::ControlFlow;

use crate::combat::{Engine, Group, Hex, HexSet, Setup};
use crate::lab::odds::Tally;
use crate::lab::what_if::{Answer, Job, RUNS, Shift, open_hexes};
use crate::rules::{Creature, Rules};

fn setup(code: &str) -> Setup {
    code.parse().unwrap()
}

fn hex(name: &str) -> Hex {
    name.parse().unwrap()
}

/// A boar that kills with one blow but hardly moves, against a wolf that shoots. Only a start beside the wolf wins.
fn search(code: &str) -> Job {
    let rules = Rules::edited(|set| {
        set.combat.step_ms = 10_000;
        let boar = &mut set.wilds.creatures[&Creature::BOAR];
        (boar.life, boar.flat_damage, boar.attack_bonus, boar.armour_class, boar.attack_ms) = (300, 5000, 20, 0, 500);
        let wolf = &mut set.wilds.creatures[&Creature::WOLF];
        (wolf.life, wolf.flat_damage, wolf.range, wolf.attack_ms) = (100, 100, 10, 1000);
    });
    Job { rules: rules.into(), original: setup(code), trial: setup(code), group: Group::A, search: true }
}

fn answers(job: &Job) -> Vec<Answer> {
    let mut answers = Vec::new();
    let finished = job.run(|answer| {
        answers.push(answer);
        ControlFlow::Continue(())
    });
    assert!(finished.is_continue());
    answers
}

#[test]
fn a_shift_moves_a_unit_or_swaps_two() {
    let shifted =
        |to: &str| Shift { from: hex("a1"), to: hex(to) }.applied_to(&setup("a: a1 boar, b1 wolf; b: d5 wolf"));
    assert_eq!(shifted("c3"), setup("a: c3 boar, b1 wolf; b: d5 wolf"));
    assert_eq!(shifted("b1"), setup("a: b1 boar, a1 wolf; b: d5 wolf"));
}

#[test]
fn a_group_keeps_to_its_half_if_it_started_there_and_off_other_groups() {
    let invaded = setup("a: a1 boar; b: d5 wolf, d2 wolf");
    assert_eq!(open_hexes(&Rules::shipped(), &invaded, Group::A), HexSet::HOME.without(hex("d2")));
    assert_eq!(open_hexes(&Rules::shipped(), &invaded, Group::B), HexSet::ALL.without(hex("a1")));
    assert_eq!(open_hexes(&Rules::shipped(), &setup("a: a1 boar; b: d5 wolf"), Group::B), HexSet::ALL - HexSet::HOME);
}

#[test]
fn a_search_reports_progress_then_the_winning_move_then_its_odds() {
    let job = search("a: a1 boar; b: d5 wolf");
    let all = answers(&job);
    let [progress @ .., Answer::Best(Some(shift)), Answer::Odds { before, after }] = &all[..] else {
        panic!("{all:?}")
    };
    let percent =
        |answer: &Answer| if let Answer::Progress { percent } = answer { *percent } else { panic!("{answer:?}") };
    assert!(progress.is_sorted_by_key(percent) && progress.last().map(percent) == Some(100));
    assert_eq!((shift.from, shift.to.distance(hex("d5"))), (hex("a1"), 1));
    assert!(before.chance(Group::A) < 0.05 && after.chance(Group::A) > 0.95);
    assert_eq!(**after, Tally::of(&job.rules, &shift.applied_to(&job.trial), Engine::Full, RUNS));
}

#[test]
fn a_search_suggests_nothing_when_no_move_does_better() {
    assert!(answers(&search("a: d4 boar; b: d5 wolf")).contains(&Answer::Best(None)));
}

#[test]
fn a_search_stops_as_soon_as_nobody_listens() {
    let mut heard = 0;
    let flow = search("a: a1 boar; b: d5 wolf").run(|_| {
        heard += 1;
        ControlFlow::Break(())
    });
    assert_eq!((flow, heard), (ControlFlow::Break(()), 1));
}
