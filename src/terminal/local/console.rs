//! Input on Windows. The console is asked for the escape sequences that a Unix terminal sends, so a paste is marked as one.

use std::io;
use std::sync::Mutex;

use ratatui::layout::Size;
use termina::{Event, PlatformTerminal, Terminal};

use crate::session::locking::lock;
use crate::session::message::{Mailbox, Message};
use crate::terminal::decoder::input_of;
use crate::ui::Input;

/// Dropping it gives the console back the modes and code pages that it had.
static CONSOLE: Mutex<Option<PlatformTerminal>> = Mutex::new(None);

/// There are no signals to catch.
pub fn catch_signals(_: Mailbox) -> io::Result<()> {
    Ok(())
}

pub fn listen(mailbox: Mailbox) -> io::Result<()> {
    let reader = lock(&CONSOLE).insert(PlatformTerminal::new()?).event_reader();
    std::thread::spawn(move || {
        let inputs = std::iter::from_fn(|| reader.read(|_| true).ok()).filter_map(translate);
        inputs.map(Message::Input).chain([Message::End]).all(|message| mailbox.try_send(message))
    });
    Ok(())
}

/// It follows [`listen`].
pub fn enter_raw_mode() -> io::Result<()> {
    lock(&CONSOLE).as_mut().ok_or(io::ErrorKind::NotConnected)?.enter_raw_mode()
}

pub fn leave_raw_mode() {
    lock(&CONSOLE).take();
}

/// There is no job control.
pub fn can_be_resumed() -> bool {
    false
}

pub fn stop() {}

fn translate(event: Event) -> Option<Input> {
    match event {
        Event::Paste(text) => Some(Input::Paste(text)),
        Event::WindowResized(size) => Some(Input::Resize(Size::new(size.cols, size.rows))),
        other => input_of(other),
    }
}
