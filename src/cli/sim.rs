//! `elements sim`.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::options::{RulesFile, one_of};
use super::output;
use crate::bot::Policy;
use crate::combat::Engine;
use crate::lab::batch::Batch;
use crate::lab::report::{Report, Row, Tallies};
use crate::rules::Named;
use crate::store::archive::{Archive, with_remedy};
use crate::ui::styled;

/// Play many games between bots, and report on them
#[derive(Args)]
#[command(after_help = "Policies: afk, random, econ, easy, normal, hard, mono:ELEMENT, narrow, wide.
Ctrl-C reports, and keeps, the games that are finished.

Examples:
  elements sim --games 1000 --policy hard --against normal
  elements sim --games 5000 --rules my.json --db my.db")]
pub struct Sim {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; each game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How the seat under test plays
    #[arg(long, default_value = "normal")]
    policy: Policy,
    /// How the other seven play
    #[arg(long, value_name = "POLICY", default_value = "normal")]
    against: Policy,
    /// What decides the fights
    #[arg(long, default_value = "full", value_parser = one_of::<Engine>(), ignore_case = true)]
    engine: Engine,
    /// How many threads to use; by default, one for each core. It does not change the result
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Add the games to this archive, which is created if need be
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RulesFile,
}

impl Sim {
    pub fn run(self) -> Result<()> {
        let batch =
            Batch { rules: self.rules.load()?, policy: self.policy, against: self.against, engine: self.engine };
        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&stop))?;
        }
        let advise = |error: anyhow::Error| with_remedy(error, "move it away, or name another file with --db");
        let mut archive = self.db.as_deref().map(Archive::create).transpose().map_err(advise)?;
        let progress = ProgressBar::new(self.games)
            .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
        let go_on = || {
            progress.inc(1);
            !stop.load(Ordering::Relaxed)
        };
        let mut tallies = Tallies::default();
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into()).build()?;
        let result = threads.install(|| {
            batch.run(self.seed, self.games, go_on, |played| {
                tallies.add(&batch.rules, &played);
                archive.as_mut().map_or(Ok(()), |archive| archive.store(&played.summary, None))
            })
        });
        progress.finish_and_clear();
        result.map_err(advise)?;

        let report = tallies.report(&batch.rules);
        let interrupted = report.games < self.games;
        if interrupted {
            let _ = writeln!(std::io::stderr(), "elements: interrupted after {} of {} games", report.games, self.games);
        }
        if !self.json {
            return output::lines(self.describe(&report));
        }
        let mut document = serde_json::to_value(&report)?;
        document["interrupted"] = interrupted.into();
        document["batch"] = json!({
            "seed": self.seed, "policy": self.policy, "against": self.against, "engine": self.engine, "fingerprint": batch.rules.fingerprint(),
        });
        output::json(&document)
    }

    fn describe(&self, report: &Report) -> Vec<String> {
        let games = styled::count(report.games as usize, "game");
        let mut lines = vec![
            format!(
                "{} against seven {}: {games} from seed {}, {} engine",
                self.policy,
                self.against,
                self.seed,
                self.engine.name()
            ),
            String::new(),
            format!("Mean place {:.2} +/- {:.2} (95%)", report.mean_placement, report.placement_ci95),
        ];
        let most = report.placements.into_iter().max().unwrap_or(0);
        let bar = |count: u64| "#".repeat(styled::cells(count as i64, most as i64, 40));
        lines.extend(
            (1..)
                .zip(report.placements)
                .map(|(place, count)| format!("  {} {count:>7} {}", styled::ordinal(place), bar(count))),
        );
        lines.extend([
            String::new(),
            format!("Median game     {} rounds", report.median_rounds),
            format!(
                "Median fight    {} s; {:.1}% reach the time limit",
                report.median_fight_seconds,
                report.time_limit_share * 100.0
            ),
            format!(
                "Scarcest token  bottoms out at {}; runs dry in {:.1}% of games",
                report.pool_low_median,
                report.pool_dry_share * 100.0
            ),
            format!("Winners         {:.1}% field a three-star avatar", report.three_star_winner_share * 100.0),
        ]);
        let tables = [
            ("elements", "Leading element"),
            ("roles", "Leading role"),
            ("traits", "Trait and tier"),
            ("combinations", "Combination"),
            ("styles", "Style"),
            ("levels", "Final level"),
        ];
        for (key, title) in tables {
            lines.extend([String::new(), format!("{title:<18}{:>9}{:>12}{:>16}", "boards", "mean place", "wins")]);
            let line = |row: &Row| {
                format!(
                    "  {:<16}{:>9}{:>12.2} +/- {:.2}{:>7}",
                    row.name, row.boards, row.mean_placement, row.placement_ci95, row.wins
                )
            };
            lines.extend(report.tables[key].iter().map(line));
        }
        lines
    }
}
