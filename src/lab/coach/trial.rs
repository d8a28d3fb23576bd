//! Fighting a matchup many times, and finding the best of several without spending many fights on the poor ones.

use std::ops::{AddAssign, ControlFlow};

use enum_map::EnumMap;

use super::{Matchup, Odds, OnProgress};
use crate::combat::{Bonuses, Fight, Group, Outcome};
use crate::lab::statistics::wilson_interval;

/// The fights behind every chance that the coach states.
pub const RUNS: u64 = 300;
/// A difference is clear if it is this many standard errors, and at least [`LEAST_GAIN`].
const CLEAR_ERRORS: f64 = 2.5;
const LEAST_GAIN: f64 = 0.05;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Chance {
    pub wins: u64,
    pub runs: u64,
}

impl Chance {
    /// From 0 to 1.
    pub fn share(self) -> f64 {
        self.wins as f64 / self.runs.max(1) as f64
    }

    /// The 95% interval.
    pub fn interval(self) -> [f64; 2] {
        wilson_interval(self.wins, self.runs)
    }

    pub fn is_clearly_above(self, other: Self) -> bool {
        let gain = self.share() - other.share();
        let pooled = Self { wins: self.wins + other.wins, runs: self.runs + other.runs }.share();
        let variance = pooled * (1.0 - pooled) * (1.0 / self.runs as f64 + 1.0 / other.runs as f64);
        gain >= LEAST_GAIN && gain >= CLEAR_ERRORS * variance.sqrt()
    }
}

/// Where a run of seeds begins, counted from the fight's own seed.
#[derive(Debug, Clone, Copy)]
pub(in crate::lab) struct SeedOffset(u64);

impl SeedOffset {
    /// For every figure that is stated. No search uses them, so luck in a search cannot flatter its result.
    pub const STATED: Self = Self(1);
    pub const SEARCH: Self = Self(1 + RUNS);
    /// For judging a puzzle. They are far beyond any search's.
    pub const PROOF: Self = Self(1_000_000);
}

/// The sum of some fights.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::lab) struct Score {
    pub chance: Chance,
    /// For each fight, the share of its life that the side kept, less the share that its enemies kept.
    life_lead: f64,
    /// The enemy's surviving stars, in the fights that were not won.
    pub enemy_stars: u64,
}

impl Score {
    /// Wins count most. The lead in life tells apart line-ups that always lose, and is far less noisy.
    pub fn merit(&self) -> f64 {
        self.chance.wins as f64 + self.life_lead
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.chance.wins += other.chance.wins;
        self.chance.runs += other.chance.runs;
        self.life_lead += other.life_lead;
        self.enemy_stars += other.enemy_stars;
    }
}

/// A matchup, with bonuses that need not be those that its elements would give.
pub(in crate::lab) struct Trial {
    pub matchup: Matchup,
    pub bonuses: EnumMap<Group, Bonuses>,
}

impl Trial {
    pub fn of(matchup: Matchup) -> Self {
        Self { bonuses: matchup.setup.bonuses(&matchup.rules), matchup }
    }

    /// Each fight's seed and score.
    pub fn fights(&self, offset: SeedOffset, runs: u64) -> impl Iterator<Item = (u64, Score)> {
        let mut setup = self.matchup.setup.clone();
        let first = setup.seed.wrapping_add(offset.0);
        (0..runs).map(move |run| {
            setup.seed = first.wrapping_add(run);
            let outcome = Fight::with_bonuses(&self.matchup.rules, &setup, &self.bonuses).finish();
            (setup.seed, self.score_of(&outcome))
        })
    }

    pub fn score(&self, offset: SeedOffset, runs: u64) -> Score {
        let mut sum = Score::default();
        for (_, score) in self.fights(offset, runs) {
            sum += score;
        }
        sum
    }

    pub fn odds(&self, offset: SeedOffset, runs: u64) -> Odds {
        let mut fights: Vec<_> = self.fights(offset, runs).collect();
        fights.sort_by(|(_, first), (_, second)| first.merit().total_cmp(&second.merit()));
        let wins = fights.iter().map(|(_, score)| score.chance.wins).sum();
        Odds { chance: Chance { wins, runs }, typical_seed: fights[fights.len() / 2].0 }
    }

    pub fn stated_score(&self) -> Score {
        self.score(SeedOffset::STATED, RUNS)
    }

    fn score_of(&self, outcome: &Outcome) -> Score {
        let matchup = &self.matchup;
        let share_kept = |of_enemies: bool| {
            let units = outcome.units.iter().filter(|unit| matchup.is_enemy(unit.group) == of_enemies);
            let left: f64 = units.clone().map(|unit| f64::from(unit.life)).sum();
            let whole: f64 = units.map(|unit| f64::from(matchup.rules.stats(unit.fighter).life)).sum();
            left / whole.max(1.0)
        };
        let enemy_winner = outcome.winner.filter(|&winner| matchup.is_enemy(winner));
        let is_won = outcome.winner.is_some() && enemy_winner.is_none();
        Score {
            chance: Chance { wins: is_won.into(), runs: 1 },
            life_lead: share_kept(false) - share_kept(true),
            enemy_stars: enemy_winner.map_or(0, |winner| outcome.stars_left(winner) as u64),
        }
    }
}

/// One stage of a search: every entry that is left fights so many times, and the best few go on.
#[derive(Debug, Clone, Copy)]
pub(in crate::lab) struct Heat {
    pub runs: u64,
    pub kept: usize,
}

/// The entries that get through all heats, each with the trial that it stands for.
pub(in crate::lab) fn best_of<T>(
    entries: Vec<(T, Trial)>,
    heats: &[Heat],
    on_progress: OnProgress<'_>,
) -> ControlFlow<(), Vec<(T, Trial)>> {
    let mut field: Vec<_> = entries.into_iter().map(|entry| (Score::default(), entry)).collect();
    let mut offset = SeedOffset::SEARCH;
    for (heats_done, heat) in heats.iter().enumerate() {
        let starters = field.len();
        if starters <= heat.kept {
            continue;
        }
        for (index, (score, (_, trial))) in field.iter_mut().enumerate() {
            *score += trial.score(offset, heat.runs);
            let heat_share = (index + 1) as f64 / starters as f64;
            on_progress((heats_done as f64 + heat_share) / heats.len() as f64)?;
        }
        field.sort_by(|(first, _), (second, _)| second.merit().total_cmp(&first.merit()));
        field.truncate(heat.kept);
        offset.0 += heat.runs;
    }
    ControlFlow::Continue(field.into_iter().map(|(_, entry)| entry).collect())
}
