//! Means and medians, each with its 95% interval.

use serde::Serialize;

use super::odds::Z95;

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

#[cfg(test)]
mod tests {
    use super::Figure;

    #[test]
    fn intervals_match_those_worked_out_by_hand() {
        let mean = Figure::mean([2.0, 4.0, 6.0, 8.0]);
        assert!(mean.value == 5.0 && (mean.ci95 - 2.53).abs() < 0.01, "{mean:?}");
        assert_eq!(Figure::percent([false; 100]), Figure { value: 0.0, ci95: 3.0, samples: 100 });
        assert_eq!(Figure::median((0..101).map(f64::from)), Figure { value: 50.0, ci95: 10.0, samples: 101 });
        assert_eq!(Figure::median([]), Figure::default());
        assert_eq!(Figure::mean([]).value.to_string(), "0");
    }
}
