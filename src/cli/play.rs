//! `elements play`.

use anyhow::Result;
use clap::Args;

use super::options::{NewGame, misuse};
use crate::lab::challenge::Challenge;
use crate::lab::ranks::Ranks;
use crate::session::Start;
use crate::terminal::local;
use crate::ui::{ChosenTwist, NewGameKind};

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
    /// Play at this ranked table, from 1 to 10. A top-two place opens the next
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Ranks::shipped().highest())))]
    #[arg(conflicts_with_all = ["daily", "resume", "practice", "difficulty", "rules"])]
    rank: Option<u8>,
    /// Play a friend's game, by the code from their end screen
    #[arg(long, value_name = "CODE")]
    #[arg(conflicts_with_all = ["daily", "resume", "practice", "rank", "seed", "difficulty", "mode", "twist"])]
    challenge: Option<String>,
    #[command(flatten)]
    game: NewGame,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let launch = self.game.launch()?;
        let kind = if let Some(code) = &self.challenge {
            NewGameKind::Challenge(Challenge::read(code, |mode| launch.rule_choice.rules_of(mode))?)
        } else if let Some(rank) = self.rank {
            NewGameKind::Ranked(rank)
        } else if self.daily {
            if launch.rule_choice.file.is_none() && launch.rule_choice.twist != ChosenTwist::BySeed {
                return Err(misuse("the daily game has the day's twist; leave out --twist or --daily"));
            }
            NewGameKind::Daily
        } else if self.practice {
            NewGameKind::Practice
        } else {
            NewGameKind::Ordinary
        };
        local::run(launch, if self.resume { Start::Continue } else { Start::New(kind) })
    }
}
