//! The SSH server. A connection gets the game and nothing else. All async code is in this module.

pub mod admin;
mod authorized_keys;
mod connection;
mod delivery;
mod host_key;
mod keys;
mod limits;
mod logins;
mod player;
mod players;
mod ssh_config;
mod system;
mod turns;

use std::fs::File;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use russh::keys::HashAlg;
use russh::server::Config;
use tokio::net::TcpListener;
use tokio::task::JoinSet;

pub use authorized_keys::AuthorizedKeys;

use crate::rules::Rules;
use crate::session::background;
use crate::session::log::log;
use crate::session::multiplayer::{GameLimits, Multiplayer};
use crate::store::folder::Folder;
use crate::store::text;
use crate::ui::chat::ChatText;
use logins::Logins;
use players::Players;

pub struct Options {
    pub listen: SocketAddr,
    /// If there is a list, only these keys get in.
    pub authorized: Option<AuthorizedKeys>,
    pub max_players: usize,
    /// The rules of a rule file. Without one, each player chooses a mode.
    pub rules: Option<Arc<Rules>>,
    /// The file with the message of the day.
    pub motd: Option<PathBuf>,
    pub root: PathBuf,
}

/// What every connection shares.
struct Server {
    options: Options,
    config: Arc<Config>,
    multiplayer: Arc<Multiplayer>,
    players: Players,
    logins: Logins,
    started: Instant,
}

fn read_motd(path: &Path) -> Result<ChatText> {
    const LIMIT: usize = 64 * text::KIB;
    Ok(ChatText::clean(&text::read_file(path, LIMIT)?))
}

/// As many of the wanted players as there are open files for.
fn players_that_fit(wanted: usize) -> Result<usize> {
    let needed = limits::files_for(wanted);
    let files = system::raise_open_files(needed);
    let players = limits::players_with(files);
    if players == 0 {
        bail!("the limit of {files} open files is too low; raise it to {needed} with `ulimit -n`");
    }
    if players < wanted {
        log(format_args!(
            "warning the limit of {files} open files admits only {players} players; {wanted} need {needed}"
        ));
    }
    Ok(players)
}

fn lock_folder(root: &Path) -> Result<File> {
    let lock = Folder::at(root.into()).lock().with_context(|| format!("cannot use {}", root.display()))?;
    lock.with_context(|| format!("another server is using {}; stop it, or set ELEMENTS_HOME", root.display()))
}

/// Serves until it is told to stop. `ready` is given the address and the host key's fingerprint.
pub fn serve(mut options: Options, ready: impl FnOnce(SocketAddr, String) -> Result<()>) -> Result<()> {
    // It is read again for each player. This only reports a mistake early.
    if let Some(path) = &options.motd {
        read_motd(path)?;
    }
    options.max_players = players_that_fit(options.max_players)?;
    let root = &options.root;
    let _lock = lock_folder(root)?;
    let key = host_key::load_or_create(&root.join("host_key"))?;
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    background::note_that_this_is_a_server();
    let server = Arc::new(Server {
        config: Arc::new(ssh_config::config(key, options.authorized.is_none())),
        multiplayer: Multiplayer::open(root, GameLimits::USUAL)?,
        players: Players::default(),
        logins: Logins::default(),
        started: Instant::now(),
        options,
    });
    if let Err(fault) = admin::listen(&server) {
        log(format_args!("warning `elements admin` cannot reach this server: {fault:#}"));
    }
    // Games run on threads of their own, so one thread is plenty for the encryption.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(run(server, |address| ready(address, fingerprint)))
}

async fn run(server: Arc<Server>, ready: impl FnOnce(SocketAddr) -> Result<()>) -> Result<()> {
    let address = server.options.listen;
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
    let mut stop = std::pin::pin!(system::stop_signal()?);
    ready(listener.local_addr()?)?;
    let mut connections = JoinSet::new();
    loop {
        let accepted = tokio::select! {
            () = &mut stop => break,
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept() => accepted.and_then(|(stream, peer)| Ok((stream.into_std()?, peer))),
        };
        match accepted {
            Ok((stream, peer)) => {
                connections.spawn(connection::run(Arc::clone(&server), stream, peer));
                // It takes its place among the logins before the next is accepted.
                tokio::task::yield_now().await;
            }
            // Running out of files, say, is no reason to end everybody's game.
            Err(fault) => {
                log(format_args!("fault cannot accept a connection: {fault}"));
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    shut_down(&server, connections).await;
    Ok(())
}

/// Waits until every game is saved, and then a little longer for the clients to read why they were sent away.
async fn shut_down(server: &Server, connections: JoinSet<()>) {
    log(format_args!("stop: saving every game"));
    server.multiplayer.close();
    server.players.close("The server is shutting down.");
    while !server.players.online().is_empty() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let _ = tokio::time::timeout(limits::SHUTDOWN_TIME, connections.join_all()).await;
}
