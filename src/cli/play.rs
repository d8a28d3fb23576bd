//! `elements play`.

use anyhow::Result;
use clap::Args;

use super::options::{NewGame, misuse};
use crate::rules::GameMode;
use crate::session::Start;
use crate::terminal::local;
use crate::ui::NewGameKind;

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
    /// Practise: see your odds, ask a master, and take rounds back. It has no clock, and leaves no record
    #[arg(long, conflicts_with_all = ["daily", "resume", "clock"])]
    practice: bool,
    #[command(flatten)]
    game: NewGame,
}

impl Play {
    pub fn run(self) -> Result<()> {
        if self.daily && self.game.mode() != GameMode::Classic {
            return Err(misuse("the daily game is Classic; leave out --mode or --daily"));
        }
        let start = match self {
            Self { resume: true, .. } => Start::Continue,
            Self { daily: true, .. } => Start::New(NewGameKind::Daily),
            Self { practice: true, .. } => Start::New(NewGameKind::Practice),
            _ => Start::New(NewGameKind::Ordinary),
        };
        local::run(self.game.launch()?, start)
    }
}
