//! A date in UTC.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

const SECONDS_PER_DAY: u64 = 24 * 3600;

/// It is written as `2026-01-31`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(u32);

impl Day {
    /// The days since 1970 began.
    pub fn number(self) -> u32 {
        self.0
    }

    pub fn previous(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

impl FromStr for Day {
    type Err = humantime::TimestampError;

    fn from_str(date: &str) -> Result<Self, Self::Err> {
        let midnight = humantime::parse_rfc3339(&format!("{date}T00:00:00Z"))?;
        let seconds = midnight.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        Ok(Self((seconds / SECONDS_PER_DAY) as u32))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let midnight = UNIX_EPOCH + Duration::from_secs(u64::from(self.0) * SECONDS_PER_DAY);
        formatter.write_str(&humantime::format_rfc3339(midnight).to_string()[..10])
    }
}
