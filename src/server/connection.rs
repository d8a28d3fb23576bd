//! One connection's side of the protocol: who it is, which terminal it has, and a refusal of everything else.

use std::collections::BTreeMap;
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use russh::keys::{Certificate, HashAlg, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelOpenFailure, ChannelWriteHalf, Pty};
use tokio::sync::watch;

use super::logins::{self, ConnectionStage};
use super::player::{self, NewPlayer, PlayerHandle};
use super::{Server, keys, limits};
use crate::session::allowance::Allowance;
use crate::session::log::log;
use crate::session::message::Message;
use crate::table::Name;
use crate::ui::Input;
use crate::ui::theme::Theme;

/// The only variables that a client can set.
const VARIABLES: [&str; 6] = ["COLORTERM", "NO_COLOR", "COLORFGBG", "LANG", "LC_ALL", "LC_CTYPE"];
const LONGEST_VALUE: usize = 64;
/// SSH's number for that stream of a channel.
const STANDARD_ERROR: u32 = 1;

struct Connection {
    server: Arc<Server>,
    peer: SocketAddr,
    stage: watch::Sender<ConnectionStage>,
    login: Name,
    /// The hash of a verified key. None for a guest.
    key: Option<String>,
    /// Set once, so that a connection has one channel in its life.
    has_channel: bool,
    asked_to_forward: bool,
    channel: Option<ChannelWriteHalf<Msg>>,
    size: Option<Size>,
    environment: BTreeMap<&'static str, String>,
    player_handle: Option<PlayerHandle>,
    input_allowance: Allowance,
}

/// Serves a connection, and cuts it off if it takes too long to arrive or to leave.
pub(super) async fn run(server: Arc<Server>, socket: TcpStream, peer: SocketAddr) {
    let _ = socket2::SockRef::from(&socket).set_send_buffer_size(limits::SEND_BUFFER);
    let _ = socket.set_nodelay(true);
    let Ok(stream) = socket.try_clone().and_then(tokio::net::TcpStream::from_std) else { return };
    let (stage, current_stage) = watch::channel(ConnectionStage::Login);
    let config = Arc::clone(&server.config);
    let last_stage = current_stage.clone();
    let connection = Connection::new(Arc::clone(&server), peer, stage);
    let protocol = async { russh::server::run_stream(config, stream, connection).await?.await };
    let reason = tokio::select! {
        ending = protocol => why_it_ended(ending),
        reason = logins::outstayed(&server.logins, limits::LOGIN_TIME, peer, current_stage) => reason.into(),
    };
    // The library runs the protocol in a task of its own, which only the socket's end can stop.
    let _ = socket.shutdown(Shutdown::Both);
    if *last_stage.borrow() == ConnectionStage::Login {
        log(format_args!("refuse {peer}: {reason}"));
    }
}

fn why_it_ended(ending: Result<(), russh::Error>) -> String {
    const MOST_LETTERS: usize = 300;
    match ending {
        Ok(()) | Err(russh::Error::IO(_) | russh::Error::Disconnect | russh::Error::HUP) => logins::LEFT_EARLY.into(),
        Err(russh::Error::NoCommonAlgo { kind, theirs, .. }) => {
            let offered: String = theirs.join(",").chars().filter(char::is_ascii_graphic).take(MOST_LETTERS).collect();
            let kind = format!("{kind:?}").to_lowercase();
            format!("no {kind} algorithm in common; it offered {offered}")
        }
        Err(fault) => fault.to_string().chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect(),
    }
}

impl Connection {
    fn new(server: Arc<Server>, peer: SocketAddr, stage: watch::Sender<ConnectionStage>) -> Self {
        let time_for_a_byte = Duration::from_secs(1) / limits::INPUT_RATE;
        Self {
            server,
            peer,
            stage,
            login: Name::default(),
            key: None,
            has_channel: false,
            asked_to_forward: false,
            channel: None,
            size: None,
            environment: BTreeMap::new(),
            player_handle: None,
            input_allowance: Allowance::new(time_for_a_byte, limits::INPUT_BURST, Instant::now()),
        }
    }

    fn admits_guests(&self) -> bool {
        self.server.options.authorized.is_none()
    }

    fn admits(&self, key: &PublicKey) -> bool {
        let is_admitted = self.server.options.authorized.as_ref().is_none_or(|authorized| authorized.lists(key));
        if !is_admitted {
            let fingerprint = key.fingerprint(HashAlg::Sha256);
            log(format_args!("refuse {}: the key {fingerprint} is not authorized", self.peer));
        }
        is_admitted
    }

    fn log_in_as_guest(&mut self, user: &str) -> Auth {
        if self.admits_guests() { self.accept(user, None) } else { self.reject() }
    }

    /// The client must have proved that it holds the key.
    fn log_in_with(&mut self, user: &str, key: &PublicKey) -> Auth {
        if self.admits(key) { self.accept(user, Some(keys::hash_of(key))) } else { self.reject() }
    }

    fn accept(&mut self, user: &str, key: Option<String>) -> Auth {
        self.login = user.to_owned().into();
        self.key = key;
        Auth::Accept
    }

    fn reject(&self) -> Auth {
        Auth::Reject { proceed_with_methods: Some(self.server.config.methods.clone()), partial_success: false }
    }

    fn set_variable(&mut self, name: &'static str, value: &str) {
        self.environment.insert(name, value.chars().take(LONGEST_VALUE).collect());
    }

    /// Says why, and ends the channel so that the client exits with 1. During a game, the request just fails.
    fn refuse(&mut self, channel: ChannelId, session: &mut Session, reason: &str) -> Result<(), russh::Error> {
        if self.channel.take().is_none() {
            return session.channel_failure(channel);
        }
        log(format_args!("refuse {}: {reason}", self.peer));
        self.stage.send_replace(ConnectionStage::Done);
        session.channel_success(channel)?;
        session.extended_data(channel, STANDARD_ERROR, format!("Elements: {reason}\r\n"))?;
        session.exit_status_request(channel, 1)?;
        session.eof(channel)?;
        session.close(channel)
    }

    /// It is logged once, so that asking again and again cannot fill the log.
    fn refuse_forwarding(&mut self) {
        if !std::mem::replace(&mut self.asked_to_forward, true) {
            log(format_args!("refuse {}: this server forwards nothing", self.peer));
        }
    }

    fn pass_on(&mut self, cost: u32, message: Message) {
        let Some(player_handle) = &self.player_handle else { return };
        if self.input_allowance.spend(cost, Instant::now()) {
            player_handle.pass_on(message);
        } else {
            player_handle.dismiss("That was more input than the server accepts.");
            self.player_handle = None;
        }
    }
}

impl Handler for Connection {
    type Error = russh::Error;

    async fn authentication_banner(&mut self) -> Result<Option<String>, Self::Error> {
        let has_list = !self.admits_guests();
        Ok(has_list.then(|| "Elements: this server admits only the keys on its list.\r\n".into()))
    }

    /// Every client tries this before its keys, so it is accepted only from those who ask to be a guest.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Self::Error> {
        Ok(if user == "guest" { self.log_in_as_guest(user) } else { self.reject() })
    }

    /// What a client without a key falls back on. It is asked nothing.
    async fn auth_keyboard_interactive(
        &mut self,
        user: &str,
        _: &str,
        _: Option<Response<'_>>,
    ) -> Result<Auth, Self::Error> {
        Ok(self.log_in_as_guest(user))
    }

    /// An offer proves nothing, so no identity is taken from it.
    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Self::Error> {
        Ok(if self.admits(offer.public_key) { Auth::Accept } else { self.reject() })
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Self::Error> {
        Ok(self.log_in_with(user, key.public_key))
    }

    /// The client has proved that it holds the certificate's key. That key is what counts, whoever has signed for it.
    async fn auth_openssh_certificate(&mut self, user: &str, certificate: &Certificate) -> Result<Auth, Self::Error> {
        let key = PublicKey::new(certificate.public_key().clone(), "");
        Ok(self.log_in_with(user, &key))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        if std::mem::replace(&mut self.has_channel, true) {
            reply.reject(ChannelOpenFailure::AdministrativelyProhibited).await;
        } else {
            // The reading half is dropped: left unread, it would fill up and freeze the connection.
            let (_, writing_half) = channel.split();
            self.channel = Some(writing_half);
            reply.accept().await;
        }
        Ok(())
    }

    /// Dropping the reply refuses the channel.
    async fn channel_open_direct_tcpip(
        &mut self,
        _: Channel<Msg>,
        _: &str,
        _: u32,
        _: &str,
        _: u32,
        _: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.refuse_forwarding();
        Ok(())
    }

    async fn tcpip_forward(&mut self, _: &str, _: &mut u32, _: &mut Session) -> Result<bool, Self::Error> {
        self.refuse_forwarding();
        Ok(false)
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.size = Some(limits::terminal_size(columns, rows)).filter(|_| term != "dumb");
        self.set_variable("TERM", term);
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        if let Some(name) = VARIABLES.into_iter().find(|&known| known == name) {
            self.set_variable(name, value);
        }
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Self::Error> {
        let Some(size) = self.size.filter(|_| self.channel.is_some()) else {
            return self.refuse(channel, session, "the game needs a terminal. Connect with ssh -t, and TERM set.");
        };
        let theme = Theme::detect(|name| self.environment.get(name).cloned());
        let new_player = NewPlayer { peer: self.peer, login: self.login.clone(), key: self.key.clone(), size, theme };
        match player::admit(&self.server, new_player, &mut self.channel, self.stage.clone()) {
            Ok(player_handle) => {
                self.player_handle = Some(player_handle);
                self.stage.send_replace(ConnectionStage::Playing);
                session.channel_success(channel)
            }
            Err(reason) => self.refuse(channel, session, &reason),
        }
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Self::Error> {
        self.refuse(channel, session, "this server runs no commands. Connect without one to play.")
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        self.refuse(channel, session, "this server has no file transfer, only a game.")
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.channel_failure(channel)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        let size = limits::terminal_size(columns, rows);
        self.size = self.size.and(Some(size));
        self.pass_on(limits::RESIZE_COST, Message::Input(Input::Resize(size)));
        Ok(())
    }

    async fn data(&mut self, _: ChannelId, bytes: &[u8], _: &mut Session) -> Result<(), Self::Error> {
        self.pass_on(bytes.len().max(1) as u32, Message::Bytes(bytes.to_vec()));
        Ok(())
    }

    /// No more keys can come, so the game is saved and closed.
    async fn channel_eof(&mut self, _: ChannelId, _: &mut Session) -> Result<(), Self::Error> {
        self.player_handle = None;
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Self::Error> {
        self.channel_eof(channel, session).await
    }
}
