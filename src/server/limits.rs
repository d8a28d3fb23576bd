//! What one connection, or all of them together, may take of a server.

use std::time::{Duration, Instant};

use ratatui::layout::Size;

/// Connections that have not reached the game yet.
pub const MOST_LOGINS: usize = 64;
/// How long each has to get there.
pub const LOGIN_TIME: Duration = Duration::from_secs(30);
/// How long a player may send nothing.
pub const IDLE_TIME: Duration = Duration::from_secs(30 * 60);
/// Keys that have a folder.
pub const MOST_KEYS: usize = 10_000;
/// Bytes of input a second, and at once. A moving mouse sends about a quarter of the rate.
pub const INPUT_RATE: usize = 4096;
pub const INPUT_BURST: usize = 32 * 1024;
/// What a resize counts as, since it makes the server send a whole frame.
pub const RESIZE_COST: usize = 128;
/// A larger terminal gets a picture of this size.
pub const LARGEST_TERMINAL: Size = Size::new(320, 100);
/// While this many bytes wait for a client, nothing more is drawn for it.
pub const MOST_BACKLOG: usize = 32 * 1024;
pub const KEEPALIVE: Duration = Duration::from_secs(60);
/// How long a client has to read the last message, before its connection is closed.
pub const GOODBYE_TIME: Duration = Duration::from_secs(2);
/// Saves of one player are at least this far apart.
pub const SAVE_PAUSE: Duration = Duration::from_millis(700);

/// A claimed terminal size, made safe. 0 means that the client does not know.
pub fn terminal_size(columns: u32, rows: u32) -> Size {
    let bound =
        |claimed: u32, usual: u16, most: u16| if claimed == 0 { usual } else { claimed.min(most.into()) as u16 };
    Size::new(bound(columns, 80, LARGEST_TERMINAL.width), bound(rows, 24, LARGEST_TERMINAL.height))
}

/// The input that a connection may still send.
pub struct InputAllowance {
    /// When it would have paid for all that it has sent, at the steady rate.
    paid_by: Instant,
}

impl InputAllowance {
    pub fn new(now: Instant) -> Self {
        Self { paid_by: now }
    }

    /// Whether so many more bytes are within the limit.
    pub fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let time_for = |bytes: usize| Duration::from_secs_f64(bytes as f64 / INPUT_RATE as f64);
        self.paid_by = self.paid_by.max(now) + time_for(bytes);
        self.paid_by <= now + time_for(INPUT_BURST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steady_rate_is_allowed_for_ever_and_a_flood_is_not() {
        let start = Instant::now();
        let second = Duration::from_secs(1);
        let mut allowance = InputAllowance::new(start);
        assert!((0..1000).all(|seconds| allowance.spend(INPUT_RATE, start + second * seconds)));
        assert!(allowance.spend(INPUT_BURST, start + second * 1000));
        assert!(!allowance.spend(1, start + second * 1000));
    }
}
