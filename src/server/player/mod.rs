//! A player on a connection. Each has a thread that runs the same loop as a local terminal, and never waits for the
//! network; so a panic or a stalled client stays that one player's trouble.

use std::fs::File;
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Instant, SystemTime};

use ratatui::layout::Size;
use russh::ChannelWriteHalf;
use russh::server::Msg;
use tokio::sync::watch;

use super::players::{Admission, Claim, OnlinePlayer};
use super::{Server, delivery, keys, limits, read_motd};
use crate::session::log::log;
use crate::session::message::{Mailbox, Message};
use crate::session::multiplayer::{Client, Visitor};
use crate::session::{Launch, Session, Start};
use crate::table::Name;
use crate::terminal::event_loop::{self, Link};
use crate::terminal::painter;
use crate::ui::RuleChoice;
use crate::ui::settings::Colours;
use crate::ui::theme::{Display, Theme};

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
    let multiplayer = &server.multiplayer;
    if new_player.key.as_ref().is_some_and(|key| multiplayer.accounts.is_banned(key)) {
        return Err("this key is banned from the server.".into());
    }
    let profile = new_player.key.as_ref().map(|key| multiplayer.accounts.profile_of(key));
    let missing_folder =
        profile.as_ref().map(|profile| multiplayer.files.player_path(profile)).filter(|folder| !folder.exists());
    let claim = Claim {
        max_players: server.options.max_players,
        holds_seat: profile.as_ref().is_some_and(|profile| multiplayer.seat_held_for(profile).is_some()),
        other_profiles: missing_folder.as_ref().map(|_| multiplayer.files.profiles().len()),
    };
    let (mailbox, messages) = Mailbox::open();
    let NewPlayer { peer, ref login, .. } = new_player;
    let online = OnlinePlayer {
        peer,
        login: login.clone(),
        profile: profile.clone(),
        mailbox: mailbox.clone(),
        since: Instant::now(),
    };
    let place =
        Place { admission: Some(server.players.admit(online, &claim)?), server: Arc::clone(server), missing_folder };
    let channel = channel.take().ok_or("this connection has had its game.")?;
    let (mut frame_queue, delivery) = delivery::open(channel, mailbox.clone());
    let delivery = tokio::spawn(delivery);
    let own_mailbox = mailbox.clone();
    let runtime = tokio::runtime::Handle::current();
    let thread = std::thread::Builder::new().name("player".into()).spawn(move || {
        place.wait_for_earlier_session();
        run_player(&place.server, new_player, profile, own_mailbox, &messages, &mut frame_queue);
        stage.send_replace(ConnectionStage::Done);
        // A client that has stopped reading would keep its delivery waiting for ever.
        runtime.spawn(async move {
            tokio::time::sleep(limits::GOODBYE_TIME).await;
            delivery.abort();
        });
        drop(place);
    });
    thread.map_err(|_| "the server is out of threads.")?;
    Ok(PlayerHandle(mailbox))
}

/// Dropping it takes the player off the list of those online, however their thread ends.
struct Place {
    server: Arc<Server>,
    admission: Option<Admission>,
    /// The profile's folder, if it had none on arriving.
    missing_folder: Option<PathBuf>,
}

impl Place {
    fn wait_for_earlier_session(&self) {
        if let Some(earlier) = self.admission.as_ref().and_then(|admission| admission.earlier_session.as_ref()) {
            let _ = earlier.recv();
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Some(admission) = self.admission.take() {
            let has_made_profile = self.missing_folder.as_ref().is_some_and(|folder| folder.exists());
            self.server.players.leave(admission, has_made_profile);
        }
    }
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
    let who = format!("{peer} {} as {:?}", key.as_ref().map_or("guest", |key| &key[..16]), login.as_str());
    log(format_args!("join {who}"));
    if let Some(profile) = &profile {
        // Pruning goes by the folder's time.
        let _ = File::open(server.multiplayer.files.player_path(profile))
            .and_then(|folder| folder.set_modified(SystemTime::now()));
    }
    let motd = server.options.motd.as_deref().and_then(|path| read_motd(path).ok()).filter(|text| !text.is_empty());
    let visitor = Visitor {
        fingerprint: key.as_deref().map(keys::fingerprint_of),
        key,
        login,
        address: limits::counted_address(peer.ip()),
        message_of_the_day: motd.map(|text| text.to_string()),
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
    let _ = link.send(painter::enter().as_bytes());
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
    let _ = link.send(format!("{}{why}{kept}\r\n", painter::leave()).as_bytes());
    format!("{}{}", reason.unwrap_or("Done."), fault.map(|fault| format!(" {fault}")).unwrap_or_default())
}

#[cfg(test)]
mod tests;
