//! `elements play`.

use anyhow::Result;
use clap::Args;

use super::options::{NewGame, misuse};
use crate::rules::GameMode;
use crate::session::Start;
use crate::terminal::local;

/// Go straight into a game
#[derive(Args)]
#[command(
    after_help = "Examples:\n  elements play --difficulty hard --clock 45\n  elements play --mode augments --twist none\n  elements play --continue"
)]
pub struct Play {
    /// Play today's seed, which comes from the UTC date
    #[arg(long, conflicts_with = "seed")]
    daily: bool,
    /// Resume the saved game, which keeps its own rules and bots
    #[arg(long = "continue", conflicts_with_all = ["seed", "daily"])]
    resume: bool,
    #[command(flatten)]
    game: NewGame,
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.daily && self.game.mode() != GameMode::Classic {
            return Err(misuse("the daily game is Classic; leave out --mode or --daily"));
        }
        local::run(self.game.launch()?, if self.resume { Start::Continue } else { Start::New { daily: self.daily } })
    }
}
