//! A player on a connection. Each has a thread that runs the same loop as a local terminal, and never waits for the
//! network; so a panic or a stalled client stays that one player's trouble.

mod presence;

use std::fs::File;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Instant, SystemTime};

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::watch;

use super::logins::ConnectionStage;
use super::players::OnlinePlayer;
use super::{Server, delivery, keys, limits, read_motd};
use crate::session::background::{self, Priority};
use crate::session::log::log;
use crate::session::message::{Mailbox, Message};
use crate::session::multiplayer::{Client, Visitor};
use crate::session::{Launch, Session, Start};
use crate::table::Name;
use crate::terminal::event_loop::{self, Link};
use crate::terminal::modes;
use crate::ui::RuleChoice;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};
use presence::Presence;

pub(super) struct NewPlayer {
    pub peer: SocketAddr,
    pub login: Name,
    /// The hash of a verified key. None for a guest.
    pub key: Option<String>,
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

/// Starts a player's game on `channel`, or says why not and leaves the channel.
pub(super) fn admit(
    server: &Arc<Server>,
    new_player: NewPlayer,
    channel: &mut Option<ChannelWriteHalf<Msg>>,
    stage: watch::Sender<ConnectionStage>,
) -> Result<PlayerHandle, String> {
    let accounts = &server.multiplayer.accounts;
    if new_player.key.as_ref().is_some_and(|key| accounts.is_banned(key)) {
        return Err("this key is banned from the server.".into());
    }
    let profile = new_player.key.as_ref().map(|key| accounts.profile_of(key));
    let (mailbox, messages) = Mailbox::open();
    let online = OnlinePlayer {
        peer: new_player.peer,
        login: new_player.login.clone(),
        profile: profile.clone(),
        mailbox: mailbox.clone(),
        since: Instant::now(),
    };
    let presence = Presence::claim(server, online)?;
    let channel = channel.take().ok_or("this connection has had its game.")?;
    let (mut frame_queue, delivery) = delivery::open(channel, mailbox.clone());
    let delivery = tokio::spawn(delivery);
    let own_mailbox = mailbox.clone();
    let runtime = tokio::runtime::Handle::current();
    let thread = std::thread::Builder::new().name("player".into()).spawn(move || {
        background::lower_this_threads_priority(Priority::Player);
        presence.wait_for_earlier_session();
        run_player(&presence.server, new_player, profile, own_mailbox, &messages, &mut frame_queue);
        stage.send_replace(ConnectionStage::Done);
        // A client that has stopped reading would keep its delivery waiting for ever.
        runtime.spawn(async move {
            tokio::time::sleep(limits::GOODBYE_TIME).await;
            delivery.abort();
        });
        drop(presence);
    });
    thread.map_err(|_| "the server is out of threads.")?;
    Ok(PlayerHandle(mailbox))
}

/// Pruning goes by the time of a profile's folder.
fn mark_as_used(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.set_modified(SystemTime::now()));
}

fn message_of_the_day(server: &Server) -> Option<String> {
    let text = read_motd(server.options.motd.as_deref()?).ok()?;
    (!text.is_empty()).then(|| text.to_string())
}

/// A player's thread, from the first frame to the message that says whether their game is saved.
fn run_player(
    server: &Server,
    new_player: NewPlayer,
    profile: Option<String>,
    mailbox: Mailbox,
    messages: &Receiver<Message>,
    link: &mut impl Link,
) {
    let NewPlayer { peer, login, key, size, theme } = new_player;
    let short_key = key.as_ref().map_or("guest", |key| &key[..16]);
    let who = format!("{peer} {short_key} as {:?}", login.as_str());
    log(format_args!("join {who}"));
    if let Some(profile) = &profile {
        mark_as_used(&server.multiplayer.files.player_path(profile));
    }
    let visitor = Visitor {
        fingerprint: key.as_deref().map(keys::fingerprint_of),
        key,
        login,
        address: limits::counted_address(peer.ip()),
        message_of_the_day: message_of_the_day(server),
    };
    let launch = Launch::new(
        RuleChoice { file: server.options.rules.clone(), ..RuleChoice::default() },
        Display { detected: theme, colours: Colours::Auto, ascii: false },
    );
    let is_guest = profile.is_none();
    let client = Client::connect(&server.multiplayer, visitor, profile, mailbox);
    let open = || Session::on_server(launch, size, client, limits::SAVE_PAUSE);
    let ending = play_in_isolation(open, is_guest, messages, link);
    log(format_args!("leave {who}: {ending}"));
}

/// Runs a session, saves it and says goodbye, even if it panics. Returns what the log should say.
fn play_in_isolation(
    open: impl FnOnce() -> Session,
    is_guest: bool,
    messages: &Receiver<Message>,
    link: &mut impl Link,
) -> String {
    let mut session = None;
    let _ = link.send(modes::enter().as_bytes());
    let ending = catch_unwind(AssertUnwindSafe(|| {
        let session = session.insert(open());
        session.start(Start::Title).ok().and_then(|()| event_loop::run(session, messages, link))
    }));
    let reason = ending.unwrap_or(Some("Something went wrong on the server."));
    let fault = catch_unwind(AssertUnwindSafe(|| session?.close())).unwrap_or(Some("saving panicked".into()));
    let kept = match &fault {
        _ if is_guest => "Nothing is kept for a guest.",
        Some(_) => "The server could not save your latest moves.",
        None => "Your game is saved.",
    };
    let why = reason.map(|reason| format!("{reason} ")).unwrap_or_default();
    let _ = link.send(format!("{}{why}{kept}\r\n", modes::leave()).as_bytes());
    let reason = reason.unwrap_or("Done.");
    match fault {
        Some(fault) => format!("{reason} {fault}"),
        None => reason.to_owned(),
    }
}

#[cfg(test)]
mod tests;
