//! The time of day, as file names and logs write it.

use std::time::SystemTime;

/// The time now in UTC, as `2026-01-31T12:00:00Z`.
pub fn timestamp() -> String {
    timestamp_of(SystemTime::now())
}

/// The same without the colons, which Windows does not allow in a file's name.
pub fn timestamp_for_a_file_name() -> String {
    timestamp().replace(':', "")
}

/// A time before 1970 cannot be formatted, and counts as the start of that year.
pub(super) fn timestamp_of(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time.max(SystemTime::UNIX_EPOCH)).to_string()
}
