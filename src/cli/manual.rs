//! `elements manual`.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use clap::{Args, Command, CommandFactory};
use clap_mangen::Man;

/// Write the pages for `man`, one for each command
#[derive(Args)]
#[command(after_help = "Example:\n  elements manual ~/.local/share/man/man1")]
pub struct Manual {
    /// Where to write them. It is created if need be
    folder: PathBuf,
}

impl Manual {
    pub fn run(self) -> Result<()> {
        let mut elements = super::Cli::command().disable_help_subcommand(true);
        elements.build();
        let written = fs::create_dir_all(&self.folder).and_then(|()| write_pages(&elements, &self.folder));
        written.with_context(|| format!("cannot write the manual to {}", self.folder.display()))
    }
}

/// The page of a command, and those of its subcommands.
fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    let page = Man::new(command.clone()).source(concat!("elements ", env!("CARGO_PKG_VERSION")));
    let mut source = Vec::new();
    page.render(&mut source)?;
    // Without `.nf`, `man` would stretch and wrap the examples as if they were prose.
    let source = String::from_utf8_lossy(&source).replace(".SH EXTRA\n", ".SH NOTES\n.nf\n");
    fs::write(folder.join(page.get_filename()), source)?;
    command.get_subcommands().try_for_each(|subcommand| write_pages(subcommand, folder))
}
