//! Input and signals on Unix: a thread for each, feeding one channel.
//!
//! crossterm's own reader spins for ever after a hang-up, and takes an arrow key that arrives in pieces for three keys.

use std::fs::File;
use std::io::{self, IsTerminal, Read};

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::session::message::{Mailbox, Message};
use crate::ui::Input;

pub fn catch_signals(mailbox: Mailbox) -> io::Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            match signal {
                SIGWINCH => mailbox.send(Message::Input(Input::Resize(super::size()))),
                SIGTSTP => mailbox.send(Message::Suspend),
                // A limit on file size would kill the process. Caught, it only fails the write, as a full disk does.
                SIGXFSZ => {}
                _ => mailbox.send(Message::End),
            }
        }
    });
    Ok(())
}

pub fn listen(mailbox: Mailbox) -> io::Result<()> {
    let mut keyboard: Box<dyn Read + Send> =
        if io::stdin().is_terminal() { Box::new(io::stdin()) } else { Box::new(File::open("/dev/tty")?) };
    std::thread::spawn(move || {
        let mut bytes = [0; 1024];
        loop {
            let message = match keyboard.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok(0) | Err(_) => return mailbox.send(Message::End),
                Ok(length) => Message::Bytes(bytes[..length].to_vec()),
            };
            if !mailbox.try_send(message) {
                return;
            }
        }
    });
    Ok(())
}

pub fn enter_raw_mode() -> io::Result<()> {
    crossterm::terminal::enable_raw_mode()
}

pub fn leave_raw_mode() {
    let _ = crossterm::terminal::disable_raw_mode();
}

/// A shell with job control gives each job a process group of its own. So in the group that leads the session, as
/// under sshd's forced command, there is no such shell.
pub fn can_be_resumed() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// Stops the whole job until the shell continues it. A wrapper script must stop too, or the shell would go on waiting.
pub fn stop() {
    let _ = process::kill_current_process_group(Signal::STOP);
}
