//! A terminal's bytes as inputs, however the link splits or packs them.

use std::time::{Duration, Instant};

use ratatui::layout::Position;
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use crate::ui::{Input, Key, Mouse};

const ESC: u8 = 0x1b;
const INTERRUPT: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// After this much silence, a lone escape byte is the Esc key.
const ESC_TIMEOUT: Duration = Duration::from_millis(50);
/// After this much, any unfinished sequence is given up.
const SEQUENCE_TIMEOUT: Duration = Duration::from_millis(500);
/// How long after that the rest of it is still expected.
const LATE_TAIL_TIMEOUT: Duration = Duration::from_secs(2);
const LONGEST_SEQUENCE: usize = 64;
const LONGEST_PASTE: usize = 1024;

/// It finds where each key, report or paste ends, and leaves its meaning to termina's parser. So no buffer grows
/// without bound, and nothing that is left unfinished can swallow Ctrl-C.
#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// Inside a paste, the text so far. `pending` then holds only enough bytes to spot its end.
    paste: Option<Vec<u8>>,
    last_byte: Option<Instant>,
    /// The start of a sequence that was given up.
    abandoned: Vec<u8>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Input> {
        let mut inputs = self.expire(now);
        let recent = self.last_byte.is_some_and(|last| now < last + LATE_TAIL_TIMEOUT);
        let abandoned = std::mem::take(&mut self.abandoned);
        let skipped = if recent { late_tail(&abandoned, bytes) } else { 0 };
        // The tail may come in pieces too.
        if skipped > 0 && skipped == bytes.len() {
            self.abandoned =
                Some([&abandoned, bytes].concat()).filter(|so_far| !is_complete(so_far)).unwrap_or_default();
        }
        for &byte in &bytes[skipped..] {
            self.push(byte, &mut inputs);
        }
        self.last_byte = Some(now);
        inputs
    }

    /// When [`Self::expire`] next has something to do.
    pub fn deadline(&self) -> Option<Instant> {
        let timeout = if self.pending == [ESC] && self.paste.is_none() { ESC_TIMEOUT } else { SEQUENCE_TIMEOUT };
        self.last_byte.filter(|_| !self.pending.is_empty() || self.paste.is_some()).map(|last| last + timeout)
    }

    pub fn expire(&mut self, now: Instant) -> Vec<Input> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        let pending = std::mem::take(&mut self.pending);
        self.abandoned = if self.paste.take().is_some() { Vec::new() } else { pending };
        if self.abandoned == [ESC] { vec![Input::Key(Key::Esc)] } else { Vec::new() }
    }

    fn push(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        if self.paste.is_some() && byte != INTERRUPT {
            return inputs.extend(self.push_pasted(byte));
        }
        // Alt has no meaning here, so an escape that starts no sequence is the Esc key, pressed just before another.
        if self.pending == [ESC] && !matches!(byte, b'[' | b'O') {
            inputs.push(Input::Key(Key::Esc));
            self.pending.clear();
        }
        if byte.is_ascii_control() {
            self.paste = None;
            self.pending = Vec::new();
        }
        // An overlong sequence loses its middle, and with it its meaning, but still ends where it should.
        self.pending.truncate(LONGEST_SEQUENCE);
        self.pending.push(byte);
        if self.pending == PASTE_START {
            self.paste = Some(Vec::new());
            self.pending = Vec::new();
        } else if is_complete(&self.pending) {
            inputs.extend(interpret(&std::mem::take(&mut self.pending)));
        }
    }

    fn push_pasted(&mut self, byte: u8) -> Option<Input> {
        self.pending.push(byte);
        if self.pending.len() > PASTE_END.len() {
            let oldest = self.pending.remove(0);
            if let Some(paste) = &mut self.paste
                && paste.len() < LONGEST_PASTE
            {
                paste.push(oldest);
            }
        }
        if self.pending != PASTE_END {
            return None;
        }
        self.pending.clear();
        self.paste.take().map(|paste| Input::Paste(String::from_utf8_lossy(&paste).into()))
    }
}

fn is_complete(bytes: &[u8]) -> bool {
    match bytes {
        [ESC] | [ESC, _] | [ESC, b'[', b'['] => false,
        // The oldest kind of mouse report is followed by three raw bytes.
        [ESC, b'[', b'M', rest @ ..] => rest.len() == 3,
        [ESC, b'[', .., last] => !(0x20..0x40).contains(last),
        [ESC, ..] => true,
        _ => !std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_none()),
    }
}

/// How many of `bytes` are plainly the rest of the `abandoned` sequence. They are skipped, since its digits
/// would otherwise be taken for keys, and buy cards.
fn late_tail(abandoned: &[u8], bytes: &[u8]) -> usize {
    if abandoned.first() != Some(&ESC) {
        return 0;
    }
    let whole = [abandoned, &bytes[..bytes.len().min(LONGEST_SEQUENCE)]].concat();
    let end = (abandoned.len() + 1..=whole.len()).find(|&end| is_complete(&whole[..end]));
    let sequence = &whole[..end.unwrap_or(whole.len())];
    let is_plain = match sequence {
        _ if sequence.len() > LONGEST_SEQUENCE => false,
        // Reports and keys that mean nothing here, such as the release of the right button, hold digits all the same.
        [ESC, b'[', b'<', .., b'M' | b'm'] | [ESC, b'[', .., b'~'] => true,
        [ESC, b'[', b'<', ..] => end.is_none(),
        [ESC, b'[' | b'O', ..] => end.is_some() && interpret(sequence).is_some(),
        _ => false,
    };
    if is_plain { sequence.len() - abandoned.len() } else { 0 }
}

fn interpret(sequence: &[u8]) -> Option<Input> {
    // Only keys and SGR mouse reports are asked for, and termina assumes that a report's cells count from 1.
    let is_key = !sequence.starts_with(b"\x1b[") || sequence.last().is_some_and(|last| b"ABCDFHPQSZ~".contains(last));
    let from_one = sequence
        .split(|byte| b";Mm".contains(byte))
        .skip(1)
        .all(|number| !number.starts_with(b"0") && !number.starts_with(b"+"));
    if !(is_key || sequence.starts_with(b"\x1b[<") && from_one) {
        return None;
    }
    let mut parser = Parser::default();
    parser.parse(if sequence == b"\n" { b"\r" } else { sequence }, false);
    match parser.pop()? {
        Event::Key(event) if event.kind != KeyEventKind::Release => key(event.code, event.modifiers).map(Input::Key),
        Event::Mouse(event) => {
            mouse(event.kind).map(|mouse| Input::Mouse(mouse, Position::new(event.column, event.row)))
        }
        _ => None,
    }
}

fn key(code: KeyCode, modifiers: Modifiers) -> Option<Key> {
    Some(match code {
        KeyCode::Char('h') if modifiers.contains(Modifiers::CONTROL) => Key::Backspace,
        KeyCode::Char(letter) if modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(letter),
        KeyCode::Char(letter) if !letter.is_control() => Key::Char(letter),
        KeyCode::Function(number) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn mouse(kind: MouseEventKind) -> Option<Mouse> {
    Some(match kind {
        MouseEventKind::Down(MouseButton::Left) => Mouse::Press,
        MouseEventKind::Down(MouseButton::Right) => Mouse::RightPress,
        MouseEventKind::Drag(MouseButton::Left) => Mouse::Drag,
        MouseEventKind::Up(MouseButton::Left) => Mouse::Release,
        MouseEventKind::Moved => Mouse::Hover,
        MouseEventKind::ScrollUp => Mouse::WheelUp,
        MouseEventKind::ScrollDown => Mouse::WheelDown,
        _ => return None,
    })
}
