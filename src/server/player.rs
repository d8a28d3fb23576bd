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

use super::{Server, limits};
use crate::session::locking::lock;
use crate::session::log::log;
use crate::session::message::{Mailbox, Message};
use crate::session::{Launch, Session, Start};
use crate::table::Name;
use crate::terminal::event_loop::{self, Link};
use crate::terminal::painter;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};
use crate::ui::{RuleChoice, Sound};

/// How far a connection has got.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConnectionStage {
    Login,
    Playing,
    /// It has been told why it is over.
    Done,
}

pub(super) struct NewPlayer {
    pub peer: SocketAddr,
    pub login: Name,
    pub identity: Option<String>,
    pub size: Size,
    pub theme: Theme,
}

/// The way from a connection to its player's thread. Dropping it ends the game, which saves it.
pub(super) struct PlayerHandle(Mailbox);

impl PlayerHandle {
    pub fn pass_on(&self, message: Message) {
        self.0.send(message);
    }

    pub fn dismiss(&self, reason: &'static str) {
        self.pass_on(Message::Dismiss(reason));
    }
}

impl Drop for PlayerHandle {
    fn drop(&mut self) {
        self.pass_on(Message::End);
    }
}

struct ConnectedPlayer {
    number: u64,
    identity: Option<String>,
    mailbox: Mailbox,
    /// Disconnects once this player's session has written its files. A new connection with the same key takes it and
    /// waits on it, so it is None for a player who is being replaced.
    files_released: Option<Receiver<()>>,
}

#[derive(Default)]
pub(super) struct Players {
    connected: Mutex<Vec<ConnectedPlayer>>,
    count: AtomicU64,
    closed: AtomicBool,
}

impl Players {
    pub fn dismiss_all(&self, reason: &'static str) {
        self.closed.store(true, Ordering::Relaxed);
        for player in lock(&self.connected).iter() {
            player.mailbox.send(Message::Dismiss(reason));
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.connected).is_empty()
    }
}

/// Frames on their way to a client. None is ever dropped, since each is a difference from the last.
struct FrameQueue {
    frames: UnboundedSender<Vec<u8>>,
    backlog: Arc<AtomicUsize>,
}

impl Link for FrameQueue {
    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.backlog.fetch_add(bytes.len(), Ordering::SeqCst);
        self.frames.send(bytes.to_vec()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn is_congested(&self) -> bool {
        self.backlog.load(Ordering::SeqCst) >= limits::MOST_BACKLOG
    }

    fn idle_limit(&self) -> Option<Duration> {
        Some(limits::IDLE_TIME)
    }

    fn play(&mut self, _: Sound, _: u8) -> bool {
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
        if backlog.fetch_sub(length, Ordering::SeqCst) >= limits::MOST_BACKLOG {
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
    new_player: NewPlayer,
    channel: &mut Option<ChannelWriteHalf<Msg>>,
    stage: watch::Sender<ConnectionStage>,
) -> Result<PlayerHandle, String> {
    let players = &server.players;
    let identity = new_player.identity.clone();
    let mut connected = lock(&players.connected);
    let others = connected
        .iter()
        .filter(|player| player.files_released.is_some() && (identity.is_none() || player.identity != identity))
        .count();
    if players.closed.load(Ordering::Relaxed) {
        return Err("the server is shutting down.".into());
    } else if others >= server.options.max_players {
        return Err(format!("the server is full, with {others} playing. Try again later."));
    } else if identity
        .as_ref()
        .is_some_and(|identity| !server.multiplayer.files.has_room_for(identity, limits::MOST_KEYS))
    {
        return Err(
            "the server has no room for another key's files. Connect as the user \"guest\" to play without.".into()
        );
    }
    let channel = channel.take().ok_or("this connection has had its game.")?;
    let earlier =
        connected.iter_mut().filter(|player| identity.is_some() && player.identity == identity).find_map(|player| {
            player.mailbox.send(Message::Dismiss("Another connection with your key has taken over."));
            player.files_released.take()
        });

    let (mailbox, messages) = Mailbox::open();
    let (frames, outgoing) = unbounded_channel();
    let (holding_files, files_released) = mpsc::channel();
    let number = players.count.fetch_add(1, Ordering::Relaxed);
    let backlog = Arc::new(AtomicUsize::new(0));
    let delivery = tokio::spawn(deliver(channel, outgoing, Arc::clone(&backlog), mailbox.clone()));
    let server = Arc::clone(server);
    let own_mailbox = mailbox.clone();
    let runtime = tokio::runtime::Handle::current();
    let thread = std::thread::Builder::new().name("player".into()).spawn(move || {
        if let Some(files_released) = earlier {
            let _ = files_released.recv();
        }
        run_player(&server, new_player, own_mailbox, &messages, FrameQueue { frames, backlog });
        drop(holding_files);
        stage.send_replace(ConnectionStage::Done);
        // A client that has stopped reading would keep its delivery waiting for ever.
        runtime.spawn(async move {
            tokio::time::sleep(limits::GOODBYE_TIME).await;
            delivery.abort();
        });
        lock(&server.players.connected).retain(|player| player.number != number);
    });
    thread.map_err(|_| "the server is out of threads.")?;
    connected.push(ConnectedPlayer {
        number,
        identity,
        mailbox: mailbox.clone(),
        files_released: Some(files_released),
    });
    Ok(PlayerHandle(mailbox))
}

/// A player's thread, from the first frame to the message that says whether their game is saved.
fn run_player(
    server: &Server,
    new_player: NewPlayer,
    mailbox: Mailbox,
    messages: &Receiver<Message>,
    mut frame_queue: FrameQueue,
) {
    let NewPlayer { peer, login, identity, size, theme } = new_player;
    let who =
        format!("{peer} {} as {:?}", identity.as_ref().map_or("guest", |identity| &identity[..16]), login.as_str());
    log(format_args!("join {who}"));
    let launch = Launch::new(
        RuleChoice { file: server.options.rules.clone(), ..RuleChoice::default() },
        Display { detected: theme, colours: Colours::Auto, ascii: false },
    );
    let is_guest = identity.is_none();
    let mut session = None;
    let _ = frame_queue.send(painter::enter().as_bytes());
    let ending = catch_unwind(AssertUnwindSafe(|| {
        let session = session.insert(Session::on_server(
            launch,
            size,
            server.multiplayer.connect(identity, login, mailbox),
            limits::SAVE_PAUSE,
        ));
        session.start(Start::Title).ok().and_then(|()| event_loop::run(session, messages, &mut frame_queue))
    }));
    let reason = ending.unwrap_or(Some("Something went wrong on the server."));
    let fault = catch_unwind(AssertUnwindSafe(|| session?.close())).unwrap_or(Some("saving panicked".into()));
    let kept = match &fault {
        _ if is_guest => "Nothing is kept for a guest.",
        Some(_) => "The server could not save your latest moves.",
        None => "Your game is saved.",
    };
    let why = reason.map(|reason| format!("{reason} ")).unwrap_or_default();
    let _ = frame_queue.send(format!("{}{why}{kept}\r\n", painter::leave()).as_bytes());
    let fault = fault.map(|fault| format!(" {fault}")).unwrap_or_default();
    log(format_args!("leave {who}: {}{fault}", reason.unwrap_or("Done.")));
}
