//! The clock: its setting, and a table's countdown. No time is read here: a table is told how much has passed.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Table;
use crate::game::{GameEvent, Phase};
use crate::rules::TICK_MS;

/// A span of milliseconds.
pub type Millis = u64;

/// How long a countdown with so much left keeps showing the same second.
pub fn until_next_second(left: Millis) -> Millis {
    left.saturating_sub(1) % 1000 + 1
}

/// The limits of the planning time.
const SECONDS: RangeInclusive<u32> = 1..=3600;
/// How long a round lasts when no person is left in it.
const SPECTATED_ROUND: Millis = 3000;
/// What a shared game allows beyond its longest fight, for the last blow to fade.
const LAST_BLOW_FADE: Millis = 1500;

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

impl Table {
    pub fn time_left(&self) -> Option<Millis> {
        self.time_left
    }

    /// A shared game's clock is everybody's, and a practice game has none.
    pub fn has_fixed_clock(&self) -> bool {
        self.is_shared() || self.options.practice
    }

    pub fn is_clock_stopped(&self) -> bool {
        self.waits_for_bots() || self.awaits_arrivals || self.is_paused()
    }

    /// Lets time pass. If that ends the phase, it returns what came of that.
    pub fn advance(&mut self, elapsed: Millis) -> Option<Vec<GameEvent>> {
        if self.is_clock_stopped() {
            return None;
        }
        let left = self.time_left?.saturating_sub(elapsed);
        self.time_left = Some(left);
        (left == 0).then(|| self.end_phase())
    }

    /// Changes the clock of a solo game, and restarts it.
    pub fn set_clock(&mut self, clock: Clock) {
        self.options.clock = clock;
        self.restart_clock();
    }

    pub(super) fn restart_clock(&mut self) {
        let is_everybody_out = self.people().all(|(seat, _)| self.place_of(seat).is_some());
        let longest_fight = self.game.fights().iter().map(|fight| fight.outcome.ticks).max().unwrap_or(0);
        self.time_left = match self.game.phase() {
            Phase::Planning if is_everybody_out => Some(SPECTATED_ROUND),
            Phase::Planning => self.options.clock.millis(),
            Phase::Combat if self.is_shared() => {
                Some(Millis::from(longest_fight) * Millis::from(TICK_MS) + LAST_BLOW_FADE)
            }
            Phase::Combat | Phase::Over => None,
        };
    }
}
