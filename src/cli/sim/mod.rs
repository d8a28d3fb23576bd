//! `elements sim`.

mod text;

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{ModeRules, Threads, misuse, one_of};
use super::output;
use super::policies::PolicyName;
use super::progress_line::{self, ProgressLine};
use super::twist::TwistChoice;
use crate::combat::Engine;
use crate::game::SEATS;
use crate::lab::batch::{Batch, Played};
use crate::lab::report::{Report, Tallies};
use crate::lab::simulation::Watcher;
use crate::rules::Named;
use crate::store::archive::{Archive, with_remedy};
use crate::ui::styled;

/// Play many games between bots, and report on them
#[derive(Args)]
#[command(
    after_help = "Policies: afk, random, econ, easy, normal, hard, master, mono:ELEMENT, narrow, wide, plan:FILE.
Ctrl-C reports, and keeps, the games that are finished.

Examples:
  elements sim --games 1000 --policy hard --against normal
  elements sim --games 200 --policy plan:my.json --against hard,master
  elements sim --games 500 --mode augments --twist none
  elements sim --games 5000 --rules my.json --db my.db"
)]
pub struct Sim {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed; each game takes the next
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How the seat under test plays
    #[arg(long, default_value = "normal")]
    policy: PolicyName,
    /// How the other seven play. Several, separated by commas, take the seats in turn
    #[arg(long, value_name = "POLICY", default_value = "normal", value_delimiter = ',')]
    against: Vec<PolicyName>,
    /// What decides the fights
    #[arg(long, default_value = "full", value_parser = one_of::<Engine>(), ignore_case = true)]
    engine: Engine,
    #[command(flatten)]
    threads: Threads,
    /// Add the games to this archive, which is created if need be
    #[arg(long, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: ModeRules,
    #[command(flatten)]
    twist: TwistChoice,
}

impl Sim {
    pub fn run(self) -> Result<()> {
        if self.against.len() >= SEATS {
            return Err(misuse("--against has seven seats to fill, so it takes at most seven policies"));
        }
        let batch = Batch {
            rules: self.twist.apply(self.rules.load()?)?,
            policy: self.policy.load()?,
            against: self.against.iter().map(PolicyName::load).collect::<Result<_>>()?,
            engine: self.engine,
        };
        let report = self.play(&batch)?;
        let interrupted = report.games < self.games;
        if interrupted {
            progress_line::tell_interrupted(&format!("after {} of {} games", report.games, self.games));
        }
        if !self.json {
            return output::lines(self.describe(&report));
        }
        let mut document = serde_json::to_value(&report)?;
        document["interrupted"] = interrupted.into();
        document["batch"] = json!({
            "seed": self.seed,
            "policy": self.policy.to_string(),
            "against": self.against_names(),
            "engine": self.engine,
            "fingerprint": batch.rules.fingerprint(),
        });
        if !batch.rules.twists.list.is_empty() {
            document["batch"]["twist"] = batch.rules.twists.chosen.as_str().into();
        }
        output::json(&document)
    }

    fn play(&self, batch: &Batch) -> Result<Report> {
        let progress = ProgressLine::counting(self.games, "games")?;
        let advise = |error: anyhow::Error| with_remedy(error, "move it away, or name another file with --db");
        let mut archive = self.db.as_deref().map(Archive::create).transpose().map_err(advise)?;
        let mut tallies = Tallies::default();
        let keep = |played: Played| {
            tallies.add(&batch.rules, &played);
            archive.as_mut().map_or(Ok(()), |archive| archive.store(&played.summary, None))
        };
        let result = self.threads.run(|| batch.run(self.seed, self.games, || progress.go_on(), keep))?;
        progress.finish();
        result.map_err(advise)?;

        let seated = [&self.policy].into_iter().chain(self.against.iter().cycle());
        let mut report = tallies.report(&batch.rules);
        report.tables.insert("policies", tallies.by_policy(seated.map(PolicyName::to_string)));
        Ok(report)
    }

    fn against_names(&self) -> String {
        self.against.iter().map(PolicyName::to_string).collect::<Vec<_>>().join(",")
    }

    fn describe(&self, report: &Report) -> Vec<String> {
        let players = format!("{} against seven {}", self.policy, self.against_names());
        let games = styled::count(report.games as usize, "game");
        let heading = format!("{players}: {games} from seed {}, {} engine", self.seed, self.engine.name());
        [vec![heading], text::report(report)].concat()
    }
}
