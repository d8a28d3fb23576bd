//! Strength multipliers from end boards.
//!
//! Winners have more avatars and more stars, so raw placements would only say that winners win. A feature is instead
//! compared with the usual place of boards as large as those of its [peers](Feature::peers): a three-star fire tank
//! with boards as large as those that have any three-star tank. The sizes of its own boards would not do. A strong
//! element survives long enough to build large boards, so allowing for their size would hide its strength.
//!
//! The gain is then shrunk towards its category's mean, as if there were [`PRIOR_BOARDS`] more, exactly average boards.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::augment_ratings::{AugmentLearner, AugmentRatings, AugmentedSeat};
use super::features::{Feature, Peers};
use super::places::MIDDLE_PLACE;
use super::summary::read_board;
use crate::rules::{Checksum, Rules, Slug};

/// A result is shrunk as if there were so many more boards, all exactly average.
pub const PRIOR_BOARDS: f64 = 50.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BoardSize {
    avatars: usize,
    stars: usize,
}

#[derive(Debug, Clone, Copy, Default)]
struct Sample {
    boards: u64,
    sum_of_places: u64,
}

impl Sample {
    fn add(&mut self, placement: u8) {
        self.boards += 1;
        self.sum_of_places += u64::from(placement);
    }
}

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
    /// With the usual place of its peers taken out, before shrinking.
    pub adjusted_placement: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Strengths {
    pub fingerprint: Checksum,
    pub boards: u64,
    pub drift: Drift,
    /// By category, the strongest first.
    pub strengths: BTreeMap<String, Vec<Strength>>,
    /// Left out of a file where the games had no augments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opinions: Option<AugmentRatings>,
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
    all: BTreeMap<BoardSize, Sample>,
    features: BTreeMap<Feature, BTreeMap<BoardSize, Sample>>,
    augments: AugmentLearner<'r>,
}

impl<'r> Learner<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        Self {
            rules,
            fingerprint: rules.fingerprint().to_string(),
            drift: Drift::default(),
            all: BTreeMap::new(),
            features: BTreeMap::new(),
            augments: AugmentLearner::new(rules),
        }
    }

    /// Takes one seat as the archive has it.
    pub fn add(&mut self, fingerprint: &str, placement: u8, board: &str) {
        if fingerprint != self.fingerprint {
            self.drift.other_rules += 1;
            return;
        }
        let Some(board) = read_board(board) else {
            self.drift.unknown_names += 1;
            return;
        };
        let size = BoardSize { avatars: board.len(), stars: board.iter().map(|(_, fighter)| fighter.stars()).sum() };
        self.all.entry(size).or_default().add(placement);
        for feature in Feature::of(self.rules, &board) {
            self.features.entry(feature).or_default().entry(size).or_default().add(placement);
        }
    }

    /// Takes one game's twist and augments. A game of other rules is left out, and its boards count as the drift.
    pub fn add_augments(
        &mut self,
        fingerprint: &str,
        twist: Option<Slug>,
        subject: usize,
        seats: &[AugmentedSeat<'_>],
    ) {
        if let Some(subject) = seats.get(subject).filter(|_| fingerprint == self.fingerprint) {
            self.augments.add_game(twist, subject.placement, seats);
        }
    }

    /// For each group of peers, the mean place of boards that are as large as theirs.
    fn usual_places(&self) -> BTreeMap<Peers, f64> {
        let mut totals = BTreeMap::<Peers, (f64, f64)>::new();
        for (feature, samples) in &self.features {
            let (boards, places) = totals.entry(feature.peers()).or_default();
            for (size, sample) in samples {
                let same_size = self.all[size];
                *boards += sample.boards as f64;
                *places += sample.boards as f64 * same_size.sum_of_places as f64 / same_size.boards as f64;
            }
        }
        totals.into_iter().map(|(peers, (boards, places))| (peers, places / boards)).collect()
    }

    pub fn finish(&self) -> Strengths {
        let usual_places = self.usual_places();
        let mut strengths = BTreeMap::<String, Vec<Strength>>::new();
        for (feature, samples) in &self.features {
            let boards: u64 = samples.values().map(|sample| sample.boards).sum();
            let places: u64 = samples.values().map(|sample| sample.sum_of_places).sum();
            let mean_placement = places as f64 / boards as f64;
            let gain = usual_places[&feature.peers()] - mean_placement;
            let strength = Strength::unranked(feature.to_string(), boards, mean_placement, gain);
            strengths.entry(feature.category().into()).or_default().push(strength);
        }
        strengths.extend(self.augments.categories());
        for category in strengths.values_mut() {
            rank(category);
        }
        Strengths {
            fingerprint: self.rules.fingerprint(),
            boards: self.all.values().map(|sample| sample.boards).sum(),
            drift: self.drift,
            strengths,
            opinions: self.augments.ratings(),
        }
    }
}

/// Sets each entry's multiplier against the category's mean, and puts the strongest first.
fn rank(category: &mut [Strength]) {
    let sum_of_places = |entry: &Strength| entry.samples as f64 * entry.adjusted_placement;
    let boards: f64 = category.iter().map(|entry| entry.samples as f64).sum();
    let mean = category.iter().map(sum_of_places).sum::<f64>() / boards;
    for entry in category.iter_mut() {
        entry.multiplier = mean * (entry.samples as f64 + PRIOR_BOARDS) / (sum_of_places(entry) + PRIOR_BOARDS * mean);
        // No archive supports more than four decimals, and so few are read back from JSON exactly.
        for figure in [&mut entry.multiplier, &mut entry.mean_placement, &mut entry.adjusted_placement] {
            *figure = (*figure * 1e4).round() / 1e4;
        }
    }
    category.sort_by(|a, b| b.multiplier.total_cmp(&a.multiplier));
}

impl Strength {
    /// It has no multiplier until its category is ranked. `gain` is in places, over its peers.
    pub(super) fn unranked(name: String, samples: u64, mean_placement: f64, gain: f64) -> Self {
        Self { name, multiplier: 1.0, samples, mean_placement, adjusted_placement: (MIDDLE_PLACE - gain).max(1.0) }
    }

    pub fn tier(&self) -> char {
        let floors = [(1.06, 'S'), (1.02, 'A'), (0.98, 'B'), (0.94, 'C')];
        floors.into_iter().find(|&(floor, _)| self.multiplier >= floor).map_or('D', |(_, tier)| tier)
    }
}
