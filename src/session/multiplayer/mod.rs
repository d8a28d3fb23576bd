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
pub use running_games::{Listing, RunningGames};
pub use server_files::ServerFiles;
pub use shared_game::{SharedGame, Subscription};

use super::locking::lock;
use super::message::Message;
use super::seeds::fresh_seed;
use crate::game::SeatId;
use crate::table::{GameOptions, Person, Table};
use crate::ui::online::{LobbyTerms, RunningGameId};
use game_state::Opening;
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
}

pub struct Multiplayer {
    pub files: Arc<ServerFiles>,
    pub accounts: Accounts,
    pub running: Arc<RunningGames>,
    limits: GameLimits,
    lobbies: Mutex<Lobbies>,
    /// The oldest first, each with the address that started it.
    games: Mutex<Vec<(Arc<SharedGame>, Option<IpAddr>)>>,
}

impl Multiplayer {
    /// Opens a server's folder, with every shared game that was under way there.
    pub fn open(root: &Path, limits: GameLimits) -> Result<Arc<Self>> {
        let files = Arc::new(ServerFiles::open(root)?);
        let running = Arc::<RunningGames>::default();
        let reopen =
            |(path, table)| (SharedGame::open(table, path, Opening::AfterRestart, &files, running.list()), None);
        let games = Mutex::new(files.unfinished_games().into_iter().map(reopen).collect());
        let accounts = Accounts::load(Arc::clone(&files.progress))?;
        Ok(Arc::new(Self { files, accounts, running, limits, lobbies: Mutex::default(), games }))
    }

    pub fn game(&self, id: RunningGameId) -> Option<Arc<SharedGame>> {
        lock(&self.games).iter().map(|(game, _)| game).find(|game| game.id == id).cloned()
    }

    /// A profile's seat in the newest shared game in which it still plays.
    pub fn seat_held_for(&self, profile: &str) -> Option<(RunningGameId, SeatId)> {
        lock(&self.games).iter().rev().find_map(|(game, _)| Some((game.id, game.seat_held_for(profile)?)))
    }

    /// Stops every shared game where it stands, and saves it.
    pub fn close(&self) {
        lock(&self.lobbies).is_closed = true;
        for (game, _) in lock(&self.games).iter() {
            game.freeze();
        }
    }

    /// Opens a shared game for the members of a lobby, and tells each of them their seat.
    fn start_game(&self, terms: &LobbyTerms, members: &[Member]) -> Result<(), Refusal> {
        let mut games = lock(&self.games);
        games.retain(|(game, _)| !game.is_closed());
        let address = members.first().and_then(|first| first.address);
        let started_there = games.iter().filter(|&&(_, starter)| starter.is_some() && starter == address).count();
        if started_there >= self.limits.for_an_address {
            return Err("Your address has too many unfinished games.");
        }
        if games.len() >= self.limits.in_all {
            return Err("The server has no room for another game.");
        }
        let people = members.iter().map(|member| (member.name.clone(), Person::new(member.identity.clone())));
        let seed = fresh_seed();
        let options = GameOptions { from_lobby: true, ..terms.options.clone() };
        let table = Table::new(Arc::clone(&terms.rules), seed, options, people.collect()).with_id(rand::random());
        let game = SharedGame::open(table, self.files.new_game_path(), Opening::New, &self.files, self.running.list());
        for (seat, member) in Table::seating_order(seed).zip(members) {
            member.mailbox.send(Message::GameStarted(game.id, seat));
        }
        games.push((game, address));
        Ok(())
    }

    /// Lets a second pass in the lobbies of quick games, and says whether any is left.
    pub fn count_down(&self) -> bool {
        lock(&self.lobbies).count_down(|terms, members| self.start_game(terms, members))
    }

    /// One thread counts for all of them, and only while there are any.
    fn keep_counting_down(self: &Arc<Self>) {
        if !std::mem::replace(&mut lock(&self.lobbies).is_counting_down, true) {
            let multiplayer = Arc::clone(self);
            std::thread::spawn(move || {
                std::thread::sleep(Duration::from_secs(1));
                while multiplayer.count_down() {
                    std::thread::sleep(Duration::from_secs(1));
                }
            });
        }
    }
}
