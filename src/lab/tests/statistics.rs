//! Means, medians and intervals against figures worked out by hand.

use crate::bot::Policy;
use crate::combat::{Engine, Group, Setup};
use crate::lab::batch::{Batch, Played};
use crate::lab::odds::Tally;
use crate::lab::places::Places;
use crate::lab::report::Tallies;
use crate::lab::statistics::Figure;
use crate::rules::{Rules, ticks};

#[test]
fn a_mean_a_percentage_and_a_median_each_have_an_interval() {
    let mean = Figure::mean([2.0, 4.0, 6.0, 8.0]);
    assert!(mean.value == 5.0 && (mean.ci95 - 2.53).abs() < 0.01, "{mean:?}");
    assert_eq!(Figure::percent([false; 100]), Figure { value: 0.0, ci95: 3.0, samples: 100 });
    assert_eq!(Figure::median((0..101).map(f64::from)), Figure { value: 50.0, ci95: 10.0, samples: 101 });
    assert_eq!(Figure::median([]), Figure::default());
    assert_eq!(Figure::mean([]).value.to_string(), "0");
}

#[test]
fn the_interval_of_a_chance_is_wilsons() {
    let interval = |wins: u64| {
        let mut tally = Tally { runs: 100, ..Tally::default() };
        tally.wins[Group::A] = wins;
        tally.interval(Group::A).map(|bound| (bound * 1000.0).round())
    };
    assert_eq!([0, 50, 100].map(interval), [[0.0, 37.0], [404.0, 596.0], [963.0, 1000.0]]);
}

#[test]
fn odds_add_up_the_fights_of_consecutive_seeds() {
    let (rules, setup) = (Rules::shipped(), "seed: 5; a: d4 tank fire; b: d5 tank fire".parse::<Setup>().unwrap());
    let outcomes: Vec<_> = (5..35).map(|seed| Engine::Full.resolve(&rules, &setup.with_seed(seed))).collect();
    let count = |winner: Option<Group>| outcomes.iter().filter(|outcome| outcome.winner == winner).count() as u64;
    let tally = Tally::of(&rules, &setup, Engine::Full, 30);
    assert_eq!(
        [tally.wins[Group::A], tally.wins[Group::B], tally.draws()],
        [Some(Group::A), Some(Group::B), None].map(count)
    );
    assert_eq!(tally.ticks, outcomes.iter().map(|outcome| u64::from(outcome.ticks)).sum::<u64>());
}

#[test]
fn places_have_a_mean_and_an_interval() {
    let places = Places([2, 0, 0, 0, 0, 0, 2, 0]);
    assert_eq!(places.mean(), 4.0);
    assert!((places.ci95() - 1.96 * 3f64.sqrt()).abs() < 1e-9);
}

#[test]
fn a_report_has_the_medians_and_shares_of_its_games() {
    let batch =
        Batch { rules: Rules::shipped(), policy: Policy::Afk, against: vec![Policy::Afk], engine: Engine::Quick };
    let (game, limit, mut tallies) = (batch.play(1), ticks(batch.rules.combat.limit_ms), Tallies::default());
    for (pool_low, length) in [(0, 10), (4, 20), (7, 40), (50, limit)] {
        tallies.add(&batch.rules, &Played { pool_low, fights: vec![length], ..game.clone() });
    }
    let report = tallies.report(&batch.rules);
    assert_eq!([report.pool_low_median, report.pool_dry_share], [5.5, 0.25]);
    assert_eq!([report.median_fight_seconds, report.time_limit_share], [1.5, 0.25]);
    assert_eq!((report.games, report.median_rounds), (4, game.summary.rounds().into()));
}
