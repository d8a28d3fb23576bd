//! Which of a server's threads give way to which.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_SERVER: AtomicBool = AtomicBool::new(false);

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
