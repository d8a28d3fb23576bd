//! Means, medians and chances, with their 95% intervals.

use std::collections::BTreeMap;

use serde::Serialize;

/// Standard deviations to either side of a 95% interval.
pub const Z95: f64 = 1.96;

/// A measured figure. The true value is within `ci95` of it, 19 times in 20.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Figure {
    pub value: f64,
    pub ci95: f64,
    pub samples: usize,
}

impl Figure {
    /// The mean of independent values.
    pub fn mean(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let count = values.len().max(1) as f64;
        // The sum of nothing is -0, which would be printed with its sign.
        let mean = (values.iter().sum::<f64>() + 0.0) / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        let variance = squares / (count - 1.0).max(1.0);
        Self { value: mean, ci95: Z95 * (variance / count).sqrt(), samples: values.len() }
    }

    /// The difference of two independent figures. It has the samples of the one that has fewer.
    pub fn minus(self, other: Self) -> Self {
        let ci95 = (self.ci95 * self.ci95 + other.ci95 * other.ci95).sqrt();
        Self { value: self.value - other.value, ci95, samples: self.samples.min(other.samples) }
    }

    /// How often something is true, in percent. One that is never or always true gets the "rule of three".
    pub fn percent(cases: impl IntoIterator<Item = bool>) -> Self {
        let figure = Self::mean(cases.into_iter().map(|holds| if holds { 100.0 } else { 0.0 }));
        let ci95 = if figure.ci95 > 0.0 { figure.ci95 } else { 300.0 / figure.samples.max(3) as f64 };
        Self { ci95, ..figure }
    }

    /// The median. Its interval reaches to the further of the two ranks that enclose it 19 times in 20.
    pub fn median(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        let Some(last) = values.len().checked_sub(1) else { return Self::default() };
        let middle = values.len() / 2;
        let reach = (Z95 * (values.len() as f64).sqrt() / 2.0).ceil() as usize;
        let median = values[middle];
        let below = median - values[middle.saturating_sub(reach)];
        let above = values[(middle + reach).min(last)] - median;
        Self { value: median, ci95: below.max(above), samples: values.len() }
    }
}

/// Wilson's 95% interval for a chance, which keeps a width even when every run, or none, was won.
pub fn wilson_interval(wins: u64, runs: u64) -> [f64; 2] {
    let runs = runs.max(1) as f64;
    let chance = wins as f64 / runs;
    let pull = Z95 * Z95 / runs;
    let half = Z95 * (chance * (1.0 - chance) / runs + pull / (4.0 * runs)).sqrt();
    [-half, half].map(|half| ((chance + pull / 2.0 + half) / (1.0 + pull)).clamp(0.0, 1.0))
}

/// How often each value was seen.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Histogram(BTreeMap<u32, u64>);

impl Histogram {
    pub fn add(&mut self, value: u32) {
        *self.0.entry(value).or_default() += 1;
    }

    fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The share of the values that pass a test, from 0 to 1.
    pub fn share(&self, passes: impl Fn(u32) -> bool) -> f64 {
        let passing: u64 = self.0.iter().filter(|&(&value, _)| passes(value)).map(|(_, count)| count).sum();
        passing as f64 / self.total().max(1) as f64
    }

    /// 0 if there are no values.
    pub fn median(&self) -> f64 {
        let lower = self.value_at(self.total().saturating_sub(1) / 2);
        let upper = self.value_at(self.total() / 2);
        f64::from(lower + upper) / 2.0
    }

    /// The value that a sorted list of them all would have at an index.
    fn value_at(&self, index: u64) -> u32 {
        let mut seen = 0;
        for (&value, count) in &self.0 {
            seen += count;
            if index < seen {
                return value;
            }
        }
        0
    }
}
