//! How likely a search is to try each option of one choice, and how results change that.

use crate::rules::Dice;

/// An option that places better by one is made this much likelier, as a factor on top of 1.
const LEARNING_RATE: f64 = 1.5;
/// Each option's result is shrunk as if it had this many more, exactly average, games.
const PRIOR_GAMES: f64 = 40.0;
/// The chance that stays spread over all options, so that an early mistake can be undone.
const EXPLORING_SHARE: f64 = 0.03;
/// Among ordered options, a game with one counts this much for its neighbours.
const NEIGHBOUR_WEIGHT: f64 = 0.25;

/// The chance of each option. They add up to 1.
#[derive(Debug, Clone)]
pub struct Chances(Vec<f64>);

impl Chances {
    pub fn even(options: usize) -> Self {
        Self(vec![1.0 / options as f64; options])
    }

    pub fn of(&self, option: usize) -> f64 {
        self.0[option]
    }

    pub fn likeliest(&self) -> usize {
        (0..self.0.len()).max_by(|&a, &b| self.0[a].total_cmp(&self.0[b])).unwrap_or(0)
    }

    pub fn draw(&self, dice: &mut Dice) -> usize {
        const STEPS: usize = 1 << 20;
        let mut left = dice.below(STEPS) as f64 / STEPS as f64;
        for (option, chance) in self.0.iter().enumerate() {
            if left < *chance {
                return option;
            }
            left -= chance;
        }
        self.0.len() - 1
    }

    /// Moves a share of the whole to one option.
    pub fn favour(&mut self, option: usize, share: f64) {
        for chance in &mut self.0 {
            *chance *= 1.0 - share;
        }
        self.0[option] += share;
    }

    /// Spreads a share of the whole evenly again.
    pub fn reopen(&mut self, share: f64) {
        let even = share / self.0.len() as f64;
        for chance in &mut self.0 {
            *chance = *chance * (1.0 - share) + even;
        }
    }

    /// Makes the options that placed well likelier. Each result is an option, and the place that it led to.
    pub fn learn(&mut self, results: &[(usize, f64)], is_ordered: bool) {
        let mean = results.iter().map(|&(_, place)| place).sum::<f64>() / results.len().max(1) as f64;
        for (option, chance) in self.0.iter_mut().enumerate() {
            let mut games = PRIOR_GAMES;
            let mut places_gained = 0.0;
            for &(tried, place) in results {
                let weight = match tried.abs_diff(option) {
                    0 => 1.0,
                    1 if is_ordered => NEIGHBOUR_WEIGHT,
                    _ => continue,
                };
                games += weight;
                places_gained += weight * (mean - place);
            }
            // This is close to an exponential, and unlike `exp` it gives the same bits on every machine.
            let step = LEARNING_RATE * places_gained / games;
            *chance *= if step > 0.0 { 1.0 + step } else { 1.0 / (1.0 - step) };
        }
        let total: f64 = self.0.iter().sum();
        for chance in &mut self.0 {
            *chance /= total;
        }
        self.reopen(EXPLORING_SHARE);
    }
}
