//! A player on a connection. Each has a thread that runs the same loop as a local terminal, and never waits for the
//! network; so a panic or a stalled client stays that one player's trouble.

use std::io;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::watch;

use super::connection::Stage;
use super::{Server, limits};
use crate::session::locking::lock;
use crate::session::log::log;
use crate::session::message::{Mailbox, Message};
use crate::session::{Launch, Session, Start};
use crate::table::Name;
use crate::terminal::event_loop::{self, Link};
use crate::terminal::painter;
use crate::ui::Cue;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};

pub(super) struct Arrival {
    pub peer: SocketAddr,
    pub login: Name,
    pub identity: Option<String>,
    pub size: Size,
    pub theme: Theme,
}

/// The way from a connection to its player's thread. Dropping it ends the game, which saves it.
pub(super) struct Line(Mailbox);

impl Line {
    pub fn pass_on(&self, message: Message) {
        self.0.send(message);
    }

    pub fn dismiss(&self, reason: &'static str) {
        self.pass_on(Message::Dismiss(reason));
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.pass_on(Message::End);
    }
}

struct Present {
    number: u64,
    identity: Option<String>,
    mailbox: Mailbox,
    /// Hangs up when the player's files are free. Whoever takes over waits on it.
    gone: Option<Receiver<()>>,
}

#[derive(Default)]
pub(super) struct Players {
    present: Mutex<Vec<Present>>,
    count: AtomicU64,
    closed: AtomicBool,
}

impl Players {
    pub fn dismiss_all(&self, reason: &'static str) {
        self.closed.store(true, Ordering::Relaxed);
        for player in lock(&self.present).iter() {
            player.mailbox.send(Message::Dismiss(reason));
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.present).is_empty()
    }
}

/// Frames on their way to a client. None is ever dropped, since each is a difference from the last.
struct Outbox {
    frames: UnboundedSender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
}

impl Link for Outbox {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.backlog.fetch_add(bytes.len(), Ordering::SeqCst);
        self.frames.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn is_congested(&self) -> bool {
        self.backlog.load(Ordering::SeqCst) >= limits::BACKLOG
    }

    fn idle_limit(&self) -> Option<Duration> {
        Some(limits::IDLE_TIME)
    }

    fn play(&mut self, _: Cue, _: u8) -> bool {
        false
    }

    fn suspend(&mut self) -> Option<Size> {
        None
    }
}

/// Sends frames as the client takes them, and then closes the channel as a program that has exited does.
async fn deliver(
    channel: ChannelWriteHalf<Msg>,
    mut frames: UnboundedReceiver<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
    mailbox: Mailbox,
) -> Result<(), russh::Error> {
    while let Some(frame) = frames.recv().await {
        let length = frame.len();
        channel.data_bytes(frame).await?;
        if backlog.fetch_sub(length, Ordering::SeqCst) >= limits::BACKLOG {
            mailbox.send(Message::Changed);
        }
    }
    channel.exit_status(0).await?;
    channel.eof().await?;
    channel.close().await
}

/// Starts a player's game on `channel`, or says why not and leaves the channel.
pub(super) fn admit(
    server: &Arc<Server>,
    arrival: Arrival,
    channel: &mut Option<ChannelWriteHalf<Msg>>,
    stage: watch::Sender<Stage>,
) -> Result<Line, String> {
    let (players, identity) = (&server.players, arrival.identity.clone());
    let mut present = lock(&players.present);
    let others = present
        .iter()
        .filter(|player| player.gone.is_some() && (identity.is_none() || player.identity != identity))
        .count();
    if players.closed.load(Ordering::Relaxed) {
        return Err("the server is shutting down.".into());
    } else if others >= server.options.max_players {
        return Err(format!("the server is full, with {others} playing. Try again later."));
    } else if identity
        .as_ref()
        .is_some_and(|identity| !server.multiplayer.files.has_room_for(identity, limits::PROFILES))
    {
        return Err(
            "the server has no room for another key's files. Connect as the user \"guest\" to play without.".into()
        );
    }
    let channel = channel.take().ok_or("this connection has had its game.")?;
    let earlier =
        present.iter_mut().filter(|player| identity.is_some() && player.identity == identity).find_map(|player| {
            player.mailbox.send(Message::Dismiss("Another connection with your key has taken over."));
            player.gone.take()
        });

    let (mailbox, messages) = Mailbox::open();
    let (frames, outgoing) = unbounded_channel();
    let (leaving, gone) = mpsc::channel();
    let (number, backlog) = (players.count.fetch_add(1, Ordering::Relaxed), Arc::new(AtomicUsize::new(0)));
    let delivery = tokio::spawn(deliver(channel, outgoing, Arc::clone(&backlog), mailbox.clone()));
    let (server, own_mailbox, runtime) = (Arc::clone(server), mailbox.clone(), tokio::runtime::Handle::current());
    let thread = std::thread::Builder::new().name("player".into()).spawn(move || {
        let _ = earlier.map(|gone| gone.recv());
        attend(&server, arrival, own_mailbox, &messages, Outbox { frames, backlog });
        drop(leaving);
        stage.send_replace(Stage::Done);
        // A client that has stopped reading would keep its delivery waiting for ever.
        runtime.spawn(async move {
            tokio::time::sleep(limits::FAREWELL).await;
            delivery.abort();
        });
        lock(&server.players.present).retain(|player| player.number != number);
    });
    thread.map_err(|_| "the server is out of threads.")?;
    present.push(Present { number, identity, mailbox: mailbox.clone(), gone: Some(gone) });
    Ok(Line(mailbox))
}

/// A player's whole stay, from the first frame to the last words.
fn attend(server: &Server, arrival: Arrival, mailbox: Mailbox, messages: &Receiver<Message>, mut outbox: Outbox) {
    let Arrival { peer, login, identity, size, theme } = arrival;
    let who =
        format!("{peer} {} as {:?}", identity.as_ref().map_or("guest", |identity| &identity[..16]), login.as_str());
    log(format_args!("join {who}"));
    let launch = Launch::new(
        Arc::clone(&server.options.rules),
        Display { detected: theme, colours: Colours::Auto, ascii: false },
    );
    let is_guest = identity.is_none();
    let mut session = None;
    let _ = outbox.send(painter::ENTER.as_bytes());
    let ending = catch_unwind(AssertUnwindSafe(|| {
        let session = session.insert(Session::on_server(
            launch,
            size,
            server.multiplayer.connect(identity, login, mailbox),
            limits::SAVE_PAUSE,
        ));
        session.start(Start::Title).ok().and_then(|()| event_loop::run(session, messages, &mut outbox))
    }));
    let reason = ending.unwrap_or(Some("Something went wrong on the server."));
    let fault = catch_unwind(AssertUnwindSafe(|| session?.close())).unwrap_or(Some("saving panicked".into()));
    let kept = match &fault {
        _ if is_guest => "Nothing is kept for a guest.",
        Some(_) => "The server could not save your latest moves.",
        None => "Your game is saved.",
    };
    let _ = outbox.send(
        format!("{}{}{kept}\r\n", painter::leave(), reason.map_or_else(String::new, |reason| format!("{reason} ")))
            .as_bytes(),
    );
    log(format_args!(
        "leave {who}: {}{}",
        reason.unwrap_or("Done."),
        fault.map_or_else(String::new, |fault| format!(" {fault}"))
    ));
}
