//! `elements admin`.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::output;
use crate::server::admin::{self, Order, OrderReply};
use crate::store::folder::Folder;

/// Look after the server that runs in this ELEMENTS_HOME
#[derive(Args)]
#[command(after_help = "WHO is a name, a key's fingerprint or an address, as `elements admin status` shows it.

Examples:
  elements admin status
  elements admin say 'Restarting in five minutes'
  elements admin backup server.tar
  elements admin prune --older-than 90")]
pub struct Admin {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Who is online, the running games, and the load
    Status {
        /// Print one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Show a notice to everybody who is online
    Say {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Disconnect somebody. Their game is saved, and they can come back
    Kick { who: String },
    /// Disconnect somebody, and refuse their key from now on
    Ban { who: String },
    /// Let a banned key in again
    Unban { who: String },
    /// Take somebody off the leaderboards. Their rating begins again
    Unrank { who: String },
    /// Write a consistent copy of the server as a tar file, even while it runs
    Backup { file: PathBuf },
    /// List old replays, and profiles that have not been used for as long
    Prune {
        #[arg(long, value_name = "DAYS")]
        older_than: u32,
        /// Remove them
        #[arg(long)]
        yes: bool,
    },
}

impl Admin {
    pub fn run(self) -> Result<()> {
        let root = Folder::of_user()?.path("server");
        let wants_json = matches!(self.command, Command::Status { json: true });
        let order = match self.command {
            Command::Status { .. } => Order::Status,
            Command::Say { text } => Order::Say(text.join(" ")),
            Command::Kick { who } => Order::Kick(who),
            Command::Ban { who } => Order::Ban(who),
            Command::Unban { who } => Order::Unban(who),
            Command::Unrank { who } => Order::Unrank(who),
            Command::Prune { older_than, yes } => Order::Prune { days: older_than, removes: yes },
            Command::Backup { file } => {
                let files = admin::back_up(&root, &file)?;
                return output::lines([format!("Wrote {files} files to {}.", file.display())]);
            }
        };
        match admin::give(&root, order)? {
            OrderReply::Status(status) if wants_json => output::json(&status),
            OrderReply::Status(status) => output::lines(status.lines()),
            OrderReply::Lines(lines) => output::lines(lines),
        }
    }
}
