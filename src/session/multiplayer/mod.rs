//! What the sessions of one server share: lobbies, shared games and the leaderboards. It knows nothing of SSH.

mod lobbies;
mod server_files;
mod shared_game;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;

pub use server_files::ServerFiles;
pub use shared_game::{SharedGame, Subscription};

use super::locking::lock;
use super::message::{Mailbox, Message, SharedGameId};
use super::seeds::fresh_seed;
use crate::game::SeatId;
use crate::rules::Rules;
use crate::table::{Clock, GameOptions, Name, Person, Table};
use crate::ui::online::OnlineStatus;
use lobbies::{ClientId, Lobbies, Member};

/// Past this many shared games, the one that has been empty longest is left to its bots to make room.
const MOST_GAMES: usize = 512;

pub struct Multiplayer {
    pub files: Arc<ServerFiles>,
    lobbies: Mutex<Lobbies>,
    /// The oldest first.
    games: Mutex<Vec<Arc<SharedGame>>>,
    next_client: AtomicU64,
}

/// One session's handle on what is shared.
pub struct Client {
    pub multiplayer: Arc<Multiplayer>,
    id: ClientId,
    /// The hash of a verified key, in hex. None for a guest.
    pub identity: Option<String>,
    /// The name to go by until the player chooses one.
    pub login: Name,
    pub mailbox: Mailbox,
}

impl Multiplayer {
    /// Opens a server's folder, with every shared game that was under way there.
    pub fn open(root: &Path) -> Result<Arc<Self>> {
        let files = Arc::new(ServerFiles::open(root)?);
        let mut games = Vec::new();
        for (path, table) in files.unfinished_games() {
            games.push(SharedGame::open(table, path, Arc::clone(&files)));
        }
        let games = Mutex::new(games);
        Ok(Arc::new(Self { files, lobbies: Mutex::default(), games, next_client: AtomicU64::new(0) }))
    }

    pub fn connect(self: &Arc<Self>, identity: Option<String>, login: Name, mailbox: Mailbox) -> Client {
        let id = self.next_client.fetch_add(1, Ordering::Relaxed);
        Client { multiplayer: Arc::clone(self), id, identity, login, mailbox }
    }

    pub fn game(&self, id: SharedGameId) -> Option<Arc<SharedGame>> {
        lock(&self.games).iter().find(|game| game.id == id).cloned()
    }

    /// Stops every shared game where it stands, and saves it.
    pub fn close(&self) {
        for game in lock(&self.games).iter() {
            game.freeze();
        }
    }

    /// Opens a shared game for the members of a lobby, and tells each of them their seat.
    fn start_game(&self, rules: Arc<Rules>, options: GameOptions, members: &[Member]) -> Result<(), &'static str> {
        let mut games = lock(&self.games);
        games.retain(|game| !game.is_over());
        if games.iter().filter(|game| !game.is_abandoned()).count() >= MOST_GAMES {
            let empty_games = games.iter().filter_map(|game| Some((game.waiting_since()?, game)));
            let (_, emptiest) =
                empty_games.min_by_key(|&(since, _)| since).ok_or("The server has no room for another game.")?;
            emptiest.abandon();
        }
        let people = members.iter().map(|member| (member.name.clone(), Person::new(member.identity.clone())));
        let seed = fresh_seed();
        let table = Table::new(rules, seed, options, people.collect()).with_id(rand::random());
        let game = SharedGame::open(table, self.files.new_game_path(), Arc::clone(&self.files));
        for (offset, member) in (0..).zip(members) {
            member.mailbox.send(Message::GameStarted(game.id, SeatId::wrapping(seed + offset)));
        }
        games.push(game);
        Ok(())
    }
}

impl Client {
    /// This player's seat in the newest shared game in which they are still alive.
    pub fn held_seat(&self) -> Option<(SharedGameId, SeatId)> {
        let identity = self.identity.as_deref()?;
        let games = lock(&self.multiplayer.games);
        games.iter().rev().find_map(|game| Some((game.id, game.seat_held_for(identity)?)))
    }

    pub fn status(&self) -> OnlineStatus {
        let has_seat = self.held_seat().is_some();
        let lobbies = lock(&self.multiplayer.lobbies);
        OnlineStatus {
            guest: self.identity.is_none(),
            listed: lobbies.listed(),
            joined: lobbies.joined_by(self.id),
            has_seat,
        }
    }

    /// Starts or stops hearing of changes to the lobbies. Either leaves any lobby that the player is in.
    pub fn browse_lobbies(&self, browsing: bool) {
        lock(&self.multiplayer.lobbies).browse(self.id, browsing.then(|| self.mailbox.clone()));
    }

    /// A shared game always has a clock, or one player could hold up the rest for ever.
    pub fn create_lobby(&self, name: Name, listed: bool, rules: Arc<Rules>, mut options: GameOptions) {
        if options.clock == Clock::Off {
            options.clock = Clock::Seconds(rules.game.planning_seconds);
        }
        lock(&self.multiplayer.lobbies).create(self.as_member(name), listed, rules, options);
    }

    pub fn join_lobby(&self, name: Name, code: &str) -> Result<(), &'static str> {
        lock(&self.multiplayer.lobbies).join(self.as_member(name), code)
    }

    /// Turns this player's lobby into a shared game.
    pub fn start_game(&self) -> Result<(), &'static str> {
        let mut lobbies = lock(&self.multiplayer.lobbies);
        lobbies.start(self.id, |rules, options, members| self.multiplayer.start_game(rules, options, members))
    }

    fn as_member(&self, name: Name) -> Member {
        Member { client: self.id, identity: self.identity.clone(), name, mailbox: self.mailbox.clone() }
    }
}
