//! An SSH client whose every packet a test chooses, watched through a terminal emulator.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use russh::client::{self, Config, Handler, Msg};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Error};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

use super::emulator::Emulator;
use super::server::Server;

/// The most that a server draws.
const MOST_COLUMNS: u32 = 320;
const MOST_ROWS: u32 = 100;

/// How a client presents itself.
#[derive(Clone)]
pub struct Login {
    pub user: &'static str,
    pub key: Option<PrivateKey>,
    pub term: &'static str,
    pub size: (u32, u32),
    pub variables: &'static [(&'static str, &'static str)],
    /// The bytes that the server may send before the client has read any.
    pub window: u32,
}

impl Login {
    pub fn guest() -> Self {
        Self { user: "guest", key: None, term: "xterm-256color", size: (80, 24), variables: &[], window: 1 << 21 }
    }

    pub fn keyed(user: &'static str, key: &PrivateKey) -> Self {
        Self { user, key: Some(key.clone()), ..Self::guest() }
    }

    pub fn connect(self, port: u16) -> Client {
        let emulator = Emulator::default();
        let (columns, rows) = self.size;
        size_as_the_server_would(&emulator, columns, rows);
        let (inputs, inbox) = unbounded_channel();
        let shared = emulator.clone();
        let thread = thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(converse(self, port, inbox, &shared)).unwrap_or(Ending::Cut)
        });
        Client { inputs, emulator, thread: Some(thread) }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Denied,
    Status(u32),
    Cut,
}

enum ClientInput {
    Send(Vec<u8>),
    Resize(u32, u32),
}

struct Trusting;

impl Handler for Trusting {
    type Error = Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Error> {
        Ok(true)
    }
}

fn size_as_the_server_would(emulator: &Emulator, columns: u32, rows: u32) {
    if columns == 0 && rows == 0 {
        emulator.resize(80, 24);
    } else {
        emulator.resize(columns.min(MOST_COLUMNS) as u16, rows.min(MOST_ROWS) as u16);
    }
}

async fn converse(
    login: Login,
    port: u16,
    inputs: UnboundedReceiver<ClientInput>,
    emulator: &Emulator,
) -> Result<Ending, Error> {
    let config = Config { nodelay: true, window_size: login.window, ..Config::default() };
    let mut handle = client::connect(Arc::new(config), ("127.0.0.1", port), Trusting).await?;
    let answer = match login.key {
        Some(key) => handle.authenticate_publickey(login.user, PrivateKeyWithHashAlg::new(Arc::new(key), None)).await?,
        None => handle.authenticate_none(login.user).await?,
    };
    if !answer.success() {
        return Ok(Ending::Denied);
    }
    let channel = handle.channel_open_session().await?;
    let (columns, rows) = login.size;
    channel.request_pty(false, login.term, columns, rows, 0, 0, &[]).await?;
    for &(name, value) in login.variables {
        channel.set_env(false, name, value).await?;
    }
    channel.request_shell(false).await?;
    Ok(relay(channel, inputs, emulator).await)
}

/// Sends the test's input and shows the server's output, until either side ends.
async fn relay(mut channel: Channel<Msg>, mut inputs: UnboundedReceiver<ClientInput>, emulator: &Emulator) -> Ending {
    let mut ending = Ending::Cut;
    loop {
        tokio::select! {
            // Sending fails once the server has closed the channel, and its last words are still to be read.
            input = inputs.recv() => match input {
                Some(ClientInput::Send(bytes)) => drop(channel.data(&bytes[..]).await),
                Some(ClientInput::Resize(columns, rows)) => drop(channel.window_change(columns, rows, 0, 0).await),
                None => return ending,
            },
            message = channel.wait() => match message {
                Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => emulator.process(&data),
                Some(ChannelMsg::ExitStatus { exit_status }) => ending = Ending::Status(exit_status),
                Some(ChannelMsg::Close) | None => return ending,
                Some(_) => {}
            },
        }
    }
}

/// Dropping it cuts the connection without a goodbye.
pub struct Client {
    inputs: UnboundedSender<ClientInput>,
    emulator: Emulator,
    thread: Option<JoinHandle<Ending>>,
}

impl Client {
    #[track_caller]
    pub fn at_title(server: &Server<'_>, login: Login) -> Self {
        let client = login.connect(server.port);
        client.wait_for("New game");
        client
    }

    /// Round 1 of a new solo game.
    #[track_caller]
    pub fn playing(server: &Server<'_>, login: Login) -> Self {
        let client = Self::at_title(server, login);
        client.send("\r").wait_for_round(1);
        client
    }

    /// Sends one packet.
    pub fn send(&self, bytes: impl AsRef<[u8]>) -> &Self {
        let _ = self.inputs.send(ClientInput::Send(bytes.as_ref().into()));
        self
    }

    pub fn resize(&self, columns: u32, rows: u32) -> &Self {
        size_as_the_server_would(&self.emulator, columns, rows);
        let _ = self.inputs.send(ClientInput::Resize(columns, rows));
        self
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        self.emulator.text()
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn(&str) -> bool) -> &Self {
        self.emulator.wait_until(what, || holds(&self.text()));
        self
    }

    #[track_caller]
    pub fn wait_for(&self, part: &str) -> &Self {
        self.wait_until(part, |text| text.contains(part))
    }

    /// Waits for the title screen or for a refusal.
    pub fn gets_in(&self) -> bool {
        self.wait_until("an answer", |text| text.contains("New game") || text.contains("Elements:"));
        self.text().contains("New game")
    }

    /// Waits for the planning of a round.
    #[track_caller]
    pub fn wait_for_round(&self, round: u32) -> &Self {
        let names = [format!("Round {round} "), format!("R{round} ")];
        self.wait_until(&names[0], |text| names.iter().any(|name| text.starts_with(name)) && text.contains("1-5 buy"))
    }

    /// Moves down a menu to an item, and confirms it.
    #[track_caller]
    pub fn choose(&self, item: &str) -> &Self {
        let text = self.wait_for(item).wait_for("» ").text();
        let line_of = |part: &str| text.lines().position(|line| line.contains(part)).unwrap();
        self.send("j".repeat(line_of(item) - line_of("» ")) + "\r")
    }

    #[track_caller]
    pub fn ending(&mut self) -> Ending {
        let thread = self.thread.take().unwrap();
        self.emulator.wait_until("the end of the connection", || thread.is_finished());
        thread.join().unwrap()
    }
}
