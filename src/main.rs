//! Elements, an auto-battler for the terminal.
//!
//! The modules, from the top down, are `cli`, `server`, `terminal`, `api`, `session`, `store`, `ui`, `lab`, `table`,
//! `bot`, `game`, `combat` and `rules`. Each imports only from those below it.

mod api;
mod bot;
mod cli;
mod combat;
mod game;
mod lab;
mod rules;
mod server;
mod session;
mod store;
mod table;
mod terminal;
mod ui;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

/// Wrong usage exits with 2, which clap sees to.
fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            if let Some(misuse) = error.downcast_ref::<clap::Error>() {
                misuse.exit();
            }
            let _ = writeln!(io::stderr(), "elements: {error:#}");
            ExitCode::FAILURE
        }
    }
}
