//! Finds where each key, report, control string or paste ends, by the grammar of ECMA-48. It knows nothing of time.

pub const ESC: u8 = 0x1b;
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";
const INTERRUPT: u8 = 0x03;
const BELL: u8 = 0x07;
/// Ctrl-X and Ctrl-Z, which cancel a control string.
const CANCEL: [u8; 2] = [0x18, 0x1a];
/// The one-byte form of `ESC \`. It is also a part of many characters in UTF-8.
const STRING_END: u8 = 0x9c;
/// A longer sequence loses its middle, so no buffer grows without bound.
const LONGEST_SEQUENCE: usize = 4096;

/// What some bytes would be to an unfinished sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    /// No terminal would continue the sequence with them.
    Unrelated,
    Unfinished,
    /// They end it.
    Final,
}

#[derive(Default, Clone)]
pub struct Scanner {
    /// The sequence so far.
    bytes: Vec<u8>,
    /// Whether it began with one of the eight-bit controls, which stand for an escape and a letter.
    is_eight_bit: bool,
    /// Whether its first byte has already counted as the Esc key. The rest then means nothing.
    has_counted_as_key: bool,
}

impl Scanner {
    pub fn is_inside_sequence(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn is_lone_escape(&self) -> bool {
        self.bytes == [ESC]
    }

    /// Notes that the escape byte has been passed on as a key. If a sequence follows after all, it is dropped.
    pub fn count_escape_as_key(&mut self) {
        self.has_counted_as_key = true;
    }

    /// Returns the sequences that this byte completes.
    pub fn push(&mut self, byte: u8) -> Vec<Vec<u8>> {
        let mut complete = Vec::new();
        if self.is_broken_by(byte) {
            let broken = std::mem::take(self);
            if broken.is_lone_escape() && !broken.has_counted_as_key {
                complete.push(broken.bytes);
            } else if broken.bytes.ends_with(&[ESC]) && is_control_string(&broken.bytes) && !byte.is_ascii_control() {
                // The escape did not end the control string, so it starts the next sequence.
                self.bytes.push(ESC);
            }
        }
        self.append(byte);
        if self.is_complete() {
            let ended = std::mem::take(self);
            if !ended.has_counted_as_key {
                complete.push(ended.bytes);
            }
        }
        complete
    }

    /// What `tail` would be to the sequence so far, which stays as it is.
    pub fn judge(&self, tail: &[u8]) -> Tail {
        let start: Vec<u8> = self.bytes.iter().chain(tail).take(4).copied().collect();
        // More than two bytes came before the stall only if a terminal sent them, so they need no check.
        if self.bytes.len() <= 2 && !could_begin_sequence(&start) {
            return Tail::Unrelated;
        }
        let mut scanner = self.clone();
        for &byte in tail {
            if scanner.is_broken_by(byte) {
                return Tail::Final;
            }
            scanner.append(byte);
            if scanner.is_complete() {
                return Tail::Final;
            }
        }
        Tail::Unfinished
    }

    fn append(&mut self, byte: u8) {
        let is_eight_bit_control = matches!(byte, 0x8f | 0x90 | 0x98 | 0x9b | 0x9d..=0x9f);
        if is_eight_bit_control && matches!(self.bytes[..], [] | [0xc2]) {
            self.is_eight_bit = true;
            self.bytes = vec![ESC, byte - 0x40];
            return;
        }
        if self.bytes.len() == LONGEST_SEQUENCE {
            self.bytes.remove(LONGEST_SEQUENCE - PASTE_END.len());
        }
        self.bytes.push(byte);
    }

    /// Whether a byte cannot belong to the sequence, which is then dropped. Nothing swallows Ctrl-C.
    fn is_broken_by(&self, byte: u8) -> bool {
        match &self.bytes[..] {
            [] => false,
            _ if byte == INTERRUPT => true,
            paste if paste.starts_with(PASTE_START) => false,
            string if is_control_string(string) => {
                CANCEL.contains(&byte) || (string.ends_with(&[ESC]) && byte != b'\\')
            }
            [ESC] => byte == ESC,
            [ESC, b'[' | b'O', ..] => byte < b' ',
            _ => !is_continuation(byte),
        }
    }

    fn is_complete(&self) -> bool {
        match &self.bytes[..] {
            paste if paste.starts_with(PASTE_START) => paste.ends_with(PASTE_END),
            string @ [.., last] if is_control_string(string) => {
                string.ends_with(b"\x1b\\") || *last == BELL || (*last == STRING_END && self.is_eight_bit)
            }
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => false,
            // The oldest kind of mouse report is followed by three raw bytes.
            [ESC, b'[', b'M', rest @ ..] => rest.len() == 3,
            [ESC, b'[' | b'O', .., last] => !(0x20..0x40).contains(last),
            [ESC, character @ ..] | character => !is_unfinished_character(character),
        }
    }
}

/// Whether the bytes are valid UTF-8 so far, but stop in the middle of a character.
fn is_unfinished_character(bytes: &[u8]) -> bool {
    std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none())
}

/// The five kinds of control string, which run until their terminator.
fn is_control_string(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b']' | b'P' | b'_' | b'^' | b'X', ..])
}

/// Whether it is a second or later byte of a character in UTF-8.
fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Whether anything that terminals send begins like this. It tells Esc and then `]]` from the start of a report.
fn could_begin_sequence(start: &[u8]) -> bool {
    match start {
        [ESC, b'[', b'[', last] => (b'A'..=b'E').contains(last),
        [ESC, b'[', next, ..] => matches!(next, b'0'..=b'?' | b'A'..=b'[' | b'a'..=b'd'),
        [ESC, b']', next, ..] => matches!(*next, b'0'..=b'9' | b'l' | b'L' | ESC | BELL),
        [ESC, b'P', next, ..] => matches!(*next, b'!'..=b'?' | b'{' | b'|' | ESC),
        [ESC, b'[' | b']' | b'O' | b'P' | b'_' | b'^' | b'X', ..] => true,
        [ESC, ..] => false,
        _ => true,
    }
}
