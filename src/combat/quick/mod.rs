//! The quick estimate: a fight without a board. Each side queues up, and all its damage falls on the head of the other.

mod counters;
pub(super) mod race;
pub(super) mod rating;

use arrayvec::ArrayVec;

use super::fight::Fight;
use super::outcome::{Outcome, Totals, UnitReport};
use super::setup::{Group, Placement, Setup};
use super::traits::Traits;
use super::unit_id::MAX_UNITS;
use crate::rules::{Points, RandomWord, Rules, ticks};
use counters::Makeup;
use race::{Queued, Race, race};
use rating::UnitRating;

/// One side's units, in the order in which they fall. Those that fight hand to hand come first.
#[derive(Default)]
struct Queue {
    units: ArrayVec<Queued, MAX_UNITS>,
    melee_count: usize,
}

impl Queue {
    /// Gives a unit a random place among those of its kind.
    fn join(&mut self, unit: Queued, is_melee: bool, word: &mut RandomWord) {
        let places = if is_melee { 0..self.melee_count + 1 } else { self.melee_count..self.units.len() + 1 };
        let place = places.start + word.below(places.len() as u32) as usize;
        self.units.insert(place, unit);
        self.melee_count += usize::from(is_melee);
    }
}

struct Estimator<'a> {
    rules: &'a Rules,
    setup: &'a Setup,
    /// It and its allies are side 0, and everybody else is side 1.
    first_group: Group,
    /// The real fight before its first tick, if the rules have effects that could change a unit's numbers.
    opening: Option<Box<Fight<'a>>>,
}

/// Estimates a fight between the first group with its allies, and everybody else.
pub fn estimate(rules: &Rules, setup: &Setup) -> Outcome {
    let estimator = Estimator {
        rules,
        setup,
        first_group: setup.units.iter().map(|unit| unit.group).min().unwrap_or(Group::A),
        opening: rules.has_effects().then(|| Box::new(Fight::new(rules, setup))),
    };
    let mut queues = [Queue::default(), Queue::default()];
    estimator.fill(&mut queues);
    let race = race([&queues[0].units, &queues[1].units], ticks(rules.combat.limit_ms));
    let winner = race.winner.and_then(|side| estimator.first_group_of(side));
    Outcome { winner, ticks: race.ticks, units: estimator.reports(&queues, &race) }
}

impl Estimator<'_> {
    fn side_of(&self, group: Group) -> usize {
        usize::from(self.setup.alliances.are_enemies(self.first_group, group))
    }

    fn first_group_of(&self, side: usize) -> Option<Group> {
        self.setup.units.iter().map(|unit| unit.group).filter(|&group| self.side_of(group) == side).min()
    }

    fn fill(&self, queues: &mut [Queue; 2]) {
        let Self { rules, setup, .. } = *self;
        let mut makeups = [Makeup::default(), Makeup::default()];
        for unit in &setup.units {
            makeups[self.side_of(unit.group)].add(unit.fighter);
        }
        let exposures = makeups.each_ref().map(|makeup| makeup.exposure(rules));
        let traits = setup.traits();
        let combination_scales = traits.map(|_, traits| combination_scale(rules, traits));

        // Units join in the order of their hexes, so that their order in the setup does not count.
        let mut by_hex: ArrayVec<(u8, &Placement), MAX_UNITS> = (0..).zip(&setup.units).collect();
        by_hex.sort_unstable_by_key(|(_, unit)| unit.hex);
        // One scrambled word is plenty for the order of a queue, and far cheaper than a stream.
        let mut word = RandomWord::scrambled(setup.seed);
        for (index, unit) in by_hex {
            let side = self.side_of(unit.group);
            let mut rating = self.rating_before_counters(unit, &traits[unit.group]);
            if let Some(avatar) = unit.fighter.avatar() {
                rating = rating.with_offence_scaled(exposures[1 - side].to(avatar) * combination_scales[unit.group]);
            }
            // This is the range before effects, so that a longer reach does not take a tank out of the front.
            let is_melee = rules.stats(unit.fighter).range == 1;
            queues[side].join(Queued { index, rating }, is_melee, &mut word);
        }
    }

    fn rating_before_counters(&self, placed: &Placement, traits: &Traits) -> UnitRating {
        match &self.opening {
            Some(fight) => {
                let unit = &fight[fight.occupant(placed.hex)];
                UnitRating::of(self.rules, traits, placed.fighter, &unit.stats).with_effects(fight, unit)
            }
            None => UnitRating::of(self.rules, traits, placed.fighter, &traits.stats(self.rules, placed.fighter)),
        }
    }

    /// The first survivor of each queue is wounded, and those behind it are unhurt.
    fn reports(&self, queues: &[Queue; 2], race: &Race) -> Vec<UnitReport> {
        let fallen = |unit: &Placement| UnitReport {
            group: unit.group,
            start: unit.hex,
            fighter: unit.fighter,
            life: 0,
            totals: Totals::default(),
        };
        let mut reports: Vec<UnitReport> = self.setup.units.iter().map(fallen).collect();
        for (side, queue) in queues.iter().enumerate() {
            for (place, survivor) in queue.units[race.fallen[side]..].iter().enumerate() {
                let report = &mut reports[usize::from(survivor.index)];
                let full = i64::from(self.full_life(report));
                let life = if place == 0 { race.defence_of_head(side) * full / survivor.rating.defence } else { full };
                report.life = life.max(1) as Points;
            }
        }
        reports
    }

    fn full_life(&self, unit: &UnitReport) -> Points {
        match &self.opening {
            Some(fight) => fight[fight.occupant(unit.start)].stats.life,
            None => self.rules.stats(unit.fighter).life,
        }
    }
}

/// What a squad's combinations multiply its offence by, in percent.
fn combination_scale(rules: &Rules, traits: Traits) -> i32 {
    let bonus: i32 =
        traits.combinations(rules).map(|combination| rules.estimate.combination_percent[combination]).sum();
    (100 + bonus).max(1)
}
