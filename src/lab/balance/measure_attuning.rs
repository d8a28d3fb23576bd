//! The rows that tell whether attuning is a choice or a duty.

use std::ops::Range;

use super::arena::{Arena, mean_places_in_turn};
use super::findings::{BalancedRange, Finding, Section, Unit};
use super::picks::deal_styles;
use crate::bot::Policy;
use crate::game::SEATS;
use crate::lab::simulation::Stopped;
use crate::lab::statistics::Figure;
use crate::rules::plan::{Attunes, Plan};
use crate::rules::{Difficulty, RuleSet};

/// The seats of a table take these in turn.
const HABITS: [Attunes; 4] = [Attunes::WhenUseful, Attunes::Never, Attunes::WhenUseful, Attunes::Always];

/// The mean place of each habit's seats in one game.
type HabitPlaces = [f64; HABITS.len()];

pub fn attuning(arena: Arena<'_>, seeds: Range<u64>) -> Result<Section, Stopped> {
    arena.watcher.begin("Measuring attuning");
    let games = arena.each(seeds, |seed| play(arena, seed))?;
    let over_games = |value: fn(HabitPlaces) -> f64| Figure::mean(games.iter().copied().map(value));
    let over_never = over_games(|[useful, never, also_useful, _]| never - useful.midpoint(also_useful));
    let over_always = over_games(|[useful, _, also_useful, always]| always - useful.midpoint(also_useful));
    let control = over_games(|[useful, _, also_useful, _]| also_useful - useful);
    let rows = vec![
        Finding::new("Over never attuning", Unit::Gain, over_never, control, BalancedRange::between(0.0, 1.0)),
        Finding::new("Over always attuning", Unit::Gain, over_always, control, BalancedRange::at_least(0.0)),
    ];
    let method = "The places that four masters gain by attuning only when fights show that it is worth its price. Two other \
        masters never attune against an opponent, and two do so whenever they can pay. The control compares two of the first \
        four with the other two.";
    Ok(Section { key: "attuning", title: "Attuning", method, rows })
}

fn play(arena: Arena<'_>, seed: u64) -> HabitPlaces {
    let places = arena.places(seed, &seating(arena.rules, seed), &[]);
    mean_places_in_turn(&places)
}

fn seating(rules: &RuleSet, seed: u64) -> [Policy; SEATS] {
    let styles = deal_styles(seed);
    std::array::from_fn(|seat| {
        let mut plan = Plan::of(rules, styles[seat], Difficulty::Master);
        plan.squad.attunes = HABITS[seat % HABITS.len()];
        Policy::following(plan)
    })
}
