//! `elements balance`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use super::options::{ModeRules, Threads, one_of};
use super::output;
use super::progress_line::{self, ProgressLine};
use crate::lab::balance::findings::Findings;
use crate::lab::balance::{self, Effort, page};
use crate::store::{files, plan_file};

/// Search for the best plans, and report what is dominant or useless
#[derive(Args)]
#[command(after_help = "On two cores, quick takes about a minute and full up to half an hour.
Ctrl-C reports, and writes, what is finished.

Examples:
  elements balance --rules my.json --out found
  elements sim --rules my.json --policy plan:found/recipe.json --against hard")]
pub struct Balance {
    /// How hard to search and how much to measure
    #[arg(long, default_value = "quick", value_parser = one_of::<Effort>(), ignore_case = true)]
    effort: Effort,
    /// Write each plan that is found to this folder, and rules.json, whose bots play them
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Runs with different seeds share no game
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    rules: ModeRules,
}

impl Balance {
    pub fn run(self) -> Result<()> {
        let rules = self.rules.load()?;
        let progress = ProgressLine::of_stages()?;
        // A folder that cannot be made is better found before the search than after it.
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        }
        let findings = self.threads.run(|| balance::run(&rules, &self.effort.workload(), self.seed, &progress))?;
        progress.finish();
        if findings.interrupted {
            progress_line::tell_interrupted("before the end; the report holds what was finished");
        }
        // If the plans cannot be written, the report is still printed.
        let written = self.out.map_or(Ok(()), |folder| write_plans(&folder, &findings));
        let printed = if self.json { output::json(&findings) } else { output::write(page::page(&findings, &rules)) };
        written.and(printed)
    }
}

fn write_plans(folder: &Path, findings: &Findings) -> Result<()> {
    for found in &findings.plans {
        plan_file::write(&folder.join(format!("{}.json", found.name)), &found.plan)?;
    }
    let Some(adopted) = &findings.adopted else { return Ok(()) };
    files::write_atomically(&folder.join("rules.json"), format!("{:#}\n", serde_json::json!(adopted)).as_bytes())
}
