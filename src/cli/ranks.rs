//! `elements ranks`.

use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{Threads, one_of};
use super::output;
use super::progress_line::{self, ProgressLine};
use crate::lab::ranks::{self, BotMix, Ranks};
use crate::rules::{GameMode, Named};
use crate::store::folder::Folder;
use crate::store::progress::OWN_PROFILE;
use crate::ui::{self, styled};

/// List the ranked tables, with your best place at each and your rating
#[derive(Args)]
#[command(after_help = "Examples:\n  elements ranks --mode augments\n  elements ranks --calibrate 300 > ranks.json")]
pub struct RankedTables {
    /// Whose ratings to show; by default, Classic's. With --calibrate, the only mode to measure
    #[arg(long, value_parser = one_of::<GameMode>(), ignore_case = true)]
    mode: Option<GameMode>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Rate the bots by so many games in each mode, choose even tables, and print them as the game's data file
    #[arg(long, value_name = "GAMES", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    calibrate: Option<u32>,
    /// The seed of the first of those games
    #[arg(long, value_name = "N", default_value_t = 0, requires = "calibrate")]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
}

impl RankedTables {
    pub fn run(self) -> Result<()> {
        match self.calibrate {
            Some(games) => self.print_calibration(games),
            None => self.print_tables(),
        }
    }

    fn print_calibration(&self, games: u32) -> Result<()> {
        let line = ProgressLine::of_stages()?;
        let mut ranks = Ranks::shipped().clone();
        let modes = self.mode.as_ref().map_or(GameMode::ALL, std::slice::from_ref);
        let is_stopped_in =
            |&&mode: &&GameMode| ranks::calibrate(&mut ranks, mode, games.into(), self.seed, &line).is_err();
        let unfinished = self.threads.run(|| modes.iter().find(is_stopped_in))?;
        line.finish();
        if let Some(mode) = unfinished {
            progress_line::tell_interrupted(&format!("in {mode}; only the modes before it have new numbers"));
        }
        output::json(&ranks)
    }

    fn print_tables(&self) -> Result<()> {
        let mode = self.mode.unwrap_or_default();
        let progress = Folder::of_user()?.progress_file().load(OWN_PROFILE)?;
        let rating = progress.ratings[mode];
        if !self.json {
            let own = styled::text(format!("Your rating in {} is {}", mode, ui::ranks::rating(rating)));
            return output::plain(&[vec![own], ui::ranks::tables(&progress, mode)].concat());
        }
        let ranks = Ranks::shipped();
        let table = |(rank, mix): (u8, &BotMix)| {
            json!({
                "rank": rank,
                "bots": mix.bots(),
                "rating": mix.mean_points(&ranks.bots[mode]).round(),
                "open": rank <= progress.highest_open_rank(),
                "best_placement": progress.best_place_at(rank),
            })
        };
        let tables: Vec<_> = (1..).zip(&ranks.tables[mode]).map(table).collect();
        output::json(
            &json!({ "mode": mode, "rating": rating.rounded(), "rated_games": rating.games, "tables": tables }),
        )
    }
}
