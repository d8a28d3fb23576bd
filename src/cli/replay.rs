//! `elements replay`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use clap::Args;

use super::options::Drawing;
use super::output;
use crate::session::{Launch, Start};
use crate::store::folder::Folder;
use crate::store::format;
use crate::table::{self, ENGINE_REVISION};
use crate::terminal::local;
use crate::ui::ScreenToOpen;

/// Browse a recorded game, or check that it still plays as recorded
#[derive(Args)]
#[command(after_help = "Examples:\n  elements replay\n  elements replay --verify")]
pub struct Replay {
    /// The record; by default, that of your last game
    file: Option<PathBuf>,
    /// Play every recorded command again, and name the first round that differs
    #[arg(long)]
    verify: bool,
    #[command(flatten)]
    drawing: Drawing,
}

/// A recorded game and its path. Without a file, it is the player's last.
pub fn read(file: Option<PathBuf>) -> Result<(PathBuf, table::Replay)> {
    let path = match file {
        Some(path) => path,
        None => Folder::of_user()?
            .replays()
            .pop()
            .context("no game has been recorded yet; finish one with `elements play`")?,
    };
    let replay = format::read(&path)?;
    Ok((path, replay))
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let (path, replay) = read(self.file)?;
        if !self.verify {
            let launch = Launch::new(replay.rules.clone(), self.drawing.display());
            return local::run(launch, Start::Show(Box::new(ScreenToOpen::Replay(Box::new(replay)))));
        }
        let Err(divergence) = replay.verify() else {
            return output::lines([format!(
                "{}: all {} rounds play as recorded.",
                path.display(),
                replay.rounds.len()
            )]);
        };
        let fault = format!("{}: {divergence}", path.display());
        match replay.other_engine_revision(divergence.round) {
            Some(revision) => bail!("{fault}; it is from engine revision {revision}, and this is {ENGINE_REVISION}"),
            None => bail!(fault),
        }
    }
}
