//! `elements fit`.

use anyhow::Result;
use clap::Args;

use super::options::{ModeRules, Threads};
use super::output;
use super::progress::{self, Progress};
use crate::lab::tuning::{self, Workload};

/// Print a rule set with its traits, combinations and quick estimate fitted by measurement
#[derive(Args)]
#[command(
    after_help = "Each trait tier and combination is made to add about 7 points of win rate. It takes about a minute.
Ctrl-C prints what has been fitted so far.

Example:
  elements fit --rules my.json > fitted.json"
)]
pub struct Fit {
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
        let progress = Progress::of_stages()?;
        let (fitted, result) = self.threads.run(|| tuning::fit(&rules, Workload::USUAL, self.seed, &progress))?;
        progress.finish();
        if result.is_err() {
            progress::tell_interrupted("before the end; the numbers are only partly fitted");
        }
        output::json(&fitted)
    }
}
