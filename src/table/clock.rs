//! The planning clock as a setting. No time is read here: a table is told how much has passed.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A span of milliseconds.
pub type Millis = u64;

/// How long a countdown with so much left keeps showing the same second.
pub fn until_next_second(left: Millis) -> Millis {
    left.saturating_sub(1) % 1000 + 1
}

const SECONDS: RangeInclusive<u32> = 1..=3600;

/// Written `"off"`, or as a number of seconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Value", try_from = "Value")]
pub enum Clock {
    Off,
    Seconds(u32),
}

impl Clock {
    pub fn millis(self) -> Option<Millis> {
        match self {
            Self::Off => None,
            Self::Seconds(seconds) => Some(Millis::from(seconds) * 1000),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => formatter.write_str("off"),
            Self::Seconds(seconds) => write!(formatter, "{seconds} s"),
        }
    }
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word.trim().parse() {
            Ok(seconds) if SECONDS.contains(&seconds) => Ok(Self::Seconds(seconds)),
            _ if word.trim().eq_ignore_ascii_case("off") => Ok(Self::Off),
            _ => Err(format!("the clock is \"off\", or {} to {} seconds", SECONDS.start(), SECONDS.end())),
        }
    }
}

impl From<Clock> for Value {
    fn from(clock: Clock) -> Self {
        match clock {
            Clock::Off => "off".into(),
            Clock::Seconds(seconds) => seconds.into(),
        }
    }
}

impl TryFrom<Value> for Clock {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}
