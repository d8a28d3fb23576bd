//! A session's games: starting, resuming, changing, saving and leaving them.

use std::sync::Arc;

use super::Session;
use crate::game::{Phase, Rejection, SeatId};
use crate::lab::leaderboard::{Finish, Leaderboard};
use crate::rules::Difficulty;
use crate::session::hall::Room;
use crate::session::keeper::Chore;
use crate::table::{GameOptions, Millis, Name, Person, SeatAction, Table};
use crate::ui::{Opening, TableView, Unfinished};

pub(super) struct Seating {
    venue: Venue,
    seat: SeatId,
}

enum Venue {
    /// `recorded` once the player has a place, after which there is nothing left to save.
    Solo { lobby: Box<Table>, recorded: bool },
    /// The room keeps its own time and its own save.
    Shared(Arc<Room>),
}

impl Seating {
    pub fn look<T>(&self, look: impl FnOnce(TableView<'_>) -> T) -> T {
        match &self.venue {
            Venue::Solo { lobby, .. } => look(TableView { lobby, seat: self.seat }),
            Venue::Shared(room) => room.look(|lobby| look(TableView { lobby, seat: self.seat })),
        }
    }
}

impl Session {
    pub(super) fn change_lobby<T>(&mut self, change: impl FnOnce(&mut Table, SeatId) -> T) -> Option<T> {
        let Seating { venue, seat } = self.seating.as_mut()?;
        let result = match venue {
            Venue::Solo { lobby, .. } => Some(change(lobby, *seat)),
            Venue::Shared(room) => room.change(|lobby| change(lobby, *seat)),
        };
        self.keep();
        result
    }

    /// The interface has checked the action, but in a shared game somebody may have taken the last token since.
    pub(super) fn act(&mut self, action: SeatAction) {
        match self.change_lobby(|lobby, seat| lobby.act(seat, action)) {
            Some(Err(rejection)) if rejection != Rejection::WrongPhase => self.app.refuse(&rejection.to_string()),
            _ => {}
        }
    }

    pub(super) fn run_clock(&mut self, elapsed: Millis) {
        if let Some(Seating { venue: Venue::Solo { lobby, .. }, .. }) = &mut self.seating
            && elapsed > 0
            && lobby.advance(elapsed)
        {
            self.keep();
        }
    }

    /// Saves a solo game. Once the player has a place, it is recorded too: what is left is only the bots'.
    fn keep(&mut self) {
        let (Some(Seating { venue: Venue::Solo { lobby, recorded: recorded @ false }, seat }), Some(files)) =
            (&mut self.seating, &self.files)
        else {
            return;
        };
        if files.owns_save {
            files.keeper.ask(Chore::Save(lobby.clone()));
        }
        let Some(finish) = Finish::of(lobby, *seat) else { return };
        *recorded = true;
        let chore = Chore::Finish { lobby: lobby.clone(), seat: *seat, saved: files.owns_save };
        self.rank(|board, identity| board.finish(identity, finish));
        self.ask(|| chore);
    }

    /// The command line's name, else the one in the settings, else on a server the login.
    pub(super) fn name(&self) -> Name {
        let chosen = Some(self.settings().name.clone()).filter(|name| *name != Name::default());
        self.launch
            .name
            .clone()
            .or(chosen)
            .or_else(|| self.visit.as_ref().map(|visit| visit.login.clone()))
            .unwrap_or_default()
    }

    pub(super) fn terms(&self) -> GameOptions {
        let difficulty = self.launch.difficulty.unwrap_or(self.settings().difficulty);
        GameOptions { difficulty, clock: self.launch.clock.unwrap_or(self.app.clock()), daily: None }
    }

    /// The daily game is the same for everybody, so its bots are normal unless the command line says otherwise.
    pub(super) fn new_game(&mut self, daily: bool) {
        let (name, mut terms) = (self.name(), self.terms());
        let seed = if daily {
            let ((date, seed), name) = (crate::store::daily(), name.clone());
            (terms.daily, terms.difficulty) =
                (Some(date.clone()), self.launch.difficulty.unwrap_or(Difficulty::Normal));
            self.rank(move |board, identity| board.begin_daily(identity, name, &date));
            seed
        } else {
            if self.unfinished.as_ref().is_some_and(|lobby| lobby.options().daily.is_some()) {
                self.rank(Leaderboard::abandon_daily);
            }
            self.next_seed()
        };
        self.sit_alone(Table::new(Arc::clone(&self.launch.rules), seed, terms, vec![(name, Person::new(None))]));
    }

    /// The seed from the command line, once. A script's later games count on from it, so that its frames repeat.
    fn next_seed(&mut self) -> u64 {
        let seed = self.launch.seed.take().unwrap_or_else(crate::store::fresh_seed);
        self.launch.seed = self.launch.counts_seeds.then(|| seed.wrapping_add(1));
        seed
    }

    /// A fight that was interrupted has been decided all the same, so its result is paid and the game goes on.
    pub(super) fn resume(&mut self) {
        let Some(mut lobby) = self.unfinished.take() else { return };
        if let Some(clock) = self.launch.clock.filter(|&clock| clock != lobby.options().clock) {
            lobby.set_clock(clock);
        }
        self.sit_alone(lobby);
        self.change_lobby(|lobby, seat| {
            let fighting = lobby.game().phase() == Phase::Combat;
            lobby.update_person(seat, |person| (person.present, person.done) = (true, fighting));
        });
    }

    fn sit_alone(&mut self, lobby: Table) {
        let Some((seat, _)) = lobby.people().next() else { return };
        self.set_unfinished(None);
        self.seating = Some(Seating { venue: Venue::Solo { lobby: Box::new(lobby), recorded: false }, seat });
        self.app.open(Opening::Game);
        self.keep();
    }

    /// Takes a seat in a shared game. A solo game stays saved.
    pub fn sit_with_others(&mut self, room: Arc<Room>, seat: SeatId) {
        self.stand_up();
        room.attend(seat, self.events.clone());
        self.seating = Some(Seating { venue: Venue::Shared(room), seat });
        self.app.open(Opening::Game);
        self.refresh();
    }

    pub(super) fn stand_up(&mut self) {
        self.keep();
        match self.seating.take() {
            Some(Seating { venue: Venue::Solo { lobby, .. }, seat }) => {
                self.set_unfinished(Some(*lobby).filter(|lobby| lobby.game()[seat].is_playing()))
            }
            Some(Seating { venue: Venue::Shared(room), seat }) => room.attend(seat, None),
            None => {}
        }
    }

    pub(super) fn set_unfinished(&mut self, lobby: Option<Table>) {
        self.app.home().unfinished = lobby.as_ref().and_then(|lobby| {
            let (seat, _) = lobby.people().next()?;
            Some(Unfinished { round: lobby.game().round(), life: lobby.game()[seat].life.max(0) })
        });
        self.unfinished = lobby;
    }
}
