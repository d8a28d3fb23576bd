//! The SSH server. A connection gets the game and nothing else. All async code is in this module.

mod connection;
mod keys;
mod limits;
mod player;

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use russh::keys::{HashAlg, PublicKey};
use russh::server::Config;
use russh::{MethodKind, MethodSet};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

pub use keys::read_authorized;

use crate::rules::Rules;
use crate::session::log::log;
use crate::session::multiplayer::Multiplayer;
use crate::store::folder::Folder;
use player::Players;

pub struct Options {
    pub listen: SocketAddr,
    /// If there is a list, only these keys get in.
    pub authorized: Option<Vec<PublicKey>>,
    pub max_players: usize,
    /// The rules of a rule file. Without one, each player chooses a mode.
    pub rules: Option<Arc<Rules>>,
    pub root: PathBuf,
}

/// What every connection shares.
struct Server {
    options: Options,
    config: Arc<Config>,
    multiplayer: Arc<Multiplayer>,
    players: Players,
    /// One permit for each connection that is not playing yet.
    login_permits: Arc<Semaphore>,
}

/// Serves until it is told to stop. `ready` is given the address and the host key's fingerprint.
pub fn serve(options: Options, ready: impl FnOnce(SocketAddr, String) -> Result<()>) -> Result<()> {
    let root = &options.root;
    let lock = Folder::at(root.clone()).lock().with_context(|| format!("cannot use {}", root.display()))?;
    let _lock =
        lock.with_context(|| format!("another server is using {}; stop it, or set ELEMENTS_HOME", root.display()))?;
    let key = keys::host_key(&root.join("host_key"))?;
    let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
    // Guests come in by the keyboard-interactive method.
    let methods: &[MethodKind] = match options.authorized {
        Some(_) => &[MethodKind::PublicKey],
        None => &[MethodKind::PublicKey, MethodKind::KeyboardInteractive],
    };
    let config = Config {
        keys: vec![key],
        methods: MethodSet::from(methods),
        auth_rejection_time: Duration::from_millis(250),
        auth_rejection_time_initial: Some(Duration::ZERO),
        // The library's own idle timer is reset by what the server sends, so each player has one of ours.
        inactivity_timeout: None,
        keepalive_interval: Some(limits::KEEPALIVE),
        window_size: limits::INPUT_BURST as u32 * 2,
        ..Config::default()
    };
    let multiplayer = Multiplayer::open(root)?;
    let login_permits = Arc::new(Semaphore::new(limits::MOST_LOGINS));
    let server =
        Arc::new(Server { options, config: Arc::new(config), multiplayer, players: Players::default(), login_permits });
    // Games run on threads of their own, so one thread is plenty for the encryption.
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(run(server, |address| ready(address, fingerprint)))
}

async fn run(server: Arc<Server>, ready: impl FnOnce(SocketAddr) -> Result<()>) -> Result<()> {
    let address = server.options.listen;
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; choose another with --listen"))?;
    let mut stop = std::pin::pin!(stop_signal()?);
    ready(listener.local_addr()?)?;
    let mut connections = tokio::task::JoinSet::new();
    loop {
        let accepted = tokio::select! {
            () = &mut stop => break,
            Some(_) = connections.join_next() => continue,
            accepted = listener.accept() => accepted.and_then(|(stream, peer)| Ok((stream.into_std()?, peer))),
        };
        match (accepted, Arc::clone(&server.login_permits).try_acquire_owned()) {
            (Ok((stream, peer)), Ok(permit)) => {
                connections.spawn(connection::run(Arc::clone(&server), stream, peer, permit));
            }
            (Ok((mut stream, peer)), Err(_)) => {
                log(format_args!("refuse {peer}: too many logins at once"));
                let _ = stream.write_all(b"Elements: too many logins at once. Try again in a moment.\r\n");
            }
            // Running out of files, say, is no reason to end everybody's game.
            (Err(fault), _) => {
                log(format_args!("fault cannot accept a connection: {fault}"));
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    log(format_args!("stop: saving every game"));
    server.multiplayer.close();
    server.players.dismiss_all("The server is shutting down.");
    while !server.players.is_empty() {
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    let _ = tokio::time::timeout(limits::GOODBYE_TIME, connections.join_all()).await;
    Ok(())
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut term = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! { _ = term.recv() => {}, _ = interrupt.recv() => {}, _ = hangup.recv() => {} }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async {
        let _ = tokio::signal::ctrl_c().await;
    })
}
