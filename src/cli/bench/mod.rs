//! `elements bench`.

mod measuring;

use anyhow::Result;
use clap::Args;

use super::output;
use crate::lab::coach::RUNS;
use measuring::{FightSpeed, Figures};

/// Measure speed on a fixed workload, on one thread, for about ten seconds
#[derive(Args)]
#[command(after_help = "Example:\n  elements bench --json")]
pub struct Bench {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl Bench {
    pub fn run(self) -> Result<()> {
        let figures = Figures::measure()?;
        if self.json { output::json(&figures) } else { output::lines(describe(&figures)) }
    }
}

fn describe(figures: &Figures) -> Vec<String> {
    let estimate = &figures.quick_estimate;
    vec![
        format!("Fights, 9 against 9      {}", describe_rate(&figures.classic)),
        format!("Simulated time           {}", describe_time(&figures.classic)),
        format!("Fights with augments     {}", describe_rate(&figures.augments)),
        format!("Their simulated time     {}", describe_time(&figures.augments)),
        format!("Games of normal bots     {:.0} a second", figures.games_per_second),
        format!("A frame at 200x60        {:.0} microseconds", figures.frame_microseconds),
        format!("Seeking, longest fight   {:.0} microseconds", figures.seek_microseconds),
        format!("Odds over {RUNS} seeds      {:.1} ms", figures.odds_milliseconds),
        format!("A verdict, 9 against 9   {:.0} ms, the slowest of five", figures.verdict_milliseconds),
        format!("A whole game's review    {:.1} s", figures.game_review_seconds),
        format!("Seven hard bots          {:.1} ms in their slowest round", figures.hard_round_milliseconds),
        format!("Seven masters            {:.1} ms in their slowest round", figures.master_round_milliseconds),
        format!(
            "Quick estimate           {:.1} times as fast; same winner in {:.1}% of fights, {:.1}% between players",
            estimate.quick_speedup,
            estimate.quick_agreement * 100.0,
            estimate.quick_agreement_between_players * 100.0
        ),
    ]
}

fn describe_rate(speed: &FightSpeed) -> String {
    format!("{:.0} a second; signature {}", speed.fights as f64 / speed.seconds, speed.signature)
}

fn describe_time(speed: &FightSpeed) -> String {
    format!("{:.0} times real time", speed.simulated_seconds / speed.seconds)
}
