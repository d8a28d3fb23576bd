//! `elements ranks`.

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::options::{Threads, one_of};
use super::output;
use super::progress_line::ProgressLine;
use crate::lab::ranks::{self, BotMix, Ranks};
use crate::rules::GameMode;
use crate::store::folder::Folder;
use crate::store::progress::OWN_PROFILE;
use crate::ui::{self, styled};

/// List the ranked tables, with your best place at each and your rating
#[derive(Args)]
#[command(after_help = "Examples:\n  elements ranks --mode augments\n  elements ranks --calibrate 300 > ranks.json")]
pub struct RankedTables {
    /// Whose ratings to show
    #[arg(long, default_value = "classic", value_parser = one_of::<GameMode>(), ignore_case = true)]
    mode: GameMode,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    /// Rate the bots by so many games in each mode, choose even tables, and print them as the game's data file
    #[arg(long, value_name = "GAMES", value_parser = clap::value_parser!(u32).range(1..=1_000_000), conflicts_with = "mode")]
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
        let calibrated = self.threads.run(|| ranks::calibrate(games.into(), self.seed, &line))?;
        line.finish();
        let Ok(ranks) = calibrated else { bail!("interrupted before both modes were measured") };
        output::json(&ranks)
    }

    fn print_tables(&self) -> Result<()> {
        let progress = Folder::of_user()?.progress_file().load(OWN_PROFILE)?;
        let rating = progress.ratings[self.mode];
        if !self.json {
            let own = styled::text(format!("Your rating in {} is {}", self.mode, ui::ranks::rating(rating)));
            return output::plain(&[vec![own], ui::ranks::tables(&progress, self.mode)].concat());
        }
        let ranks = Ranks::shipped();
        let table = |(rank, mix): (u8, &BotMix)| {
            json!({
                "rank": rank,
                "bots": mix.bots(),
                "rating": mix.mean_points(&ranks.bots[self.mode]).round(),
                "open": rank <= progress.highest_open_rank(),
                "best_placement": progress.best_place_at(rank),
            })
        };
        let tables: Vec<_> = (1..).zip(&ranks.tables[self.mode]).map(table).collect();
        output::json(
            &json!({ "mode": self.mode, "rating": rating.rounded(), "rated_games": rating.games, "tables": tables }),
        )
    }
}
