//! What a whole sequence means to the game. The names of keys and the fields of reports are left to termina's parser.

use ratatui::layout::Position;
use termina::event::{KeyCode, KeyEventKind, Modifiers, MouseButton, MouseEventKind};
use termina::{Event, Parser};

use super::scanner::{ESC, PASTE_END, PASTE_START};
use crate::ui::{Input, Key, Mouse};

/// None for everything that the game did not ask for.
pub fn of(sequence: &[u8]) -> Option<Input> {
    if let Some(text) = sequence.strip_prefix(PASTE_START).and_then(|rest| rest.strip_suffix(PASTE_END)) {
        return Some(Input::Paste(String::from_utf8_lossy(text).into()));
    }
    match sequence {
        [ESC] => Some(Input::Key(Key::Esc)),
        b"\n" => Some(Input::Key(Key::Enter)),
        [ESC, b'[', b'<', .., b'M' | b'm'] if counts_from_one(sequence) => parse(sequence),
        [ESC, b'[', b'[', b'A'..=b'E'] | [ESC, b'O', b'A'..=b'S'] => parse(sequence),
        [ESC, b'[', parameters @ .., last] => {
            let is_key = b"ABCDFHPQSZ~".contains(last) && parameters.iter().all(|byte| (b'0'..=b';').contains(byte));
            if is_key { parse(sequence) } else { None }
        }
        [ESC, character @ ..] => alt_key(character),
        _ => parse(sequence),
    }
}

/// Whether a mouse report's column and row are at least 1. Termina subtracts 1 from each without checking.
fn counts_from_one(report: &[u8]) -> bool {
    let mut coordinates = report.split(|byte| b";Mm".contains(byte)).skip(1);
    coordinates.all(|number| !number.starts_with(b"0") && !number.starts_with(b"+"))
}

/// A terminal sends Alt with a character as an escape byte and then that character.
fn alt_key(character: &[u8]) -> Option<Input> {
    let letter: char = std::str::from_utf8(character).ok()?.parse().ok()?;
    (!letter.is_control()).then_some(Input::Key(Key::Alt(letter)))
}

fn parse(sequence: &[u8]) -> Option<Input> {
    let mut parser = Parser::default();
    parser.parse(sequence, false);
    input_of(parser.pop()?)
}

/// The key or the mouse's action in an event.
pub fn input_of(event: Event) -> Option<Input> {
    match event {
        Event::Key(event) if event.kind != KeyEventKind::Release => key(event.code, event.modifiers).map(Input::Key),
        Event::Mouse(event) => {
            mouse(event.kind).map(|mouse| Input::Mouse(mouse, Position::new(event.column, event.row)))
        }
        _ => None,
    }
}

fn key(code: KeyCode, modifiers: Modifiers) -> Option<Key> {
    Some(match code {
        // Some terminals send Alt with a character as a sequence of numbers instead.
        KeyCode::Char(letter) if modifiers.contains(Modifiers::ALT) => Key::Alt(letter),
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
