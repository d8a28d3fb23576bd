//! Fits how much better or worse than its rating each augment does in each situation.

use enum_map::{Enum, EnumMap};
use indexmap::IndexMap;

use crate::lab::balance::picks::Pick;
use crate::rules::augments::Tier;
use crate::rules::opinions::{Factor, Opinions};
use crate::rules::{Named, RuleSet};

type Weights = EnumMap<Factor, f64>;

/// Each weight is pulled to 0 as if by so many picks in which its factor was one unit from its mean and changed nothing.
const PRIOR_PICKS: f64 = 50.0;
/// A weight of less than this many hundredths of a place is left out.
const SMALLEST_WEIGHT: i32 = 4;
/// The limit of a weight in the rule file.
const LARGEST_WEIGHT: i32 = 2000;

/// A situation in whole units, and the hundredths of a place that were gained from it.
struct Case {
    factors: Weights,
    gain: f64,
}

impl Case {
    /// Its gain leaves out what the augment's rating already explains.
    fn of(pick: &Pick, opinions: &Opinions) -> Self {
        Self {
            factors: pick.factors.map(|_, hundredths| f64::from(hundredths) / 100.0),
            gain: -100.0 * f64::from(pick.place) - f64::from(opinions.rating(pick.taken, pick.twist)),
        }
    }

    /// The same without the factors that depend on which augment was taken.
    fn of_seat_alone(&self) -> Self {
        let mut factors = self.factors;
        for factor in [Factor::Reach, Factor::Misfit, Factor::Clash, Factor::Accord] {
            factors[factor] = 0.0;
        }
        Self { factors, gain: self.gain }
    }
}

/// Replaces the leanings of `set` by those that these picks show.
pub fn fit(set: &mut RuleSet, picks: &[Pick]) {
    let mut cases_by_augment: IndexMap<_, Vec<Case>> = set.augments.list.keys().map(|&key| (key, Vec::new())).collect();
    for offer in &set.augments.offers {
        for &tier in Tier::ALL {
            let peers: Vec<&Pick> =
                picks.iter().filter(|pick| pick.round == offer.round && pick.tier == tier).collect();
            for (pick, case) in peers.iter().zip(surprises(&set.bots.opinions, &peers)) {
                cases_by_augment.entry(pick.taken).or_default().push(case);
            }
        }
    }
    cases_by_augment.retain(|_, cases| !cases.is_empty());
    set.bots.opinions.leanings =
        cases_by_augment.into_iter().map(|(key, cases)| (key, rounded(&regression(&cases)))).collect();
}

/// What each pick gained beyond its augment's rating, and beyond what a seat in its situation gains with any augment.
fn surprises(opinions: &Opinions, peers: &[&Pick]) -> Vec<Case> {
    let cases: Vec<Case> = peers.iter().map(|pick| Case::of(pick, opinions)).collect();
    let without_augments: Vec<Case> = cases.iter().map(Case::of_seat_alone).collect();
    let usual = regression(&without_augments);
    let surprise = |case: Case| Case { gain: case.gain - dot(&usual, &case.factors), ..case };
    cases.into_iter().map(surprise).collect()
}

fn dot(first: &Weights, second: &Weights) -> f64 {
    first.values().zip(second.values()).map(|(first, second)| first * second).sum()
}

/// Ridge regression, by solving its normal equations one weight at a time. The weight of `Always` is the intercept.
fn regression(cases: &[Case]) -> Weights {
    const SWEEPS: usize = 50 * Factor::LENGTH;
    let count = cases.len().max(1) as f64;
    let means = Weights::from_fn(|factor| cases.iter().map(|case| case.factors[factor]).sum::<f64>() / count);
    let mut products = EnumMap::<Factor, Weights>::default();
    let mut with_gain = Weights::default();
    for case in cases {
        let centred = Weights::from_fn(|factor| case.factors[factor] - means[factor]);
        for (factor, value) in centred {
            with_gain[factor] += value * case.gain;
            for (other, other_value) in centred {
                products[factor][other] += value * other_value;
            }
        }
    }
    let mut weights = Weights::default();
    for &factor in Factor::ALL.iter().cycle().take(SWEEPS * Factor::LENGTH) {
        weights[factor] = 0.0;
        weights[factor] =
            (with_gain[factor] - dot(&products[factor], &weights)) / (products[factor][factor] + PRIOR_PICKS);
    }
    weights[Factor::Always] = cases.iter().map(|case| case.gain).sum::<f64>() / count - dot(&weights, &means);
    weights
}

fn rounded(weights: &Weights) -> IndexMap<Factor, i32> {
    let whole =
        weights.iter().map(|(factor, weight)| (factor, (weight.round() as i32).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT)));
    whole.filter(|(_, weight)| weight.abs() >= SMALLEST_WEIGHT).collect()
}
