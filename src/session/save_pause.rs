//! How often a game is saved.

use std::time::Duration;

/// However large a game's file grows, it is saved no faster than this.
const SAVED_BYTES_A_SECOND: f64 = 150_000.0;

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
