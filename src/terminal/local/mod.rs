//! The local terminal. One routine restores it, on every way out: quitting, a signal, a hang-up or a panic.

#[cfg(not(unix))]
mod console;
#[cfg(unix)]
mod unix;

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use ratatui::layout::Size;

#[cfg(not(unix))]
use console as platform;
#[cfg(unix)]
use unix as platform;

use crate::session::message::Mailbox;
use crate::session::{Launch, Session, Start};
use crate::store::folder::Folder;
use crate::terminal::event_loop::{self, Link};
use crate::terminal::modes;
use crate::terminal::sound::Speaker;
use crate::ui::Sound;

static TAKEN_OVER: AtomicBool = AtomicBool::new(false);

fn write(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(bytes)?;
    output.flush()
}

fn take_over() -> io::Result<()> {
    platform::enter_raw_mode()?;
    TAKEN_OVER.store(true, Ordering::SeqCst);
    write(modes::enter().as_bytes())
}

/// Errors are ignored, because the terminal may be gone.
fn restore() {
    if TAKEN_OVER.swap(false, Ordering::SeqCst) {
        let _ = write(modes::leave().as_bytes());
        platform::leave_raw_mode();
    }
}

/// The terminal is restored first, or the panic's message would vanish with the alternate screen.
fn restore_on_panic() {
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report_panic(panic);
    }));
}

/// A terminal that has no size, as on a serial line, is taken to be of the usual one.
fn size() -> Size {
    let reported = crossterm::terminal::window_size()
        .map(|window| (window.columns, window.rows))
        .or_else(|_| crossterm::terminal::size());
    reported.ok().filter(|&size| size != (0, 0)).map_or(Size::new(80, 24), Size::from)
}

#[derive(Default)]
struct Local {
    speaker: Option<Speaker>,
}

impl Link for Local {
    type Permit = ();

    fn wait_for_turn(&mut self) {}

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        write(bytes)
    }

    fn play(&mut self, sound: Sound, volume: u8) -> bool {
        // Behind an ordinary sshd, this machine's speakers are not the player's.
        std::env::var_os("SSH_CONNECTION").is_none()
            && self.speaker.get_or_insert_with(Speaker::start).play(sound, volume)
    }

    fn suspend(&mut self) -> Option<Size> {
        if !platform::can_be_resumed() {
            return None;
        }
        restore();
        platform::stop();
        take_over().ok().map(|()| size())
    }
}

pub fn run(launch: Launch, start: Start) -> Result<()> {
    // A fight may have come through a pipe, and then the keys come from the terminal itself.
    let has_keyboard = io::stdin().is_terminal() || matches!(start, Start::Show(_));
    let is_dumb = std::env::var("TERM").is_ok_and(|term| term == "dumb");
    if !has_keyboard || !io::stdout().is_terminal() || is_dumb {
        bail!("this needs a terminal for its input and output; `elements frames` and `elements api` play without one");
    }
    let (mailbox, messages) = Mailbox::open();
    // Starting a game already writes a save, which a signal must not cut short.
    platform::catch_signals(mailbox.clone()).context("cannot catch signals")?;
    let mut session = Session::stored(launch, size(), Folder::of_user()?, Duration::ZERO, mailbox.clone());
    session.start(start)?;

    restore_on_panic();
    platform::listen(mailbox).context("cannot listen to the terminal")?;
    let entered = take_over();
    if entered.is_ok() {
        event_loop::run(&mut session, &messages, &mut Local::default());
    }
    let fault = session.close();
    restore();
    entered.context("cannot set up the terminal")?;
    if let Some(fault) = fault {
        let _ = writeln!(io::stderr(), "elements: {fault}");
    }
    Ok(())
}
