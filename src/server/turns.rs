//! Work that no single key waits for is done in turns, by few threads at a time. So however many fights are being drawn,
//! or rounds are ending, a key finds a free core.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, MutexGuard};

/// A frame still has to be encrypted and sent after its turn. So a queue then rests for as long as the turn took, but
/// for at most this. A busy processor makes turns longer, and so slows the fights' frames and not the keys.
const LONGEST_REST: Duration = Duration::from_millis(5);

/// One for every two cores. Each holds the time at which its rest ends. This kind of lock is fair: whoever has waited
/// longest is next.
static QUEUES: LazyLock<Vec<Mutex<Instant>>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (0..cores.div_ceil(2)).map(|_| Mutex::new(Instant::now())).collect()
});
static TURNS_TAKEN: AtomicUsize = AtomicUsize::new(0);

/// Dropping it ends the turn.
pub(super) struct Turn {
    rest_ends: MutexGuard<'static, Instant>,
    began: Instant,
}

impl Drop for Turn {
    fn drop(&mut self) {
        *self.rest_ends = Instant::now() + self.began.elapsed().min(LONGEST_REST);
    }
}

pub(super) fn wait_for_turn() -> Turn {
    let rest_ends = QUEUES[TURNS_TAKEN.fetch_add(1, Ordering::Relaxed) % QUEUES.len()].blocking_lock();
    std::thread::sleep(rest_ends.saturating_duration_since(Instant::now()));
    Turn { rest_ends, began: Instant::now() }
}
