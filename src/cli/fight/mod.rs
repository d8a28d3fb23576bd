//! `elements fight`.

mod json;
mod text;

use anyhow::{Result, bail};
use clap::Args;

use super::code::Code;
use super::options::{self, Drawing, one_of};
use super::output;
use super::progress_line::{self, ProgressLine};
use crate::combat::{self, Engine, Setup};
use crate::lab::odds::Tally;
use crate::lab::simulation::Watcher;
use crate::rules::Rules;
use crate::session::{Launch, Start};
use crate::terminal::local;
use crate::ui::narrate::Narrator;
use crate::ui::{LocatedEvent, ScreenToOpen};

/// Run one fight, or give its odds over many
#[derive(Args)]
#[command(after_help = "Examples:
  elements fight 'a: d4 tank fire+wind, b2 archer water; b: d5 tank earth, c6 wolf' --trace
  elements fight 'mode: augments; a: d4 tank fire; b: d5 tank ice; augments a: elbow_room' --trace
  elements fight lost.txt --runs 1000
  elements fight lost.txt --watch")]
pub struct Fight {
    #[command(flatten)]
    code: Code,
    /// Fight this many times, with seeds that count on from the code's. Ctrl-C reports those that are finished
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=100_000_000))]
    runs: Option<u64>,
    /// The real engine, or the quick estimate, which has no board
    #[arg(long, default_value = "full", value_parser = one_of::<Engine>(), ignore_case = true)]
    engine: Engine,
    /// Print every event
    #[arg(long, conflicts_with = "runs")]
    trace: bool,
    /// Open the fight in the debugger
    #[arg(long, conflicts_with_all = ["runs", "trace", "json"])]
    watch: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    drawing: Drawing,
}

impl Fight {
    pub fn run(self) -> Result<()> {
        let (rules, setup) = self.code.load()?;
        if self.engine == Engine::Quick && (self.trace || self.watch) {
            return Err(options::misuse(
                "the quick estimate has no events to trace or watch; leave out --engine quick",
            ));
        }
        if self.engine == Engine::Quick && !setup.has_two_sides() {
            bail!("the quick estimate needs two sides, and this fight has more; use --engine full, or add alliances");
        }
        if self.watch {
            let launch = Launch::new(rules.clone(), self.drawing.display());
            return local::run(launch, Start::Show(Box::new(ScreenToOpen::Fight { rules, setup })));
        }
        match self.runs {
            Some(runs) => self.print_odds(&rules, &setup, runs),
            None => self.print_fight(&rules, &setup),
        }
    }

    fn print_odds(&self, rules: &Rules, setup: &Setup, runs: u64) -> Result<()> {
        let progress = ProgressLine::counting(runs, "fights")?;
        let tally = Tally::until_stopped(rules, setup, self.engine, runs, || progress.go_on());
        progress.finish();
        if tally.runs < runs {
            progress_line::tell_interrupted(&format!("after {} of {runs} fights", tally.runs));
        }
        if self.json { output::json(&tally.to_json(setup)) } else { output::lines(text::odds(setup, &tally)) }
    }

    fn print_fight(&self, rules: &Rules, setup: &Setup) -> Result<()> {
        let (mut outcome, recorded) = if self.trace {
            combat::Fight::record(rules, setup)
        } else {
            (self.engine.resolve(rules, setup), Vec::new())
        };
        outcome.units.sort_by_key(|unit| (unit.group, unit.start));
        let start = combat::Fight::new(rules, setup);
        let events = LocatedEvent::locate(&start, &recorded);
        let narrator = Narrator { fight: &start, viewer: None };
        if !self.json {
            let trace = events.iter().map(|located| text::event(&narrator, located));
            return output::lines(trace.chain(text::outcome(&outcome, self.engine)));
        }
        let mut document = json::outcome(setup, &outcome, self.engine);
        if self.trace {
            document["events"] = events.iter().map(|located| json::event(&narrator, located)).collect();
        }
        output::json(&document)
    }
}
