//! The best builds, found by letting all of them compete at the same tables.
//!
//! A build that places well is played more often. That makes it easier to counter and drains its elements from the
//! pool, so the shares settle where no build has much to gain.

use enum_map::enum_map;

use super::arena::{Arena, Seeds};
use super::chances::Chances;
use super::search::SearchLength;
use super::styles::StylePlans;
use crate::bot::Policy;
use crate::game::SEATS;
use crate::lab::simulation::{Stopped, search_dice};
use crate::lab::triples::all_triples;
use crate::rules::plan::Build;
use crate::rules::{Element, Named, Role, Style, apportion};

/// How many builds the bots are given, repeats included.
const BUILDS_KEPT: usize = 20;

/// Each triple, with each of its elements for the tanks and each for the archers. Healers' mains are mixed.
fn all_builds() -> Vec<Build> {
    let mut builds = Vec::new();
    for triple in all_triples() {
        for (tank, archer) in triple.into_iter().flat_map(|tank| triple.map(|archer| (tank, archer))) {
            let mut elements: Vec<Element> = triple.to_vec();
            elements.sort_by_key(|&element| (element != tank, element != archer));
            let mains = enum_map! {
                Role::Tank => vec![tank],
                Role::Archer => vec![archer],
                Role::Healer => Vec::new(),
            };
            builds.push(Build { elements, mains });
        }
    }
    builds
}

/// The builds that were played most, each as often as its share deserves. Shares go round in circles from one generation
/// to the next, so they are added up over all but the first few.
pub fn best(
    arena: Arena<'_>,
    plans: &StylePlans,
    length: SearchLength,
    seeds: &mut Seeds,
) -> Result<Vec<Build>, Stopped> {
    let builds = all_builds();
    let mut chances = Chances::even(builds.len());
    // In millionths.
    let mut popularity = vec![0u64; builds.len()];
    for generation in 0..length.generations {
        let play = |seed: u64| {
            let mut dice = search_dice(seed);
            let drawn: [usize; SEATS] = std::array::from_fn(|_| chances.draw(&mut dice));
            // All eight share one style, so that only their builds tell them apart.
            let plan = &plans[Style::ALL[dice.below(Style::ALL.len())]];
            let seating: [Policy; SEATS] = drawn.map(|build| {
                let mut plan = plan.clone();
                plan.squad.builds = vec![builds[build].clone()];
                Policy::following(plan)
            });
            let places = arena.places(seed, &seating, &[]);
            drawn.into_iter().zip(places.into_iter().map(f64::from)).collect::<Vec<_>>()
        };
        let results = arena.each(seeds.take(length.trials), play)?.concat();
        chances.learn(&results, false);
        if generation >= length.generations / 4 {
            for (build, total) in popularity.iter_mut().enumerate() {
                *total += (chances.of(build) * 1e6) as u64;
            }
        }
    }
    // The square root flattens the shares a little, so that no two tables of bots look alike.
    let weights: Vec<u64> = popularity.iter().map(|total| total.isqrt()).collect();
    Ok(apportion(&weights, BUILDS_KEPT).into_iter().map(|build| builds[build].clone()).collect())
}
