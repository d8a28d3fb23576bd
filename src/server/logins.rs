//! The connections that are not in the game. When there are too many, the address with the most loses its oldest, so
//! nobody can keep others out by holding connections open.

use std::net::IpAddr;
use std::sync::Mutex;

use tokio::sync::oneshot;

use super::limits::MOST_LOGINS;
use crate::session::locking::lock;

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
    pub fn enter(&self, address: Option<IpAddr>) -> oneshot::Receiver<()> {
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
