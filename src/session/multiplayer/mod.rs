//! What the sessions of one server share: lobbies, shared games, keys and files. It knows nothing of SSH.

mod accounts;
mod client;
mod game_state;
mod lobbies;
mod running_games;
mod server_files;
mod shared_game;

use std::net::IpAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

pub use accounts::Accounts;
pub use client::{Client, Visitor};
pub use running_games::{GameOverview, Listing, RunningGames};
pub use server_files::ServerFiles;
pub use shared_game::{SharedGame, Subscription};

use super::locking::lock;
use super::message::Message;
use super::seeds::fresh_seed;
use crate::game::SeatId;
use crate::table::{GameOptions, Person, Table};
use crate::ui::online::{LobbyTerms, RunningGameId};
use game_state::Origin;
use lobbies::{Lobbies, Member};

/// Why something was not done, for the player to read.
pub type Refusal = &'static str;

/// How many shared games may be unfinished at once.
#[derive(Debug, Clone, Copy)]
pub struct GameLimits {
    pub in_all: usize,
    /// Of those that one address has started.
    pub for_an_address: usize,
}

impl GameLimits {
    pub const USUAL: Self = Self { in_all: 512, for_an_address: 16 };

    fn check_room(self, games: &[StartedGame], address: Option<IpAddr>) -> Result<(), Refusal> {
        let started_there = games.iter().filter(|game| address.is_some() && game.started_from == address).count();
        if started_there >= self.for_an_address {
            return Err("Your address has too many unfinished games.");
        }
        if games.len() >= self.in_all {
            return Err("The server has no room for another game.");
        }
        Ok(())
    }
}

struct StartedGame {
    game: Arc<SharedGame>,
    /// The address of its lobby's first member. It is forgotten in a restart.
    started_from: Option<IpAddr>,
}

pub struct Multiplayer {
    pub files: Arc<ServerFiles>,
    pub accounts: Accounts,
    pub running: Arc<RunningGames>,
    limits: GameLimits,
    lobbies: Mutex<Lobbies>,
    /// The oldest first.
    games: Mutex<Vec<StartedGame>>,
}

impl Multiplayer {
    /// Opens a server's folder, with every shared game that was under way there.
    pub fn open(root: &Path, limits: GameLimits) -> Result<Arc<Self>> {
        let files = Arc::new(ServerFiles::open(root)?);
        let running = Arc::<RunningGames>::default();
        let mut games = Vec::new();
        for (path, table) in files.unfinished_games() {
            let game = SharedGame::open(table, path, Origin::AfterRestart, &files, running.new_listing());
            games.push(StartedGame { game, started_from: None });
        }
        let accounts = Accounts::load(Arc::clone(&files.progress))?;
        Ok(Arc::new(Self { files, accounts, running, limits, lobbies: Mutex::default(), games: Mutex::new(games) }))
    }

    pub fn game(&self, id: RunningGameId) -> Option<Arc<SharedGame>> {
        lock(&self.games).iter().map(|started| &started.game).find(|game| game.id == id).cloned()
    }

    /// A profile's seat in the newest shared game in which it still plays.
    pub fn seat_held_for(&self, profile: &str) -> Option<(RunningGameId, SeatId)> {
        lock(&self.games)
            .iter()
            .rev()
            .find_map(|StartedGame { game, .. }| Some((game.id, game.seat_held_for(profile)?)))
    }

    /// Stops every shared game where it stands, and saves it.
    pub fn close(&self) {
        lock(&self.lobbies).is_closed = true;
        let games: Vec<Arc<SharedGame>> = lock(&self.games).iter().map(|started| Arc::clone(&started.game)).collect();
        for game in games {
            game.freeze();
        }
    }

    /// Opens a shared game for the members of a lobby, and tells each of them their seat.
    fn start_game(&self, terms: &LobbyTerms, members: &[Member]) -> Result<(), Refusal> {
        let mut games = lock(&self.games);
        games.retain(|started| !started.game.is_closed());
        let started_from = members.first().and_then(|first| first.address);
        self.limits.check_room(&games, started_from)?;
        let people = members.iter().map(|member| (member.name.clone(), Person::new(member.profile.clone())));
        let seed = fresh_seed();
        let options = GameOptions { from_lobby: true, ..terms.options.clone() };
        let table = Table::new(Arc::clone(&terms.rules), seed, options, people.collect()).with_id(rand::random());
        let path = self.files.new_game_path();
        let game = SharedGame::open(table, path, Origin::New, &self.files, self.running.new_listing());
        for (seat, member) in Table::seating_order(seed).zip(members) {
            member.mailbox.send(Message::GameStarted(game.id, seat));
        }
        games.push(StartedGame { game, started_from });
        Ok(())
    }

    /// Lets a second pass in the lobbies of quick games, and says whether any is left.
    pub fn count_down(&self) -> bool {
        lock(&self.lobbies).count_down(|terms, members| self.start_game(terms, members))
    }

    /// One thread counts for all of them, and only while there are any.
    fn keep_counting_down(self: &Arc<Self>) {
        let was_counting_down = std::mem::replace(&mut lock(&self.lobbies).is_counting_down, true);
        if was_counting_down {
            return;
        }
        let multiplayer = Arc::clone(self);
        std::thread::spawn(move || {
            loop {
                std::thread::sleep(Duration::from_secs(1));
                if !multiplayer.count_down() {
                    break;
                }
            }
        });
    }
}
