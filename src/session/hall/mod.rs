//! What the players of one server share: lobbies, shared games and the leaderboards. It knows nothing of SSH.

mod gathering;
mod records;
mod room;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;

pub use records::Records;
pub use room::Room;

use crate::game::SeatId;
use crate::rules::Rules;
use crate::table::{Clock, GameOptions, Name, Person, Table};
use crate::terminal::event_loop::Event;
use crate::ui::lounge::Lounge;
use gathering::{Gatherings, Member};

/// Past this many shared games, the one that has been empty longest is played out to make room.
const MOST_ROOMS: usize = 512;

/// A panic elsewhere must not take this player's game with it, so a poisoned lock is used as it is.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One connection's standing in the hall.
#[derive(Clone)]
pub struct Visit {
    pub hall: Arc<Hall>,
    id: u64,
    /// The hash of a verified key, in hex. None for a guest.
    pub identity: Option<String>,
    /// The name to go by until the player chooses one.
    pub login: Name,
    pub events: Sender<Event>,
}

pub struct Hall {
    rules: Arc<Rules>,
    pub records: Arc<Records>,
    gatherings: Mutex<Gatherings>,
    /// The oldest first.
    rooms: Mutex<Vec<Arc<Room>>>,
    visits: AtomicU64,
}

impl Hall {
    /// Opens a server's folder, with every shared game that was under way there.
    pub fn open(root: &Path, rules: Arc<Rules>) -> Result<Arc<Self>> {
        let records = Arc::new(Records::open(root)?);
        let rooms = records
            .unfinished()
            .into_iter()
            .map(|(path, lobby)| Room::open(lobby, path, Arc::clone(&records)))
            .collect();
        Ok(Arc::new(Self {
            rules,
            records,
            gatherings: Mutex::default(),
            rooms: Mutex::new(rooms),
            visits: AtomicU64::new(0),
        }))
    }

    pub fn visit(self: &Arc<Self>, identity: Option<String>, login: Name, events: Sender<Event>) -> Visit {
        Visit { hall: Arc::clone(self), id: self.visits.fetch_add(1, Ordering::Relaxed), identity, login, events }
    }

    /// Stops every shared game where it stands, and saves it.
    pub fn close(&self) {
        lock(&self.rooms).iter().for_each(|room| room.freeze());
    }

    fn open_room(&self, terms: GameOptions, members: &[Member]) -> Result<Arc<Room>, &'static str> {
        let mut rooms = lock(&self.rooms);
        rooms.retain(|room| !room.is_over());
        if rooms.len() >= MOST_ROOMS {
            let emptiest =
                rooms.iter().filter_map(|room| Some((room.empty_since()?, room))).min_by_key(|&(since, _)| since);
            emptiest.ok_or("The server has no room for another game.")?.1.change(Table::play_out);
        }
        let people = members.iter().map(|member| {
            (member.name.clone(), Person { present: false, ..Person::new(member.visit.identity.clone()) })
        });
        let lobby = Table::new(Arc::clone(&self.rules), crate::store::fresh_seed(), terms, people.collect());
        let room = Room::open(lobby, self.records.new_table(), Arc::clone(&self.records));
        rooms.push(Arc::clone(&room));
        Ok(room)
    }
}

impl Visit {
    /// The newest shared game in which this player is still alive.
    pub fn seat(&self) -> Option<(Arc<Room>, SeatId)> {
        let identity = self.identity.as_ref()?;
        lock(&self.hall.rooms).iter().rev().find_map(|room| {
            let holds = |lobby: &Table| {
                let mut own = lobby.people().filter(|(_, person)| person.identity.as_ref() == Some(identity));
                own.find(|&(seat, _)| lobby.game()[seat].is_playing()).map(|(seat, _)| seat)
            };
            Some((Arc::clone(room), room.look(holds)?))
        })
    }

    pub fn lounge(&self) -> Lounge {
        let (listed, joined) = lock(&self.hall.gatherings).seen_by(self.id);
        Lounge { guest: self.identity.is_none(), listed, joined, has_seat: self.seat().is_some() }
    }

    pub fn browse(&self, browsing: bool) {
        lock(&self.hall.gatherings).browse(self, browsing);
    }

    /// A shared game always has a clock, or one player could hold up the rest for ever.
    pub fn create(&self, name: Name, listed: bool, mut terms: GameOptions) {
        if terms.clock == Clock::Off {
            terms.clock = Clock::Seconds(self.hall.rules.game.planning_seconds);
        }
        lock(&self.hall.gatherings).create(Member { visit: self.clone(), name }, listed, terms);
    }

    pub fn join(&self, name: Name, code: &str) -> Result<(), &'static str> {
        lock(&self.hall.gatherings).join(Member { visit: self.clone(), name }, code)
    }

    /// Starts this player's lobby, and shows each of its members to a seat.
    pub fn start(&self) -> Result<(), &'static str> {
        lock(&self.hall.gatherings).start(self.id, |terms, members| {
            let room = self.hall.open_room(terms, members)?;
            let seed = room.look(|lobby| lobby.game().seed());
            for (offset, member) in (0..).zip(members) {
                let _ = member.visit.events.send(Event::Seat(Arc::clone(&room), SeatId::wrapping(seed + offset)));
            }
            Ok(())
        })
    }
}
