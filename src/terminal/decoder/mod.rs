//! A terminal's bytes as inputs, however the link splits or packs them.
//!
//! The hard case is a silence inside a sequence. Either the link has stalled and the rest will come, or there is no
//! rest, because the start was a key such as Esc or Alt-]. Taking the rest for keys would buy and sell, so what follows
//! a silence counts as typed only if it cannot be the rest, or if it comes byte by byte and nothing ends the sequence.

mod meaning;
mod scanner;

use std::time::{Duration, Instant};

use crate::ui::{Input, Key};
#[cfg(not(unix))]
pub use meaning::input_of;
use scanner::{Scanner, Tail};

/// After this much silence a sequence has stalled, and a lone escape byte is the Esc key.
const STALL_AFTER: Duration = Duration::from_millis(50);
/// Doubtful bytes are keys after all once nothing has followed them for this long.
const DOUBT_ENDS_AFTER: Duration = Duration::from_secs(1);
/// More doubtful bytes than this were not typed: a player would stop on seeing that the keys do nothing.
const MOST_DOUBTFUL_BYTES: usize = 32;

#[derive(Default)]
pub struct Decoder {
    scanner: Scanner,
    has_stalled: bool,
    /// The bytes that have come one by one since the stall. They may be typed keys, or the rest of the sequence.
    doubtful: Vec<u8>,
    deadline: Option<Instant>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        let mut inputs = self.expire(now);
        if bytes.is_empty() {
            return inputs;
        }
        self.doubtful.extend(bytes);
        if self.has_stalled {
            let could_be_typed = bytes.len() == 1 && self.doubtful.len() <= MOST_DOUBTFUL_BYTES;
            match self.scanner.judge(&self.doubtful) {
                Tail::Unfinished if could_be_typed => {
                    self.deadline = Some(now + DOUBT_ENDS_AFTER);
                    return inputs;
                }
                Tail::Unrelated => self.scanner = Scanner::default(),
                Tail::Unfinished | Tail::Final => {}
            }
        }
        inputs.extend(self.scan(now));
        inputs
    }

    /// When [`Self::expire`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// The inputs that silence alone has decided: the Esc key, and doubtful bytes that were keys after all.
    pub fn expire(&mut self, now: Instant) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(deadline) = self.deadline.take_if(|deadline| *deadline <= now) {
            if self.has_stalled {
                self.scanner = Scanner::default();
                inputs.extend(self.scan(deadline));
            } else {
                self.has_stalled = true;
                if self.scanner.is_lone_escape() {
                    self.scanner.count_escape_as_key();
                    inputs.push(Input::Key(Key::Esc));
                }
            }
        }
        inputs
    }

    /// Passes on the bytes that are waiting.
    fn scan(&mut self, now: Instant) -> Vec<Input> {
        let mut inputs = Vec::new();
        for byte in std::mem::take(&mut self.doubtful) {
            let sequences = self.scanner.push(byte);
            inputs.extend(sequences.iter().filter_map(|sequence| meaning::of(sequence)));
        }
        self.has_stalled = false;
        self.deadline = self.scanner.is_inside_sequence().then(|| now + STALL_AFTER);
        inputs
    }
}
