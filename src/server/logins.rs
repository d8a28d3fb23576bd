//! The connections that are not in the game. When there are too many, the address with the most loses its oldest, so
//! nobody can keep others out by holding connections open.

use std::net::{IpAddr, SocketAddr};
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{oneshot, watch};

use super::limits::{self, MOST_LOGINS};
use crate::session::locking::lock;

pub(super) const LEFT_EARLY: &str = "it left without logging in";

/// How far a connection has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ConnectionStage {
    Login,
    Playing,
    /// It has been told why it is over.
    Done,
}

struct Login {
    address: Option<IpAddr>,
    /// Dropping it closes the connection.
    keep: oneshot::Sender<()>,
}

#[derive(Default)]
pub(super) struct Logins {
    /// The oldest first.
    waiting: Mutex<Vec<Login>>,
}

impl Logins {
    /// A connection counts until it drops what this returns. If that ends first, it has been pushed out.
    fn enter(&self, address: Option<IpAddr>) -> oneshot::Receiver<()> {
        let (keep, pushed_out) = oneshot::channel();
        let mut waiting = lock(&self.waiting);
        waiting.retain(|login| !login.keep.is_closed());
        waiting.push(Login { address, keep });
        if waiting.len() > MOST_LOGINS {
            let held = |index: usize| waiting.iter().filter(|other| other.address == waiting[index].address).count();
            let greediest = (0..waiting.len()).rev().max_by_key(|&index| held(index)).unwrap_or(0);
            waiting.remove(greediest);
        }
        pushed_out
    }

    pub fn count(&self) -> usize {
        lock(&self.waiting).iter().filter(|login| !login.keep.is_closed()).count()
    }
}

/// Ends once a connection has been outside the game for too long, or has been pushed out by others. Returns the reason.
pub(super) async fn outstayed(
    logins: &Logins,
    login_time: Duration,
    peer: SocketAddr,
    mut stage: watch::Receiver<ConnectionStage>,
) -> &'static str {
    const PUSHED_OUT: &str = "its address has too many logins at once";
    let address = limits::counted_address(peer.ip());
    tokio::select! {
        _ = stage.wait_for(|&stage| stage != ConnectionStage::Login) => {}
        _ = logins.enter(address) => return PUSHED_OUT,
        () = tokio::time::sleep(login_time) => return "it took too long to log in",
    }
    let _ = stage.wait_for(|&stage| stage == ConnectionStage::Done).await.map(drop);
    let _ = tokio::time::timeout(limits::GOODBYE_TIME, logins.enter(address)).await;
    LEFT_EARLY
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn only_a_connection_that_is_still_logging_in_runs_out_of_time() {
        let logins = Logins::default();
        let peer = SocketAddr::from(([192, 0, 2, 1], 1));
        let (stage, progress) = watch::channel(ConnectionStage::Login);
        assert_eq!(outstayed(&logins, Duration::ZERO, peer, progress.clone()).await, "it took too long to log in");

        stage.send_replace(ConnectionStage::Playing);
        let playing = outstayed(&logins, Duration::from_millis(5), peer, progress);
        assert!(tokio::time::timeout(Duration::from_millis(20), playing).await.is_err());
    }
}
