//! Which of a server's threads give way to which, and how often it saves.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static IS_SERVER: AtomicBool = AtomicBool::new(false);
/// However large a game's file grows, it is saved no faster than this.
const SAVED_BYTES_A_SECOND: f64 = 150_000.0;

pub fn note_that_this_is_a_server() {
    IS_SERVER.store(true, Ordering::Relaxed);
}

/// Each is a niceness. The thread that moves everybody's bytes keeps the normal priority, above both of these.
#[derive(Clone, Copy)]
pub enum Priority {
    /// For a player's thread. At the normal priority, a crowd of them would starve the one that brings their keys.
    Player = 10,
    /// For work that no key waits for.
    Background = 19,
}

/// Only Linux gives each thread a priority of its own.
#[cfg(target_os = "linux")]
pub fn lower_this_threads_priority(priority: Priority) {
    if IS_SERVER.load(Ordering::Relaxed) {
        let _ = rustix::process::nice(priority as i32);
    }
}

#[cfg(not(target_os = "linux"))]
pub fn lower_this_threads_priority(_: Priority) {}

/// How long to wait after saving so many bytes. With no usual pause, as on a player's own computer, there is none.
pub fn pause_after_saving(bytes: usize, usual: Duration) -> Duration {
    if usual.is_zero() {
        return Duration::ZERO;
    }
    let for_this_size = Duration::from_secs_f64(bytes as f64 / SAVED_BYTES_A_SECOND);
    usual.max(for_this_size)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_file_is_saved_less_often_on_a_server_only() {
        let usual = Duration::from_millis(500);
        assert_eq!([1000, 3_000_000].map(|bytes| pause_after_saving(bytes, usual)), [usual, Duration::from_secs(20)]);
        assert_eq!(pause_after_saving(3_000_000, Duration::ZERO), Duration::ZERO);
    }
}
