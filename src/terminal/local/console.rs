//! Input where there are no Unix terminals: crossterm's events, on a thread.

use std::io;

use crossterm::event::{self as console, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Size};

use crate::session::message::{Mailbox, Message};
use crate::ui::{Input, Key, Mouse};

/// There are no signals to catch.
pub fn catch_signals(_: Mailbox) -> io::Result<()> {
    Ok(())
}

pub fn listen(mailbox: Mailbox) -> io::Result<()> {
    // The first crossterm command also switches on the console's escape sequences.
    crossterm::execute!(io::stdout(), crossterm::cursor::Show, console::EnableMouseCapture)?;
    std::thread::spawn(move || {
        let inputs = std::iter::from_fn(|| console::read().ok()).filter_map(translate);
        inputs.map(Message::Input).chain([Message::End]).all(|message| mailbox.try_send(message))
    });
    Ok(())
}

/// There is no job control.
pub fn can_be_resumed() -> bool {
    false
}

pub fn stop() {}

fn translate(event: console::Event) -> Option<Input> {
    match event {
        console::Event::Key(event) if event.kind != KeyEventKind::Release => key(event).map(Input::Key),
        console::Event::Mouse(event) => {
            mouse(event.kind).map(|mouse| Input::Mouse(mouse, Position::new(event.column, event.row)))
        }
        console::Event::Paste(text) => Some(Input::Paste(text)),
        console::Event::Resize(width, height) => Some(Input::Resize(Size::new(width, height))),
        _ => None,
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    match event.code {
        KeyCode::Char(letter) if event.modifiers == KeyModifiers::CONTROL => Some(Key::Ctrl(letter)),
        KeyCode::Char(letter) if event.modifiers == KeyModifiers::ALT => Some(Key::Alt(letter)),
        KeyCode::Char(letter) => Some(Key::Char(letter)),
        KeyCode::F(number) => Some(Key::Function(number)),
        KeyCode::BackTab => Some(Key::BackTab),
        // The other keys have the same names here as there.
        other => format!("{other:?}").parse().ok(),
    }
}

fn mouse(kind: MouseEventKind) -> Option<Mouse> {
    use {MouseButton::*, MouseEventKind::*};
    let kinds = [Down(Left), Down(Right), Drag(Left), Up(Left), Moved, ScrollUp, ScrollDown];
    let meanings =
        [Mouse::Press, Mouse::RightPress, Mouse::Drag, Mouse::Release, Mouse::Hover, Mouse::WheelUp, Mouse::WheelDown];
    kinds.iter().position(|&listed| listed == kind).map(|index| meanings[index])
}
