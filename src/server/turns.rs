//! Work that no single key waits for is done in turns, by few threads at a time. So however many fights are being drawn,
//! or rounds are ending, a key finds a free core.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::{Mutex, MutexGuard};

/// One for every two cores. This kind of lock is fair: whoever has waited longest is next.
static QUEUES: LazyLock<Vec<Mutex<()>>> = LazyLock::new(|| {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (0..cores.div_ceil(2)).map(|_| Mutex::new(())).collect()
});
static TURNS_TAKEN: AtomicUsize = AtomicUsize::new(0);

/// Held for as long as a turn lasts.
pub(super) type Permit = MutexGuard<'static, ()>;

pub(super) fn wait_for_turn() -> Permit {
    QUEUES[TURNS_TAKEN.fetch_add(1, Ordering::Relaxed) % QUEUES.len()].blocking_lock()
}
