//! Batches of whole games: their seats, their order, and stopping early.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::bot::Policy;
use crate::combat::Engine;
use crate::game::SeatId;
use crate::lab::batch::Batch;
use crate::rules::Rules;

fn batch(policy: Policy) -> Batch {
    Batch { rules: Rules::shipped(), policy, against: vec![Policy::Econ], engine: Engine::Quick }
}

/// The seeds that are handed over, on four threads, when only `allowed` games may start.
fn seeds_played(first: u64, games: u64, allowed: u64) -> Vec<u64> {
    let (started, mut seeds) = (AtomicU64::new(0), Vec::new());
    let threads = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let Ok(()) = threads.install(|| {
        let go_on = || started.fetch_add(1, Ordering::Relaxed) < allowed;
        batch(Policy::Afk).run(first, games, go_on, |played| {
            seeds.push(played.summary.seed);
            Ok::<(), Infallible>(())
        })
    });
    seeds
}

#[test]
fn games_are_handed_over_in_order_of_seed_even_past_the_last_seed() {
    assert_eq!(seeds_played(u64::MAX - 1, 5, u64::MAX), [u64::MAX - 1, u64::MAX, 0, 1, 2]);
}

#[test]
fn a_batch_that_is_stopped_has_played_its_first_seeds_without_a_gap() {
    assert_eq!(seeds_played(10, 10_000, 40), (10..50).collect::<Vec<_>>());
}

#[test]
fn the_policy_sits_where_the_seed_says_and_every_place_is_taken_once() {
    for seed in [3, 12] {
        let summary = batch(Policy::Afk).play(seed).summary;
        let idle: Vec<_> =
            SeatId::all().filter(|&seat| summary.seats[seat].bot.as_ref().unwrap().0 == Policy::Afk).collect();
        assert_eq!((idle, summary.subject), (vec![SeatId::wrapping(seed)], SeatId::wrapping(seed)));
        let mut places = summary.seats.map(|seat| seat.placement);
        places.sort_unstable();
        assert_eq!(places, [1, 2, 3, 4, 5, 6, 7, 8]);
    }
}

#[test]
fn a_games_id_follows_everything_that_decides_it() {
    let usual = batch(Policy::Afk);
    let others = [
        batch(Policy::Econ),
        Batch { against: vec![Policy::Afk], ..usual.clone() },
        Batch { engine: Engine::Full, ..usual.clone() },
        Batch { rules: Rules::edited(|set| set.game.starting_life += 1).into(), ..usual.clone() },
    ];
    let id = usual.play(1).summary.id;
    assert_eq!(usual.play(1).summary.id, id);
    assert_ne!(usual.play(2).summary.id, id);
    assert!(others.iter().all(|other| other.play(1).summary.id != id));
}
