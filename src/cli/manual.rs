//! `elements manual`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};

/// Write the pages for `man`, one for each command
#[derive(Args)]
#[command(after_help = "Example:\n  elements manual ~/.local/share/man/man1")]
pub struct Manual {
    /// Where to write them. It is created if need be
    folder: PathBuf,
}

impl Manual {
    pub fn run(self) -> Result<()> {
        let failure = || format!("cannot write the manual to {}", self.folder.display());
        std::fs::create_dir_all(&self.folder).with_context(failure)?;
        clap_mangen::generate_to(super::Cli::command(), &self.folder).with_context(failure)
    }
}
