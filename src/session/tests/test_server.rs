//! A server without its SSH, and people at it whose messages a test passes on.

use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::lab::progress::GameResult;
use crate::session::message::{Mailbox, Message};
use crate::session::multiplayer::{Client, GameLimits, Multiplayer, SharedGame, Visitor};
use crate::session::{Launch, Session, Start};
use crate::table::{Clock, Table};
use crate::ui::tests::player::{PLAIN, Player, SMALL, launch};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct TestServer {
    pub multiplayer: Arc<Multiplayer>,
    pub home: TempDir,
}

pub struct Visit {
    player: Player,
    messages: Receiver<Message>,
}

/// A login's profile, which is the same on each visit.
pub fn profile(login: &str) -> String {
    data_encoding::HEXLOWER.encode(login.as_bytes())
}

impl TestServer {
    pub fn new() -> Self {
        Self::with(GameLimits::USUAL)
    }

    pub fn with(limits: GameLimits) -> Self {
        let home = TempDir::new().unwrap();
        Self { multiplayer: Multiplayer::open(home.path(), limits).unwrap(), home }
    }

    pub fn restart(&mut self) {
        self.multiplayer.close();
        self.multiplayer = Multiplayer::open(self.home.path(), GameLimits::USUAL).unwrap();
    }

    /// Everybody comes from one address, and every login but "guest" has a key.
    pub fn visit(&self, login: &str) -> Visit {
        self.visit_as(login, (login != "guest").then(|| profile(login)))
    }

    pub fn visit_as(&self, login: &str, key: Option<String>) -> Visit {
        let (mailbox, messages) = Mailbox::open();
        let profile = key.as_ref().map(|key| self.multiplayer.accounts.profile_of(key));
        let address = Some([192, 0, 2, 1].into());
        let visitor =
            Visitor { fingerprint: key.clone(), key, login: login.to_owned().into(), address, ..Visitor::default() };
        let client = Client::connect(&self.multiplayer, visitor, profile, mailbox);
        let launch = Launch { clock: Some(Clock::Seconds(3600)), ..launch(PLAIN) };
        let mut player = Player::with("");
        player.session = Session::on_server(launch, SMALL, client, Duration::ZERO);
        player.session.start(Start::Title).unwrap();
        player.keys("");
        Visit { player, messages }
    }

    /// The first has made an open lobby, and the others have joined it.
    pub fn lobby<const N: usize>(&self, logins: [&str; N]) -> [Visit; N] {
        const CREATE: &str = "<Enter>";
        const JOIN: &str = "jjj <Enter>";
        let mut keys = CREATE;
        logins.map(|login| {
            let mut visit = self.visit(login);
            visit.choose("Play together").keys(keys).shows("Open lobby");
            keys = JOIN;
            visit
        })
    }

    pub fn game<const N: usize>(&self, logins: [&str; N]) -> [Visit; N] {
        let mut visits = self.lobby(logins);
        visits[0].keys("<Enter>");
        for visit in &mut visits {
            visit.wait_for("1-5 buy");
        }
        visits
    }

    pub fn results(&self, login: &str) -> Vec<GameResult> {
        self.multiplayer.files.progress.load(&profile(login)).unwrap().results
    }

    /// Waits until a login has so many results, and returns their places.
    #[track_caller]
    pub fn places(&self, login: &str, count: usize) -> Vec<u8> {
        eventually(|| self.results(login).len() >= count);
        self.results(login).iter().map(|result| result.placement).collect()
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "waited in vain");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Visit {
    fn take(&mut self, message: Message) {
        let session = &mut self.player.session;
        match message {
            Message::Input(input) => session.handle(input),
            other => session.take_news(other),
        }
    }

    pub fn take_messages(&mut self) {
        while let Ok(message) = self.messages.try_recv() {
            self.take(message);
        }
    }

    /// Looks through the messages that have come, and drops them.
    pub fn is_dismissed(&self) -> bool {
        self.messages.try_iter().any(|message| matches!(message, Message::Dismiss(_)))
    }

    /// Takes every message that has come, and draws the screen.
    pub fn catch_up(&mut self) -> &mut Self {
        self.take_messages();
        self.player.keys("");
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.catch_up().screen().contains(text) {
            let message = self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let message = message.unwrap_or_else(|_| panic!("no {text:?} in\n{}", self.screen()));
            self.take(message);
        }
        self
    }

    /// Moves to a line of a menu, and confirms it.
    #[track_caller]
    pub fn choose(&mut self, item: &str) -> &mut Self {
        self.wait_for(item).point(crate::ui::Mouse::Press, item);
        self
    }

    pub fn shared_game(&self) -> Arc<SharedGame> {
        Arc::clone(self.session.seating.as_ref().unwrap().shared_game().unwrap())
    }

    pub fn resign(&mut self) -> &mut Self {
        self.keys("p");
        self.choose("Resign").keys("j <Enter>").shows("New game");
        self
    }
}

impl Deref for Visit {
    type Target = Player;

    fn deref(&self) -> &Player {
        &self.player
    }
}

impl DerefMut for Visit {
    fn deref_mut(&mut self) -> &mut Player {
        &mut self.player
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.player.session.close();
    }
}

/// Ends phases until the game has got somewhere.
pub fn play_until(game: &Arc<SharedGame>, is_there: impl Fn(&Table) -> bool) {
    while !is_there(&game.snapshot()) {
        game.change(|table| Ok(table.end_phase())).unwrap();
        game.wait_for_bots();
    }
}
