//! Waiting for what another process does.

use std::thread;
use std::time::{Duration, Instant};

/// Only a test that is failing waits this long.
const DEADLINE: Duration = Duration::from_secs(30);

/// Polls until `check` gives something, or the deadline passes.
pub fn eventually<T>(mut check: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    loop {
        match check() {
            None if start.elapsed() < DEADLINE => thread::sleep(Duration::from_millis(2)),
            outcome => return outcome,
        }
    }
}
