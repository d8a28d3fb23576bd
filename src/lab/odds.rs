//! How often each side wins a fight, over many seeds.

use enum_map::EnumMap;
use serde_json::{Map, Value, json};

use super::statistics::wilson_interval;
use crate::combat::{Engine, Group, Setup};
use crate::rules::{Named, Rules};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tally {
    pub runs: u64,
    /// By the winning side's first group.
    pub wins: EnumMap<Group, u64>,
    pub ticks: u64,
}

impl Tally {
    /// Fights once with each of `runs` seeds, counting on from the setup's own.
    pub fn of(rules: &Rules, setup: &Setup, engine: Engine, runs: u64) -> Self {
        Self::until_stopped(rules, setup, engine, runs, || true)
    }

    /// The same, but `go_on` is asked after each fight whether there should be another.
    pub fn until_stopped(rules: &Rules, setup: &Setup, engine: Engine, runs: u64, go_on: impl Fn() -> bool) -> Self {
        let mut tally = Self::default();
        let mut setup = setup.clone();
        while tally.runs < runs {
            let outcome = engine.resolve(rules, &setup);
            tally.runs += 1;
            if let Some(winner) = outcome.winner {
                tally.wins[winner] += 1;
            }
            tally.ticks += u64::from(outcome.ticks);
            setup.seed = setup.seed.wrapping_add(1);
            if !go_on() {
                break;
            }
        }
        tally
    }

    pub fn draws(&self) -> u64 {
        self.runs - self.wins.values().sum::<u64>()
    }

    pub fn mean_ticks(&self) -> f64 {
        self.ticks as f64 / self.runs.max(1) as f64
    }

    /// What `fight --runs --json` prints, and what the API's `odds` answers.
    pub fn to_json(self, setup: &Setup) -> Value {
        json!({
            "runs": self.runs,
            "wins": by_group(setup, |group| self.wins[group].into()),
            "draws": self.draws(),
            "mean_ticks": self.mean_ticks(),
            "win_ci95": by_group(setup, |group| json!(self.interval(group))),
        })
    }

    pub fn chance(&self, group: Group) -> f64 {
        self.wins[group] as f64 / self.runs.max(1) as f64
    }

    pub fn interval(&self, group: Group) -> [f64; 2] {
        wilson_interval(self.wins[group], self.runs)
    }
}

/// A JSON object with a value for each group of a fight. Groups a and b are always there, even when they are empty.
pub fn by_group(setup: &Setup, value: impl Fn(Group) -> Value) -> Map<String, Value> {
    let is_listed = |&group: &Group| group <= Group::B || setup.groups().any(|present| present == group);
    Group::all().filter(is_listed).map(|group| (group.name().to_owned(), value(group))).collect()
}
