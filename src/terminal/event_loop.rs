//! The loop of a live terminal, local or remote. It sleeps until there is input or the picture is due to change.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::game::SeatId;
use crate::lab::what_if::Answer;
use crate::session::hall::Room;
use crate::session::worker::Ticket;
use crate::session::{Output, Session};
use crate::table::Millis;
use crate::terminal::decoder::Decoder;
use crate::terminal::painter::{self, Painter};
use crate::ui::{Cue, Input, Opening};

/// The most events that are handled between two frames, so that a flood of input still shows its effect.
const BURST: usize = 64;

pub enum Event {
    Bytes(Vec<u8>),
    Input(Input),
    /// Whether the player's files are being written, as a fault or none.
    Stored(Option<String>),
    /// Something that was read for the player to see.
    Open(Box<Opening>),
    Answer(Ticket, Answer),
    /// Something that the player can see has been changed by somebody else.
    Changed,
    /// A shared game has started with this seat for the player.
    Seat(Arc<Room>, SeatId),
    /// The player must go, for this reason.
    Dismiss(&'static str),
    /// Stop as Ctrl-Z would.
    Suspend,
    /// The terminal or the process is going away.
    End,
}

/// The way to a player's terminal.
pub trait Link {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Whether so much is still on its way that drawing should wait. An [`Event::Changed`] follows when it is over.
    fn is_congested(&self) -> bool {
        false
    }

    /// How long the player may send nothing.
    fn idle_limit(&self) -> Option<Duration> {
        None
    }

    /// Plays a cue, and says whether it could.
    fn play(&mut self, cue: Cue, volume: u8) -> bool;

    /// Hands the terminal back until the player returns, and gives its size then. None where that is impossible.
    fn suspend(&mut self) -> Option<Size>;
}

/// What has been sent to the terminal.
#[derive(Default)]
struct Screen {
    painter: Painter,
    frame: Buffer,
    mouse: bool,
}

impl Screen {
    fn refresh(&mut self, session: &mut Session, mut out: String, link: &mut impl Link) -> io::Result<()> {
        if link.is_congested() {
            return Ok(());
        }
        if self.mouse != session.settings().mouse {
            self.mouse ^= true;
            out += if self.mouse { painter::MOUSE_ON } else { painter::MOUSE_OFF };
        }
        session.draw(&mut self.frame);
        self.painter.paint(&mut self.frame, &mut out);
        if out.is_empty() { Ok(()) } else { link.send(out.as_bytes()) }
    }
}

/// Runs until the player quits or the link ends. If the player was sent away, it returns the reason.
pub fn run(session: &mut Session, events: &Receiver<Event>, link: &mut impl Link) -> Option<&'static str> {
    let (mut screen, mut decoder, mut out) = (Screen::default(), Decoder::default(), String::new());
    let (mut counted, mut last_heard) = (Instant::now(), Instant::now());
    while !session.is_over() && screen.refresh(session, std::mem::take(&mut out), link).is_ok() {
        let wake = session.wake_in().map(|millis| counted + Duration::from_millis(millis));
        let idle_at = link.idle_limit().map(|limit| last_heard + limit);
        let first = match [wake, idle_at, decoder.deadline()].into_iter().flatten().min() {
            Some(deadline) => events.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => events.recv().map_err(RecvTimeoutError::from),
        };
        let now = Instant::now();
        let elapsed = (now - counted).as_millis() as Millis;
        counted += Duration::from_millis(elapsed);
        session.handle(Input::Elapsed(elapsed));

        let (mut inputs, mut suspend, mut changed, mut reason) = (Vec::new(), false, false, None);
        let mut ended = matches!(first, Err(RecvTimeoutError::Disconnected));
        for event in first.into_iter().chain(events.try_iter().take(BURST)) {
            match event {
                Event::Bytes(bytes) => {
                    last_heard = now;
                    inputs.extend(decoder.feed(&bytes, now));
                }
                Event::Changed => changed = true,
                Event::Seat(room, seat) => session.sit_with_others(room, seat),
                Event::Dismiss(why) => reason = reason.or(Some(why)),
                Event::Input(input) => inputs.push(input),
                Event::Stored(fault) => session.stored_changed(fault),
                Event::Answer(ticket, answer) => session.answered(ticket, answer),
                Event::Open(opening) => session.show(*opening),
                Event::Suspend => suspend = true,
                Event::End => ended = true,
            }
        }
        if changed {
            session.refresh();
        }
        for input in inputs.into_iter().chain(decoder.expire(now)) {
            if matches!(input, Input::Resize(_)) {
                screen.painter.invalidate();
            }
            if !session.is_over() {
                session.handle(input);
            }
        }
        let idle = link.idle_limit().is_some_and(|limit| now >= last_heard + limit);
        if ended || idle || reason.is_some() {
            return reason.or(idle.then_some("You were idle for too long."));
        }
        for output in session.take_outputs() {
            match output {
                Output::Sound(cue)
                    if !link.play(cue, session.settings().volume) && crate::terminal::sound::rings_bell(cue) =>
                {
                    out.push('\x07')
                }
                Output::Sound(_) => {}
                Output::Copy(text) => out += &format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)),
                Output::Suspend => suspend = true,
            }
        }
        if let Some(size) = suspend.then(|| link.suspend()).flatten() {
            (screen, counted) = (Screen::default(), Instant::now());
            session.handle(Input::Resize(size));
        }
    }
    None
}
