//! The quick estimate's race, and the result that it makes of a line-up.

use std::collections::BTreeSet;

use serde_json::json;

use super::stage::{gifted, plain, setup};
use crate::combat::quick::race::{Queued, race};
use crate::combat::quick::rating::UnitRating;
use crate::combat::{Engine, Group, Setup};
use crate::rules::{Role, Rules, Tick};

/// The winner, the ticks and the fallen, of two queues of offence and defence.
fn result(queues: [&[(i64, i64)]; 2], limit: Tick) -> (Option<usize>, Tick, [usize; 2]) {
    let rate = |&(offence, defence): &(i64, i64)| Queued { index: 0, rating: UnitRating { offence, defence } };
    let [first, second] = queues.map(|queue| queue.iter().map(rate).collect::<Vec<_>>());
    let race = race([&first, &second], limit);
    (race.winner, race.ticks, race.fallen)
}

#[test]
fn a_tank_and_an_archer_beat_a_lone_tank_in_60_ticks_and_both_live() {
    assert_eq!(result([&[(10, 100), (30, 40)], &[(20, 120)]], 900), (Some(0), 60, [0, 1]));
}

#[test]
fn a_stronger_pair_wins_in_56_ticks_and_both_live() {
    assert_eq!(result([&[(10, 100), (30, 40)], &[(20, 200), (30, 60)]], 900), (Some(1), 56, [2, 0]));
}

#[test]
fn a_simultaneous_last_death_is_a_draw_and_ticks_round_up() {
    assert_eq!(result([&[(30, 100)], &[(30, 100)]], 900), (None, 67, [1, 1]));
}

#[test]
fn at_the_time_limit_the_larger_remaining_defence_wins_and_equal_is_a_draw() {
    assert_eq!(result([&[(1, 100)], &[(1, 60), (0, 50)]], 20), (Some(1), 20, [0, 0]));
    assert_eq!(result([&[(0, 100)], &[(0, 60), (0, 40)]], 20), (None, 20, [0, 0]));
}

#[test]
fn tanks_queue_first_and_the_rest_in_an_order_that_follows_the_seed() {
    let rules = plain(|set| {
        set.roles[Role::Tank].body.life = 100;
        set.roles[Role::Archer].body.life = 10_000;
    });
    let fight = setup("a: a1 archer fire, b1 archer fire, c1 tank fire; b: a8 wolf, b8 wolf");
    let wounded = |seed: u64| {
        let outcome = Engine::Quick.resolve(&rules, &fight.with_seed(seed));
        let lives: Vec<_> = outcome.group(Group::A).map(|unit| unit.life).collect();
        assert_eq!((outcome.winner, lives[2], outcome.survivors(Group::B).count()), (Some(Group::A), 0, 0));
        (lives[0] < 10_000, lives[1] < 10_000)
    };
    assert_eq!((0..20).map(wounded).collect::<BTreeSet<_>>(), [(false, true), (true, false)].into());
}

#[test]
fn the_order_in_which_the_units_are_listed_changes_nothing() {
    let rules = Rules::shipped();
    let fight = setup("a: a1 archer fire, b1 healer ice, c1 archer wind; b: a8 healer water, b8 archer earth, c8 wolf");
    for seed in 0..20 {
        let listed = fight.with_seed(seed);
        let reversed = Setup { units: listed.units.iter().rev().copied().collect(), ..listed.clone() };
        let [first, mut second] = [listed, reversed].map(|setup| Engine::Quick.resolve(&rules, &setup));
        second.units.reverse();
        assert_eq!(first, second);
    }
}

#[test]
fn effects_on_life_and_damage_count_for_the_side_that_has_them() {
    for (kind, amount) in [("life", 20), ("damage", 20), ("damage_taken", -20), ("attack_speed", 20)] {
        let rules = gifted(json!([{ "kind": kind, "amount": amount }]), |_| {});
        let winner = |side: &str| {
            let duel = Setup::read(&format!("a: d4 wolf; b: d5 wolf; augments {side}: gift"), Some(&rules)).unwrap();
            Engine::Quick.resolve(&rules, &duel).winner
        };
        assert_eq!(["a", "b"].map(winner), [Some(Group::A), Some(Group::B)], "{kind}");
    }
}

#[test]
fn a_tank_with_a_longer_reach_still_queues_first() {
    let rules = gifted(json!([{ "kind": "range", "amount": 1 }]), |_| {});
    let fight = Setup::read("a: a1 archer fire, c1 tank fire; b: a8 wolf; augments a: gift", Some(&rules)).unwrap();
    for seed in 0..20 {
        assert_eq!(Engine::Quick.resolve(&rules, &fight.with_seed(seed)).units[0].life, 1000);
    }
}
