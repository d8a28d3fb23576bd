//! The loop of a live terminal, local or remote. It sleeps until there is input or the picture is due to change.

use std::io;
use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::decoder::Decoder;
use super::pacing::Pacing;
use super::painter::{self, Painter};
use super::sound::rings_bell;
use crate::session::message::Message;
use crate::session::{Output, Session};
use crate::table::Millis;
use crate::ui::{Input, Sound};

/// The most messages that are handled between two frames, so that a flood of input still shows its effect.
const MOST_MESSAGES_PER_FRAME: usize = 64;
/// So many inputs at once were typed, and are answered without waiting for a turn.
const TYPED_INPUTS: RangeInclusive<usize> = 1..=2;
const INPUTS_PER_TURN: usize = 8;

/// The way to a player's terminal.
pub trait Link {
    /// The right to work, while it is held.
    type Turn;

    /// Where many players share a machine, this keeps their larger work from crowding out each other's keys.
    fn wait_for_turn(&mut self) -> Self::Turn;

    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Whether so much is still on its way that drawing should wait. A [`Message::Changed`] follows when it is over.
    fn is_congested(&self) -> bool {
        false
    }

    /// How long the player may send nothing.
    fn idle_limit(&self) -> Option<Duration> {
        None
    }

    /// Plays a sound, and says whether it could.
    fn play(&mut self, sound: Sound, volume: u8) -> bool;

    /// Hands the terminal back until the player returns, and gives its size then. None where that is impossible.
    fn suspend(&mut self) -> Option<Size>;
}

/// What the terminal shows, and what is still to be sent to it.
#[derive(Default)]
struct Picture {
    painter: Painter,
    reports_mouse: bool,
    /// Bells and clipboard texts, which go out with the next frame.
    extras: String,
}

impl Picture {
    /// Draws a frame, and sends what differs from the last.
    fn redraw(&mut self, session: &Session, link: &mut impl Link) -> io::Result<()> {
        let mut out = std::mem::take(&mut self.extras);
        if link.is_congested() {
            return Ok(());
        }
        if self.reports_mouse != session.settings().mouse {
            self.reports_mouse = session.settings().mouse;
            out += if self.reports_mouse { painter::MOUSE_ON } else { painter::MOUSE_OFF };
        }
        let mut frame = Buffer::default();
        session.draw(&mut frame);
        self.painter.paint(&frame, &mut out);
        if out.is_empty() { Ok(()) } else { link.send(out.as_bytes()) }
    }
}

/// What the messages between two frames have asked for.
#[derive(Default)]
struct Batch {
    inputs: Vec<Input>,
    news: Vec<Message>,
    changed: bool,
    suspend: bool,
    ended: bool,
    dismissal: Option<&'static str>,
}

struct EventLoop<'a, L> {
    session: &'a mut Session,
    link: &'a mut L,
    picture: Picture,
    decoder: Decoder,
    pacing: Pacing,
    /// The instant up to which the session has been told of time passing.
    clock_read_at: Instant,
    last_heard: Instant,
}

/// Runs until the player quits or the link ends. If the player was sent away, it returns the reason.
pub fn run(session: &mut Session, messages: &Receiver<Message>, link: &mut impl Link) -> Option<&'static str> {
    let now = Instant::now();
    let event_loop = EventLoop {
        session,
        link,
        picture: Picture::default(),
        decoder: Decoder::default(),
        pacing: Pacing::default(),
        clock_read_at: now,
        last_heard: now,
    };
    event_loop.run(messages)
}

impl<L: Link> EventLoop<'_, L> {
    fn run(mut self, messages: &Receiver<Message>) -> Option<&'static str> {
        let mut turn = None;
        while !self.session.is_over() && self.picture.redraw(self.session, self.link).is_ok() {
            drop(turn);
            let mut batch = self.wait_for_batch(messages);
            turn = self.work_through(&mut batch);

            if self.idle_deadline().is_some_and(|deadline| Instant::now() >= deadline) {
                return batch.dismissal.or(Some("You were idle for too long."));
            }
            if batch.ended || batch.dismissal.is_some() {
                return batch.dismissal;
            }
            self.carry_out_outputs(batch.suspend);
        }
        None
    }

    fn wait_for_batch(&mut self, messages: &Receiver<Message>) -> Batch {
        let first = self.sleep(messages);
        let now = Instant::now();
        let mut batch = Batch { ended: matches!(first, Err(RecvTimeoutError::Disconnected)), ..Batch::default() };
        for message in first.into_iter().chain(messages.try_iter().take(MOST_MESSAGES_PER_FRAME)) {
            self.receive(message, now, &mut batch);
        }
        batch.inputs.extend(self.decoder.expire(now));
        batch
    }

    /// Returns the turn that it has, in which the next frame is drawn too.
    fn work_through(&mut self, batch: &mut Batch) -> Option<L::Turn> {
        let was_typed = TYPED_INPUTS.contains(&batch.inputs.len());
        let mut turn = (!was_typed).then(|| self.link.wait_for_turn());
        self.pass_time(Instant::now());
        for news in batch.news.drain(..) {
            self.session.take_news(news);
        }
        if batch.changed {
            self.session.refresh();
        }
        for (handled, input) in batch.inputs.drain(..).enumerate() {
            if handled > 0 && handled.is_multiple_of(INPUTS_PER_TURN) {
                drop(turn);
                turn = Some(self.link.wait_for_turn());
            }
            self.handle(input);
        }
        turn
    }

    fn idle_deadline(&self) -> Option<Instant> {
        self.link.idle_limit().map(|limit| self.last_heard + limit)
    }

    /// Waits for a message, or until time alone changes something.
    fn sleep(&mut self, messages: &Receiver<Message>) -> Result<Message, RecvTimeoutError> {
        let next_change = self.session.wake_in().map(|millis| self.clock_read_at + Duration::from_millis(millis));
        let next_frame = self.pacing.next_frame(next_change, Instant::now());
        match [next_frame, self.idle_deadline(), self.decoder.deadline()].into_iter().flatten().min() {
            Some(deadline) => messages.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => messages.recv().map_err(RecvTimeoutError::from),
        }
    }

    /// Only whole milliseconds are passed on, and the rest is kept for the next time.
    fn pass_time(&mut self, now: Instant) {
        let elapsed = (now - self.clock_read_at).as_millis() as Millis;
        self.clock_read_at += Duration::from_millis(elapsed);
        self.session.handle(Input::Elapsed(elapsed));
    }

    fn receive(&mut self, message: Message, now: Instant, batch: &mut Batch) {
        match message {
            Message::Bytes(bytes) => {
                self.last_heard = now;
                batch.inputs.extend(self.decoder.feed(&bytes, now));
            }
            Message::Input(input) => batch.inputs.push(input),
            Message::Changed => batch.changed = true,
            Message::Dismiss(reason) => batch.dismissal = batch.dismissal.or(Some(reason)),
            Message::Suspend => batch.suspend = true,
            Message::End => batch.ended = true,
            news => batch.news.push(news),
        }
    }

    fn handle(&mut self, input: Input) {
        if matches!(input, Input::Resize(_)) {
            self.picture.painter.invalidate();
        }
        if !self.session.is_over() {
            self.session.handle(input);
        }
    }

    fn carry_out_outputs(&mut self, mut suspend: bool) {
        for output in self.session.take_outputs() {
            match output {
                Output::Sound(sound) => {
                    let was_played = self.link.play(sound, self.session.settings().volume);
                    if !was_played && rings_bell(sound) {
                        self.picture.extras.push('\x07');
                    }
                }
                Output::Copy(text) => self.picture.extras += &format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text)),
                Output::Repaint => self.picture = Picture { extras: painter::modes(), ..Picture::default() },
                Output::Suspend => suspend = true,
            }
        }
        if suspend {
            self.suspend();
        }
    }

    fn suspend(&mut self) {
        let Some(size) = self.link.suspend() else {
            return self.session.refuse("No shell could resume the game here, so it goes on.");
        };
        // The terminal has been cleared, and the time away does not count.
        self.picture = Picture::default();
        self.clock_read_at = Instant::now();
        self.session.handle(Input::Resize(size));
    }
}
