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

/// One game's entry. Dropping it takes the game off the list.
pub struct Listing {
    list: Arc<RunningGames>,
    pub id: RunningGameId,
    /// The round, the phase and whether it was open, when the entry was last made.
    shown: Option<(u32, Phase, bool)>,
}

impl RunningGames {
    pub fn list(self: &Arc<Self>) -> Listing {
        Listing { list: Arc::clone(self), id: RunningGameId(self.next_id.fetch_add(1, Ordering::Relaxed)), shown: None }
    }

    /// For the host. Each comes with its number of onlookers.
    pub fn all(&self) -> Vec<(Arc<PublicGame>, usize)> {
        lock(&self.games).values().map(|game| (Arc::clone(&game.public), game.onlookers.len())).collect()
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

    /// With a mailbox, a client starts to hear of a game's changes, and without one stops.
    pub(super) fn set_onlooker(&self, id: RunningGameId, client: ClientId, mailbox: Option<Mailbox>) {
        if let Some(game) = lock(&self.games).get_mut(&id) {
            game.onlookers.remove(&client);
            game.onlookers.extend(mailbox.map(|mailbox| (client, mailbox)));
        }
    }
}

impl Listing {
    /// It costs nothing unless the phase has changed, or whether the game is open.
    pub fn update(&mut self, table: &Table) {
        let is_open = table.is_open_to_onlookers();
        let now = (table.game().round(), table.game().phase(), is_open);
        if self.shown.replace(now) == Some(now) {
            return;
        }
        let public = Arc::new(table.public());
        let mut games = lock(&self.list.games);
        let onlookers = games.remove(&self.id).map(|game| game.onlookers).unwrap_or_default();
        games.entry(self.id).or_insert(RunningGame { public, is_open, onlookers }).tell_onlookers();
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Some(game) = lock(&self.list.games).remove(&self.id) {
            game.tell_onlookers();
        }
    }
}
