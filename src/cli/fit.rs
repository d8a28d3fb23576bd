//! `elements fit`.

use anyhow::Result;
use clap::Args;

use super::options::{ModeRules, Threads, one_of};
use super::output;
use super::progress_line::{self, ProgressLine};
use crate::lab::tuning::{self, FitWorkload, Part};
use crate::rules::Named;

/// Print a rule set with its traits, combinations, bots' plans and quick estimate fitted by measurement
#[derive(Args)]
#[command(
    after_help = "A trait tier or combination that clearly adds under 5 or over 9.5 points of win rate is moved towards 7.
The whole fit takes about five minutes on two cores.
Ctrl-C prints what has been fitted so far.

Example:
  elements fit --rules my.json > fitted.json"
)]
pub struct Fit {
    /// Fit only these parts, separated by commas
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = one_of::<Part>(), ignore_case = true)]
    only: Vec<Part>,
    /// Runs with different seeds share no fight
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rules: ModeRules,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.load()?;
        let parts = if self.only.is_empty() { Part::ALL } else { &self.only };
        let progress = ProgressLine::of_stages()?;
        let (fitted, result) =
            self.threads.run(|| tuning::fit(&rules, parts, FitWorkload::USUAL, self.seed, &progress))?;
        progress.finish();
        if result.is_err() {
            progress_line::tell_interrupted("before the end; the numbers are only partly fitted");
        }
        output::json(&fitted)
    }
}
