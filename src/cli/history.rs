//! `elements history`.

use anyhow::Result;
use clap::Args;

use super::output;
use crate::lab::{self, history::Entry};
use crate::rules::Slug;
use crate::store::folder::Folder;
use crate::ui::styled::{self, StyledText};
use crate::ui::{HostInfo, history};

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
            found => output::plain(&describe(&found)),
        }
    }
}

fn describe(found: &lab::history::History) -> Vec<StyledText> {
    let mut lines = history::records(found);
    lines.push(StyledText::default());
    let mut games = history::games(found, &HostInfo::default()).into_iter();
    let heading = games.next();
    lines.extend(heading);
    for (line, entry) in games.zip(&found.games) {
        lines.push(line);
        lines.extend(describe_augments(entry));
    }
    lines
}

/// Nothing for a game without a twist and without augments.
fn describe_augments(entry: &Entry) -> Option<StyledText> {
    let augments: Vec<&str> = entry.augments.iter().map(Slug::as_str).collect();
    let twist = entry.twist.map(|twist| format!("twist: {twist}"));
    let augments = (!augments.is_empty()).then(|| format!("augments: {}", augments.join(", ")));
    let parts: Vec<String> = twist.into_iter().chain(augments).collect();
    (!parts.is_empty()).then(|| styled::text(format!("  {}", parts.join("; "))))
}
