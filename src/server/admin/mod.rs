//! What a host can ask of a server. A running one is reached through a socket in its own folder, and by no other way.

mod backup;
mod orders;
mod pruning;
#[cfg(unix)]
mod socket;
mod status;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

pub use backup::back_up;
#[cfg(unix)]
pub(super) use socket::listen;
#[cfg(unix)]
use socket::send;
pub use status::Status;

use crate::session::multiplayer::{Accounts, ServerFiles};
use crate::store::folder::Folder;
use orders::Administration;

#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Status,
    Say(String),
    Kick(String),
    Ban(String),
    Unban(String),
    Unrank(String),
    Prune { days: u32, removes: bool },
}

#[derive(Debug, Serialize, Deserialize)]
pub enum OrderReply {
    Status(Status),
    Lines(Vec<String>),
}

fn check_is_a_server(root: &Path) -> Result<()> {
    if !root.join("host_key").exists() {
        bail!("no server has run in {}; set ELEMENTS_HOME to the server's", root.display());
    }
    Ok(())
}

/// Gives an order to the server that runs in a folder. If none does, what needs no players is done to its files.
pub fn give(root: &Path, order: Order) -> Result<OrderReply> {
    check_is_a_server(root)?;
    let lock = Folder::at(root.into()).lock().with_context(|| format!("cannot use {}", root.display()))?;
    let Some(_lock) = lock else { return send(root, &order) };
    let files = ServerFiles::open(root)?;
    let accounts = Accounts::load(Arc::clone(&files.progress))?;
    Administration { files: &files, accounts: &accounts, running: None }.carry_out(order)
}

#[cfg(not(unix))]
pub(super) fn listen(_: &Arc<super::Server>) -> Result<()> {
    bail!("this system has no Unix sockets")
}

#[cfg(not(unix))]
fn send(_: &Path, _: &Order) -> Result<OrderReply> {
    bail!("on this system, stop the server first")
}
