//! The loop of a live terminal, local or remote. It sleeps until there is input or the picture is due to change.

use std::io;
use std::ops::RangeInclusive;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use ratatui::layout::Size;

use super::decoder::Decoder;
use super::modes;
use super::pacing::Pacing;
use super::painter::Painter;
use super::sound::rings_bell;
use super::spare_frames::with_frame;
use crate::session::message::Message;
use crate::session::{Output, Session};
use crate::table::Millis;
use crate::ui::{Input, Sound};

/// The most messages that are handled between two frames, so that a flood of input still shows its effect.
const MOST_MESSAGES_PER_FRAME: usize = 64;
/// A batch of so few inputs counts as typed by hand, and is answered without waiting for a turn.
const TYPED_INPUTS: RangeInclusive<usize> = 1..=2;
/// A longer batch gives way to other players after each so many inputs.
const INPUTS_PER_TURN: usize = 8;

/// The way to a player's terminal.
pub trait Link {
    /// Permission to use the processor, which lasts until it is dropped.
    type Permit;

    /// On a server, players take turns at all but typed keys, so that one's animations do not delay another's keys.
    fn wait_for_turn(&mut self) -> Self::Permit;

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
struct FrameSender {
    painter: Painter,
    reports_mouse: bool,
    /// Bells and clipboard texts, which go out with the next frame.
    extras: String,
}

impl FrameSender {
    /// Draws a frame, and sends what differs from the last. A congested link gets no frame, and its extras are dropped
    /// so that they cannot pile up.
    fn redraw(&mut self, session: &Session, link: &mut impl Link) -> io::Result<()> {
        let mut out = std::mem::take(&mut self.extras);
        if link.is_congested() {
            return Ok(());
        }
        if self.reports_mouse != session.settings().mouse {
            self.reports_mouse = session.settings().mouse;
            out += if self.reports_mouse { modes::MOUSE_ON } else { modes::MOUSE_OFF };
        }
        with_frame(|frame| {
            session.draw(frame);
            self.painter.paint(frame, &mut out);
        });
        if out.is_empty() { Ok(()) } else { link.send(out.as_bytes()) }
    }
}

/// What the messages between two frames have asked for.
#[derive(Default)]
struct MessageBatch {
    inputs: Vec<Input>,
    /// The messages that are for the session itself, such as a job's answer.
    news: Vec<Message>,
    needs_refresh: bool,
    wants_suspend: bool,
    has_link_ended: bool,
    /// Why the player is being sent away.
    dismissal: Option<&'static str>,
}

struct EventLoop<'a, L> {
    session: &'a mut Session,
    link: &'a mut L,
    frames: FrameSender,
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
        frames: FrameSender::default(),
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
        while !self.session.is_over() {
            if self.frames.redraw(self.session, self.link).is_err() {
                return None;
            }
            drop(turn);
            let mut batch = self.wait_for_batch(messages);
            turn = self.work_through(&mut batch);

            if self.idle_deadline().is_some_and(|deadline| Instant::now() >= deadline) {
                return batch.dismissal.or(Some("You were idle for too long."));
            }
            if batch.has_link_ended || batch.dismissal.is_some() {
                return batch.dismissal;
            }
            self.carry_out_outputs(&mut batch);
            if batch.wants_suspend {
                self.suspend();
            }
        }
        None
    }

    fn wait_for_batch(&mut self, messages: &Receiver<Message>) -> MessageBatch {
        let first = self.sleep(messages);
        let now = Instant::now();
        let has_link_ended = matches!(first, Err(RecvTimeoutError::Disconnected));
        let mut batch = MessageBatch { has_link_ended, ..MessageBatch::default() };
        for message in first.into_iter().chain(messages.try_iter().take(MOST_MESSAGES_PER_FRAME)) {
            self.receive(message, now, &mut batch);
        }
        batch.inputs.extend(self.decoder.expire(now));
        batch
    }

    /// Hands the batch to the session. Returns any turn that it still holds, so that the next frame is drawn in it.
    fn work_through(&mut self, batch: &mut MessageBatch) -> Option<L::Permit> {
        let was_typed = TYPED_INPUTS.contains(&batch.inputs.len());
        let mut turn = (!was_typed).then(|| self.link.wait_for_turn());
        self.pass_time();
        for news in batch.news.drain(..) {
            self.session.take_news(news);
        }
        if batch.needs_refresh {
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
    fn pass_time(&mut self) {
        let elapsed = self.clock_read_at.elapsed().as_millis() as Millis;
        self.clock_read_at += Duration::from_millis(elapsed);
        self.session.handle(Input::Elapsed(elapsed));
    }

    fn receive(&mut self, message: Message, now: Instant, batch: &mut MessageBatch) {
        match message {
            Message::Bytes(bytes) => {
                self.last_heard = now;
                batch.inputs.extend(self.decoder.feed(&bytes, now));
            }
            Message::Input(input) => batch.inputs.push(input),
            Message::Changed => batch.needs_refresh = true,
            Message::Dismiss(reason) => batch.dismissal = batch.dismissal.or(Some(reason)),
            Message::Suspend => batch.wants_suspend = true,
            Message::End => batch.has_link_ended = true,
            news => batch.news.push(news),
        }
    }

    fn handle(&mut self, input: Input) {
        if matches!(input, Input::Resize(_)) {
            self.frames.painter.invalidate();
        }
        if !self.session.is_over() {
            self.session.handle(input);
        }
    }

    fn carry_out_outputs(&mut self, batch: &mut MessageBatch) {
        for output in self.session.take_outputs() {
            match output {
                Output::Sound(sound) => {
                    let was_played = self.link.play(sound, self.session.settings().volume);
                    if !was_played && rings_bell(sound) {
                        self.frames.extras.push('\x07');
                    }
                }
                Output::Copy(text) => self.frames.extras += &clipboard_sequence(&text),
                Output::Repaint => self.frames = FrameSender { extras: modes::all(), ..FrameSender::default() },
                Output::Suspend => batch.wants_suspend = true,
            }
        }
    }

    fn suspend(&mut self) {
        let Some(size) = self.link.suspend() else {
            return self.session.refuse("No shell could resume the game here, so it goes on.");
        };
        // The terminal has been cleared, and the time away does not count.
        self.frames = FrameSender::default();
        self.clock_read_at = Instant::now();
        self.session.handle(Input::Resize(size));
    }
}

/// The escape sequence, known as OSC 52, that asks a terminal to put a text on its clipboard.
fn clipboard_sequence(text: &str) -> String {
    format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))
}
