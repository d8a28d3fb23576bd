//! The time of day, as file names and logs write it.

use std::time::SystemTime;

/// The time now in UTC, as `2026-01-31T12:00:00Z`.
pub fn timestamp() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(SystemTime::UNIX_EPOCH)).to_string()
}
