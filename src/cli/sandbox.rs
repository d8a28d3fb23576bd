//! `elements sandbox`.

use anyhow::Result;
use clap::Args;

use super::code::CodeSource;
use super::options::{Drawing, RulesFile};
use crate::lab::coach::Matchup;
use crate::session::{Launch, Start};
use crate::terminal::local;
use crate::ui::ScreenToOpen;

/// Build any fight on the board, and see its odds
#[derive(Args)]
#[command(after_help = "Examples:\n  elements sandbox\n  elements sandbox 'a: d4 tank fire; b: d5 wolf'")]
pub struct Sandbox {
    /// A fight code to start from, or the path of a file that holds one
    code: Option<String>,
    #[command(flatten)]
    rules: RulesFile,
    #[command(flatten)]
    drawing: Drawing,
}

impl Sandbox {
    pub fn run(self) -> Result<()> {
        let matchup = match &self.code {
            Some(code) => CodeSource::read(code)?.matchup(&self.rules)?,
            None => Matchup::empty(&self.rules.load()?),
        };
        let launch = Launch::new(matchup.rules.clone(), self.drawing.display());
        local::run(launch, Start::Show(Box::new(ScreenToOpen::Sandbox(matchup))))
    }
}
