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
const LONGEST: usize = 4096;

/// What some bytes would be to an unfinished sequence.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tail {
    /// No terminal goes on like that.
    Foreign,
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
    is_spent: bool,
}

impl Scanner {
    pub fn is_inside_sequence(&self) -> bool {
        !self.bytes.is_empty()
    }

    /// Says whether the sequence is only an escape byte so far, and if so lets that be used up as a key.
    pub fn spend_lone_escape(&mut self) -> bool {
        let is_lone = self.bytes == [ESC];
        self.is_spent |= is_lone;
        is_lone
    }

    /// Returns the sequences that this byte completes.
    pub fn push(&mut self, byte: u8) -> Vec<Vec<u8>> {
        let mut complete = Vec::new();
        if self.is_broken_by(byte) {
            let broken = std::mem::take(self);
            if broken.bytes == [ESC] && !broken.is_spent {
                complete.push(broken.bytes);
            } else if broken.bytes.ends_with(&[ESC]) && is_string(&broken.bytes) && !byte.is_ascii_control() {
                self.bytes.push(ESC);
            }
        }
        self.append(byte);
        if self.is_complete() {
            let ended = std::mem::take(self);
            complete.extend((!ended.is_spent).then_some(ended.bytes));
        }
        complete
    }

    pub fn judge(&self, tail: &[u8]) -> Tail {
        let start: Vec<u8> = self.bytes.iter().chain(tail).take(4).copied().collect();
        // A longer start has come in one piece, so it is no typed key.
        if self.bytes.len() <= 2 && !could_begin_sequence(&start) {
            return Tail::Foreign;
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
        if self.bytes.len() == LONGEST {
            self.bytes.remove(LONGEST - PASTE_END.len());
        }
        self.bytes.push(byte);
    }

    /// Whether a byte cannot belong to the sequence, which is then dropped. Nothing swallows Ctrl-C.
    fn is_broken_by(&self, byte: u8) -> bool {
        match &self.bytes[..] {
            [] => false,
            _ if byte == INTERRUPT => true,
            paste if paste.starts_with(PASTE_START) => false,
            string if is_string(string) => CANCEL.contains(&byte) || (string.ends_with(&[ESC]) && byte != b'\\'),
            [ESC] => byte == ESC,
            [ESC, b'[' | b'O', ..] => byte < b' ',
            _ => !is_continuation(byte),
        }
    }

    fn is_complete(&self) -> bool {
        match &self.bytes[..] {
            paste if paste.starts_with(PASTE_START) => paste.ends_with(PASTE_END),
            string @ [.., last] if is_string(string) => {
                string.ends_with(b"\x1b\\") || *last == BELL || (*last == STRING_END && self.is_eight_bit)
            }
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => false,
            // The oldest kind of mouse report is followed by three raw bytes.
            [ESC, b'[', b'M', rest @ ..] => rest.len() == 3,
            [ESC, b'[' | b'O', .., last] => !(0x20..0x40).contains(last),
            [ESC, character @ ..] | character => {
                !std::str::from_utf8(character).is_err_and(|error| error.error_len().is_none())
            }
        }
    }
}

/// The five kinds of control string, which run until their terminator.
fn is_string(bytes: &[u8]) -> bool {
    matches!(bytes, [ESC, b']' | b'P' | b'_' | b'^' | b'X', ..])
}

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
