//! The review of a whole game, and going back in one.

use crate::combat::Fight;
use crate::game::{Command, SeatId};
use crate::lab::coach::{Alternative, Cause, GameReview, Judgement, PlayedGame, Suspect, unwatched};
use crate::rules::{Difficulty, Element, Rules};
use crate::table::{Clock, GameOptions, Moment, Name, Person, SeatAction, Table};

const SEED: u64 = 7;

pub fn me() -> SeatId {
    SeatId::wrapping(SEED)
}

pub fn new_table() -> Table {
    let options = GameOptions::new(Difficulty::Normal, Clock::Off);
    let mut table = Table::new(Rules::shipped(), SEED, options, vec![(Name::default(), Person::new(None))]);
    table.let_bots_plan();
    table
}

/// The player buys one avatar in each of the first rounds, and then only hoards.
fn plan_idly(table: &mut Table) {
    if table.game().round() <= 2 {
        table.act(me(), SeatAction::Play(Command::Buy { slot: 1, element: Some(Element::Earth) })).ok();
    }
    table.act(me(), SeatAction::Arrange).unwrap();
}

pub fn idle_game(rounds: usize) -> Table {
    let mut table = new_table();
    for _ in 0..rounds {
        plan_idly(&mut table);
        table.play_round(Fight::resolve);
    }
    table
}

#[test]
fn a_cause_recurs_once_it_is_behind_three_losses_and_the_costliest_is_named() {
    let table = idle_game(1);
    let first_round = unwatched(|on_progress| GameReview::of(&PlayedGame::of_table(&table, me()), on_progress));
    let recurring = |losses: &[(Suspect, i32)]| {
        let round_with = |&(suspect, life): &(Suspect, i32)| {
            let mut round = first_round.rounds[0].clone();
            round.fight.causes = vec![Cause { suspect, together_with: None, chance_without: round.fight.chance }];
            round.result.damage_taken = life;
            round.fight.judgement = if life > 0 { Judgement::Outmatched } else { Judgement::Won };
            round
        };
        let cause = GameReview { rounds: losses.iter().map(round_with).collect() }.recurring_cause()?;
        Some((cause.suspect.kind(), cause.rounds.len(), cause.life))
    };
    let [wind, fire] = [Element::Wind, Element::Fire].map(|element| (Suspect::ElementCounter(element), 20));
    let stars = [1, 2, 3, 4].map(|count| (Suspect::Stars(count), 5));
    assert_eq!(recurring(&[wind, wind, fire]), None);
    assert_eq!(recurring(&[wind, wind, (Suspect::ElementCounter(Element::Wind), 0)]), None, "a lucky win is no loss");
    assert_eq!(recurring(&stars), Some(("stars", 4, 20)));
    assert_eq!(recurring(&[&stars[..], &[wind; 3]].concat()), Some(("element_counter", 3, 60)));
}

#[test]
fn each_round_has_its_odds_and_the_costliest_decisions_would_have_helped() {
    let table = idle_game(5);
    let review = unwatched(|on_progress| GameReview::of(&PlayedGame::of_table(&table, me()), on_progress));
    let results: Vec<_> = table.rounds().iter().map(|round| round.results[me()].unwrap()).collect();
    assert_eq!(review.rounds.iter().map(|round| round.result).collect::<Vec<_>>(), results);
    assert_eq!(review.wins(), results.iter().filter(|result| result.damage_taken == 0).count());

    let decisions = review.costliest_decisions();
    assert!(decisions.is_sorted_by(|(_, first), (_, second)| first.life >= second.life));
    assert!(
        decisions.iter().any(|(_, decision)| matches!(decision.alternative, Alternative::Spend { .. })),
        "{decisions:?}"
    );
    for (round, decision) in decisions {
        assert_ne!(round.fight.judgement, Judgement::Won);
        assert_eq!(decision.chance, decision.matchup.odds().chance);
        assert!(decision.chance.is_clearly_above(round.fight.chance) && decision.life > 0.0);
        assert!(decision.matchup.enemy_units().all(|unit| round.matchup.setup.units.contains(unit)));
    }
}

#[test]
fn an_avatar_that_was_not_bought_is_a_single_step() {
    let mut table = new_table();
    table.play_round(Fight::resolve);
    let review = unwatched(|on_progress| GameReview::of(&PlayedGame::of_table(&table, me()), on_progress));
    let [(_, decision)] = review.costliest_decisions()[..] else { panic!("{review:?}") };
    assert!(matches!(decision.alternative, Alternative::Grow { price: 1, needs_level: false, .. }), "{decision:?}");
}

#[test]
fn going_back_gives_the_table_as_it_was() {
    let mut earlier = idle_game(2);
    let later = idle_game(4);
    let mut start = later.taken_back_to(Moment::StartOf(3)).unwrap();
    start.let_bots_plan();
    assert_eq!(start, earlier);
    plan_idly(&mut earlier);
    assert_eq!(later.taken_back_to(Moment::BeforeFightOf(3)), Some(earlier));
}

#[test]
fn there_is_no_going_back_to_what_has_not_been() {
    let table = idle_game(1);
    for moment in [Moment::StartOf(0), Moment::StartOf(3), Moment::BeforeFightOf(2)] {
        assert_eq!(table.taken_back_to(moment), None);
    }
}
