//! `elements history`.

use anyhow::Result;
use clap::Args;

use super::output;
use crate::store::folder::Folder;
use crate::ui::history;
use crate::ui::styled::StyledText;

/// List your finished games, with averages and best results
#[derive(Args)]
#[command(after_help = "Example:\n  elements history --json")]
pub struct History {
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

impl History {
    pub fn run(self) -> Result<()> {
        match Folder::of_user()?.history()? {
            found if self.json => output::json(&found),
            found if found.games.is_empty() => output::lines(["No finished game yet. `elements play` starts one."]),
            found => {
                output::plain(&[history::records(&found), vec![StyledText::default()], history::games(&found)].concat())
            }
        }
    }
}
