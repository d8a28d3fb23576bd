//! What if an avatar had stood elsewhere: the slow work behind the debugger, as jobs that a host runs.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::odds::Tally;
use crate::combat::{Engine, Group, Hex, HexSet, Setup};
use crate::rules::Rules;

/// The seeds behind every chance that the debugger shows.
pub const RUNS: u64 = 200;
/// A search tries every move on a few seeds, and the most promising again on many.
const SCOUTING_RUNS: u64 = 24;
const FINALISTS: usize = 10;

/// A unit's move to another hex. It swaps with one of its own group that stands there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shift {
    pub from: Hex,
    pub to: Hex,
}

impl Shift {
    pub fn applied_to(self, setup: &Setup) -> Setup {
        let mut setup = setup.clone();
        for unit in &mut setup.units {
            unit.hex = [(self.from, self.to), (self.to, self.from)]
                .into_iter()
                .find(|pair| pair.0 == unit.hex)
                .map_or(unit.hex, |pair| pair.1);
        }
        setup
    }
}

/// Where a group's units may be put: its own half, or anywhere if it does not keep to that, but never on a rock
/// or on another's unit.
pub fn open_hexes(rules: &Rules, setup: &Setup, group: Group) -> HexSet {
    let half = if group.faces_down() { HexSet::ALL - HexSet::HOME } else { HexSet::HOME };
    let area = if setup.group(group).all(|unit| half.contains(unit.hex)) { half } else { HexSet::ALL };
    area - rules.under(setup.twist).rocks()
        - setup.units.iter().filter(|unit| unit.group != group).map(|unit| unit.hex).collect()
}

#[derive(Debug, Clone, PartialEq)]
pub struct Job {
    pub rules: Arc<Rules>,
    pub original: Setup,
    pub trial: Setup,
    pub group: Group,
    /// Whether to look for the best single move from `trial`.
    pub search: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Answer {
    Progress {
        percent: usize,
    },
    /// The best move, or none if nothing beats standing still. Odds for it follow.
    Best(Option<Shift>),
    Odds {
        before: Box<Tally>,
        after: Box<Tally>,
    },
}

impl Job {
    /// Works until it is done, or until `answer` says that nobody is listening.
    pub fn run(&self, mut answer: impl FnMut(Answer) -> ControlFlow<()>) -> ControlFlow<()> {
        let mut trial = self.trial.clone();
        if self.search {
            let best = self.best_move(&mut answer)?;
            trial = best.map_or(trial, |shift| shift.applied_to(&self.trial));
            answer(Answer::Best(best))?;
        }
        let tally = |setup: &Setup| Box::new(Tally::of(&self.rules, setup, Engine::Full, RUNS));
        let before = tally(&self.original);
        answer(Answer::Odds { after: if trial == self.original { before.clone() } else { tally(&trial) }, before })
    }

    /// It chooses on other seeds than those that the odds are shown for, so that luck in choosing does not flatter it.
    fn best_move(&self, answer: &mut impl FnMut(Answer) -> ControlFlow<()>) -> ControlFlow<(), Option<Shift>> {
        let own: HexSet = self.trial.group(self.group).map(|unit| unit.hex).collect();
        let targets = open_hexes(&self.rules, &self.trial, self.group);
        let shifts = own.iter().flat_map(|from| targets.iter().map(move |to| Shift { from, to }));
        let mut candidates: Vec<Option<Shift>> =
            shifts.filter(|shift| !own.contains(shift.to) || shift.from < shift.to).map(Some).collect();
        let base = self.trial.with_seed(self.trial.seed.wrapping_add(RUNS));
        let total = candidates.len() as u64 * SCOUTING_RUNS + (FINALISTS as u64 + 1) * RUNS;
        let (mut done, mut told) = (0, None);
        for (runs, kept) in [(SCOUTING_RUNS, FINALISTS), (RUNS, 1)] {
            let mut ranked = Vec::new();
            for shift in candidates.into_iter().chain((kept == 1).then_some(None)) {
                let setup = shift.map_or_else(|| base.clone(), |shift| shift.applied_to(&base));
                ranked.push((Tally::of(&self.rules, &setup, Engine::Full, runs).merit(self.group), shift));
                done += runs;
                let percent = (done * 100 / total) as usize;
                if told.replace(percent) != Some(percent) {
                    answer(Answer::Progress { percent })?;
                }
            }
            ranked.sort_by_key(|&(merit, shift)| (std::cmp::Reverse(merit), shift.is_some()));
            candidates = ranked.into_iter().take(kept).map(|(_, shift)| shift).collect();
        }
        ControlFlow::Continue(candidates.first().copied().flatten())
    }
}
