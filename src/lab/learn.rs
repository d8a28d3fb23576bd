//! Strength multipliers from end boards.
//!
//! Winners have more avatars and more stars, so raw placements would only say that winners win. A feature is instead
//! held against the place that is usual for the sizes and star totals on which its [shape](Feature::shape) is found:
//! a three-star fire tank against boards as large as those with any three-star tank. Its own boards' sizes would not
//! do. A strong element survives to build large boards, and allowing for that would cancel the very strength.
//!
//! The gain is then shrunk towards its category's mean, as if there were [`PRIOR_BOARDS`] more, exactly average boards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::features::Feature;
use super::summary::read_board;
use crate::game::SEATS;
use crate::rules::{Checksum, Rules};

pub const PRIOR_BOARDS: f64 = 50.0;
const MIDDLE_PLACE: f64 = (SEATS as f64 + 1.0) / 2.0;

/// A board's avatars and its stars.
type Bulk = (usize, usize);

/// Boards, and the sum of their places.
#[derive(Debug, Clone, Copy, Default)]
struct Sample(u64, u64);

/// The boards that were left out.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drift {
    pub other_rules: u64,
    pub unknown_names: u64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    pub name: String,
    /// Above 1 is better than its category.
    pub multiplier: f64,
    pub samples: u64,
    pub mean_placement: f64,
    /// With size and stars taken out, before shrinking.
    pub adjusted_placement: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Strengths {
    pub fingerprint: Checksum,
    pub boards: u64,
    pub drift: Drift,
    /// By category, the strongest first.
    pub strengths: BTreeMap<String, Vec<Strength>>,
}

/// Points to the strengths that were learned last.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct LatestStrengths {
    pub fingerprint: Checksum,
    pub file: String,
}

pub struct Learner<'r> {
    rules: &'r Rules,
    fingerprint: String,
    drift: Drift,
    all: BTreeMap<Bulk, Sample>,
    features: BTreeMap<Feature, BTreeMap<Bulk, Sample>>,
}

impl<'r> Learner<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            rules,
            fingerprint: rules.fingerprint().to_string(),
            drift: Drift::default(),
            all: BTreeMap::new(),
            features: BTreeMap::new(),
        }
    }

    /// Takes one seat as the archive has it.
    pub fn add(&mut self, fingerprint: &str, placement: u8, board: &str) {
        if fingerprint != self.fingerprint {
            return self.drift.other_rules += 1;
        }
        let Some(board) = read_board(board) else { return self.drift.unknown_names += 1 };
        let bulk = (board.len(), board.iter().map(|unit| unit.1.stars()).sum());
        let count = |samples: &mut BTreeMap<Bulk, Sample>| {
            let sample = samples.entry(bulk).or_default();
            *sample = Sample(sample.0 + 1, sample.1 + u64::from(placement));
        };
        count(&mut self.all);
        Feature::of(self.rules, &board)
            .into_iter()
            .for_each(|feature| count(self.features.entry(feature).or_default()));
    }

    pub fn finish(&self) -> Strengths {
        let mut shapes = BTreeMap::<_, (f64, f64)>::new();
        for (feature, samples) in &self.features {
            let (peers, usual_places) = shapes.entry(feature.shape()).or_default();
            for (bulk, sample) in samples {
                *peers += sample.0 as f64;
                *usual_places += sample.0 as f64 * self.all[bulk].1 as f64 / self.all[bulk].0 as f64;
            }
        }
        let mut strengths = BTreeMap::<String, Vec<Strength>>::new();
        for (feature, samples) in &self.features {
            let (boards, places) = samples.values().fold((0, 0), |sum, sample| (sum.0 + sample.0, sum.1 + sample.1));
            let (peers, usual_places) = shapes[&feature.shape()];
            let excess = places as f64 / boards as f64 - usual_places / peers;
            strengths.entry(feature.category().into()).or_default().push(Strength {
                name: feature.to_string(),
                multiplier: 1.0,
                samples: boards,
                mean_placement: places as f64 / boards as f64,
                adjusted_placement: (MIDDLE_PLACE + excess).max(1.0),
            });
        }
        for category in strengths.values_mut() {
            let weighted = |entry: &Strength| entry.samples as f64 * entry.adjusted_placement;
            let mean = category.iter().map(weighted).sum::<f64>()
                / category.iter().map(|entry| entry.samples as f64).sum::<f64>();
            for entry in category.iter_mut() {
                entry.multiplier =
                    mean * (entry.samples as f64 + PRIOR_BOARDS) / (weighted(entry) + PRIOR_BOARDS * mean);
                // Four places are more than any archive supports, and they survive a trip through JSON.
                for figure in [&mut entry.multiplier, &mut entry.mean_placement, &mut entry.adjusted_placement] {
                    *figure = (*figure * 1e4).round() / 1e4;
                }
            }
            category.sort_by(|a, b| b.multiplier.total_cmp(&a.multiplier));
        }
        Strengths {
            fingerprint: self.rules.fingerprint(),
            boards: self.all.values().map(|sample| sample.0).sum(),
            drift: self.drift,
            strengths,
        }
    }
}

impl Strength {
    pub fn tier(&self) -> char {
        let floors = [(1.06, 'S'), (1.02, 'A'), (0.98, 'B'), (0.94, 'C')];
        floors.into_iter().find(|&(floor, _)| self.multiplier >= floor).map_or('D', |(_, tier)| tier)
    }
}
