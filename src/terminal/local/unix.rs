//! Input and signals on Unix: a thread for each, feeding one channel.
//!
//! crossterm's own reader spins for ever after a hang-up, and takes an arrow key that arrives in pieces for three keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::sync::mpsc::Sender;

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::terminal::event_loop::Event;
use crate::ui::Input;

pub fn catch_signals(events: Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ])?;
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGWINCH => events.send(Event::Input(Input::Resize(super::size()))),
            SIGTSTP => events.send(Event::Suspend),
            // A limit on file size would kill the process. Caught, it only fails the write, as a full disk does.
            SIGXFSZ => Ok(()),
            _ => events.send(Event::End),
        })
    });
    Ok(())
}

pub fn listen(events: Sender<Event>) -> io::Result<()> {
    let mut keyboard: Box<dyn Read + Send> =
        if io::stdin().is_terminal() { Box::new(io::stdin()) } else { Box::new(File::open("/dev/tty")?) };
    std::thread::spawn(move || {
        let mut bytes = [0; 1024];
        loop {
            let event = match keyboard.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return drop(events.send(Event::End)),
                Ok(length) => Event::Bytes(bytes[..length].to_vec()),
            };
            if events.send(event).is_err() {
                return;
            }
        }
    });
    Ok(())
}

/// Stops the process until the shell continues it.
pub fn stop() {
    let _ = signal_hook::low_level::raise(SIGSTOP);
}
