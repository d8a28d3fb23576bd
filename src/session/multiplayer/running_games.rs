//! Every game that is being played on a server, solo or shared, as far as an outsider may know it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::lobbies::ClientId;
use crate::game::Phase;
use crate::session::locking::lock;
use crate::session::message::{Mailbox, Message};
use crate::table::{PublicGame, Table};
use crate::ui::online::RunningGameId;

/// The list of games to watch has at most so many, the shared ones first.
const MOST_LISTED: usize = 50;

struct RunningGame {
    public: Arc<PublicGame>,
    is_open: bool,
    onlookers: BTreeMap<ClientId, Mailbox>,
}

impl RunningGame {
    fn tell_onlookers(&self) {
        for mailbox in self.onlookers.values() {
            mailbox.send(Message::Changed);
        }
    }
}

#[derive(Default)]
pub struct RunningGames {
    games: Mutex<BTreeMap<RunningGameId, RunningGame>>,
    next_id: AtomicU64,
}

/// What the host is told of a game.
pub struct GameOverview {
    pub public: Arc<PublicGame>,
    pub onlookers: usize,
}

/// A game's entry is made again only when one of these changes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stage {
    round: u32,
    phase: Phase,
    is_open: bool,
}

/// One game's entry. Dropping it takes the game off the list.
pub struct Listing {
    list: Arc<RunningGames>,
    pub id: RunningGameId,
    shown: Option<Stage>,
}

impl RunningGames {
    pub fn new_listing(self: &Arc<Self>) -> Listing {
        let id = RunningGameId(self.next_id.fetch_add(1, Ordering::Relaxed));
        Listing { list: Arc::clone(self), id, shown: None }
    }

    /// Every game, even those that are closed to onlookers.
    pub fn all(&self) -> Vec<GameOverview> {
        let overview =
            |game: &RunningGame| GameOverview { public: Arc::clone(&game.public), onlookers: game.onlookers.len() };
        lock(&self.games).values().map(overview).collect()
    }

    pub fn open_games(&self) -> Vec<(RunningGameId, Arc<PublicGame>)> {
        let games = lock(&self.games);
        let open = games.iter().filter(|(_, game)| game.is_open && game.public.phase != Phase::Over);
        let mut open: Vec<_> = open.map(|(&id, game)| (id, Arc::clone(&game.public))).collect();
        open.sort_by_key(|(_, game)| !game.is_shared);
        open.truncate(MOST_LISTED);
        open
    }

    pub fn open_game(&self, id: RunningGameId) -> Option<Arc<PublicGame>> {
        lock(&self.games).get(&id).filter(|game| game.is_open).map(|game| Arc::clone(&game.public))
    }

    pub(super) fn add_onlooker(&self, id: RunningGameId, client: ClientId, mailbox: Mailbox) {
        if let Some(game) = lock(&self.games).get_mut(&id) {
            game.onlookers.insert(client, mailbox);
        }
    }

    pub(super) fn remove_onlooker(&self, id: RunningGameId, client: ClientId) {
        if let Some(game) = lock(&self.games).get_mut(&id) {
            game.onlookers.remove(&client);
        }
    }
}

impl Listing {
    /// It costs nothing unless the phase has changed, or whether the game is open.
    pub fn update(&mut self, table: &Table) {
        let is_open = table.is_open_to_onlookers();
        let stage = Stage { round: table.game().round(), phase: table.game().phase(), is_open };
        if self.shown.replace(stage) == Some(stage) {
            return;
        }
        let public = Arc::new(table.public());
        let mut games = lock(&self.list.games);
        let onlookers = games.remove(&self.id).map(|game| game.onlookers).unwrap_or_default();
        let game = RunningGame { public, is_open, onlookers };
        game.tell_onlookers();
        games.insert(self.id, game);
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some(game) = lock(&self.list.games).remove(&self.id) {
            game.tell_onlookers();
        }
    }
}
