//! Verdicts, and the search for a move.

use std::ops::ControlFlow;

use super::{hex, matchup, review};
use crate::combat::{Engine, Group, HexSet};
use crate::lab::coach::{
    Blows, Chance, FightReview, Judgement, Matchup, OPENING_SECONDS, Shift, search_thoroughly, unwatched,
};
use crate::lab::odds::Tally;
use crate::rules::{Creature, Rules};

/// A boar that kills with one blow but hardly moves, against a wolf that shoots. Only a start beside the wolf wins.
fn ambush(code: &str) -> Matchup {
    let rules = Rules::edited(|set| {
        set.combat.step_ms = 10_000;
        let boar = &mut set.wilds.creatures[&Creature::BOAR];
        (boar.life, boar.flat_damage, boar.attack_bonus, boar.armour_class, boar.attack_ms) = (300, 5000, 20, 0, 500);
        let wolf = &mut set.wilds.creatures[&Creature::WOLF];
        (wolf.life, wolf.flat_damage, wolf.range, wolf.attack_ms) = (100, 100, 10, 1000);
    });
    matchup(rules, code)
}

/// A duel in which the first hit kills, on dice that the wolf wins with. The boar attacks every `boar_ms`.
fn lost_duel(boar_ms: u32) -> Matchup {
    let rules = Rules::edited(|set| {
        for (creature, attack_ms) in [(Creature::BOAR, boar_ms), (Creature::WOLF, 1000)] {
            let body = &mut set.wilds.creatures[&creature];
            (body.life, body.flat_damage, body.attack_bonus, body.armour_class) = (100, 500, 0, 19);
            (body.attack_ms, body.range) = (attack_ms, 10);
        }
    });
    let duel = matchup(rules, "a: d4 boar; b: d5 wolf");
    (0..).map(|seed| duel.with_setup(duel.setup.with_seed(seed))).find(|duel| !duel.is_won()).unwrap()
}

#[test]
fn a_shift_moves_a_unit_or_swaps_two() {
    let setup = |code: &str| matchup(Rules::shipped(), code).setup;
    let shifted =
        |to: &str| Shift { from: hex("a1"), to: hex(to) }.applied_to(&setup("a: a1 boar, b1 wolf; b: d5 wolf"));
    assert_eq!(shifted("c3"), setup("a: c3 boar, b1 wolf; b: d5 wolf"));
    assert_eq!(shifted("b1"), setup("a: b1 boar, a1 wolf; b: d5 wolf"));
}

#[test]
fn a_group_keeps_to_its_half_if_it_started_there_and_off_other_groups() {
    let open = |code: &str, side: Group| Matchup { side, ..matchup(Rules::shipped(), code) }.open_hexes();
    let invaded = "a: a1 boar; b: d5 wolf, d2 wolf";
    assert_eq!(open(invaded, Group::A), HexSet::HOME.without(hex("d2")));
    assert_eq!(open(invaded, Group::B), HexSet::ALL.without(hex("a1")));
    assert_eq!(open("a: a1 boar; b: d5 wolf", Group::B), HexSet::ALL - HexSet::HOME);
}

#[test]
fn each_move_is_tried_once_and_twins_are_not_swapped() {
    let shifts = matchup(Rules::shipped(), "a: a1 wolf, b1 wolf, c1 boar; b: d5 wolf").shifts();
    assert_eq!(shifts.len(), 3 * 25 + 2);
}

#[test]
fn a_loss_that_one_move_mends_is_misplaced() {
    let found = review(&ambush("a: a1 boar; b: d5 wolf"));
    let better = found.better_move.unwrap();
    assert_eq!(found.judgement, Judgement::Misplaced);
    assert_eq!((better.shift.from, better.shift.to.distance(hex("d5"))), (hex("a1"), 1));
    assert!(found.chance.share() < 0.05 && better.chance.share() > 0.95);
}

#[test]
fn where_no_move_helps_the_odds_decide_the_verdict() {
    for (boar_ms, expected) in [(250, Judgement::Unlucky), (1000, Judgement::Close), (6000, Judgement::Outmatched)] {
        let duel = lost_duel(boar_ms);
        let found = review(&duel);
        assert_eq!((found.judgement, found.better_move, found.causes), (expected, None, Vec::new()));
        let fresh = Tally::of(&duel.rules, &duel.setup.with_seed(1 << 40), Engine::Full, 2000).chance(Group::A);
        assert!((found.chance.share() - fresh).abs() < 0.08, "{:?} and {fresh}", found.chance);
    }
}

#[test]
fn a_fight_that_was_won_is_called_so() {
    assert_eq!(review(&ambush("a: d4 boar; b: d5 wolf")).judgement, Judgement::Won);
}

#[test]
fn an_ally_s_win_is_a_win() {
    let allied = Matchup { side: Group::C, ..ambush("a: d4 boar; c: a1 boar; b: d5 wolf; allies: a+c") };
    assert!(allied.is_won() && allied.odds().chance.share() > 0.95);
}

#[test]
fn a_typical_fight_goes_as_most_do() {
    for (boar_ms, is_favourite) in [(250, true), (6000, false)] {
        let duel = lost_duel(boar_ms);
        assert_eq!(duel.with_setup(duel.setup.with_seed(duel.odds().typical_seed)).is_won(), is_favourite);
    }
}

#[test]
fn a_search_suggests_nothing_when_no_move_does_better() {
    let best = |code: &str| unwatched(|on_progress| search_thoroughly(&ambush(code), on_progress));
    assert_eq!(best("a: d4 boar; b: d5 wolf"), None);
    assert!(best("a: a1 boar; b: d5 wolf").is_some());
}

#[test]
fn progress_only_rises_and_the_work_stops_when_it_is_told_to() {
    let lost = ambush("a: a1 boar; b: d5 wolf");
    let mut shares = Vec::new();
    let whole = FightReview::of(&lost, &mut |share| {
        shares.push(share);
        ControlFlow::Continue(())
    });
    assert!(whole.is_continue() && shares.len() > 10 && shares.is_sorted() && shares[shares.len() - 1] <= 1.0);

    let mut heard = 0;
    let stopped = FightReview::of(&lost, &mut |_| {
        heard += 1;
        ControlFlow::Break(())
    });
    assert_eq!((stopped, heard), (ControlFlow::Break(()), 1));
}

#[test]
fn a_difference_is_clear_only_beyond_the_noise() {
    let is_clear =
        |wins: u64, other: u64| Chance { wins, runs: 300 }.is_clearly_above(Chance { wins: other, runs: 300 });
    assert!(is_clear(185, 150) && is_clear(15, 0));
    assert!(!is_clear(175, 150) && !is_clear(14, 0) && !is_clear(150, 185) && !is_clear(0, 0));
}

#[test]
fn the_blows_name_who_is_spared_and_who_is_harmed_by_a_move() {
    let start = matchup(Rules::shipped(), "a: a4 archer fire, g4 tank earth; b: a5 tank water, g5 healer ice");
    let Blows { seconds, spared, harmed } = Blows::of(&start, Shift { from: hex("a4"), to: hex("g3") }).unwrap();
    assert_eq!(seconds, OPENING_SECONDS);
    let [spared, harmed] = [spared, harmed].map(Option::unwrap);
    assert_eq!(spared.hex, hex("g3"));
    assert!(spared.after < spared.before, "{spared:?}");
    assert_eq!(harmed.hex, hex("g5"));
    assert!(harmed.after > harmed.before, "{harmed:?}");

    let standing_still = Blows::of(&start, Shift { from: hex("a4"), to: hex("a4") });
    assert_eq!(standing_still, None);
}

#[test]
fn a_move_that_changes_nothing_in_the_opening_is_told_by_the_blows_that_follow() {
    let rules = Rules::edited(|set| set.combat.step_ms = 3000);
    let start = matchup(rules, "a: a1 boar; b: g8 boar");
    let blows = Blows::of(&start, Shift { from: hex("a1"), to: hex("g1") }).unwrap();
    assert_eq!(blows.seconds, 2 * OPENING_SECONDS);
    assert_eq!(blows.harmed.unwrap().hex, hex("g8"));
}
