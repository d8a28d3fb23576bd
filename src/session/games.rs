//! A session's games: starting, resuming, changing, saving and leaving them.

use std::sync::Arc;

use super::Session;
use super::seating::Seating;
use super::seeds::{daily_seed, fresh_seed, today};
use super::storage::StorageTask;
use crate::game::{GameEvent, Phase, Rejection, SeatId};
use crate::lab::leaderboard::{Finish, Leaderboard};
use crate::rules::Difficulty;
use crate::table::{Clock, GameOptions, Millis, Moment, Name, PendingUpgrade, Person, SeatAction, Table};
use crate::ui::{NewGameKind, ScreenToOpen, Unfinished};

impl Session {
    /// Changes the player's table, saves it, and says why if the change was refused.
    fn change_table(&mut self, change: impl FnOnce(&mut Table, SeatId) -> Result<Vec<GameEvent>, Rejection>) {
        let Some(seating) = &mut self.seating else { return };
        let seat = seating.seat;
        match seating.change(|table| change(table, seat)) {
            Ok(()) => self.autosave(),
            // The phase has just ended, and the screen is about to show that.
            Err(Rejection::WrongPhase) => {}
            Err(rejection) => self.app.refuse(&rejection.to_string()),
        }
    }

    /// The interface has checked the action, but in a shared game somebody may have taken the last token since.
    pub(super) fn act(&mut self, action: SeatAction) {
        self.change_table(|table, seat| table.act(seat, action));
    }

    pub(super) fn keep_pending_upgrade(&mut self, pending: Option<PendingUpgrade>) {
        self.change_table(|table, seat| Ok(table.update_person(seat, |person| person.pending_upgrade = pending)));
    }

    pub(super) fn set_clock(&mut self, clock: Clock) {
        self.launch.clock = None;
        self.change_table(|table, _| {
            if !table.has_fixed_clock() {
                table.set_clock(clock);
            }
            Ok(Vec::new())
        });
    }

    /// Lets time pass in a solo game. A shared game keeps its own.
    pub(super) fn run_clock(&mut self, elapsed: Millis) {
        let Some(seating) = self.seating.as_mut().filter(|seating| seating.is_solo()) else { return };
        if elapsed > 0 && seating.advance(elapsed) {
            self.autosave();
        }
    }

    /// Saves a solo game. Once the player has a place it is recorded instead, since only bots are left in it.
    pub(super) fn autosave(&mut self) {
        let (Some(seating), Some(files)) = (&mut self.seating, &self.files) else { return };
        if !seating.is_solo() || seating.is_recorded {
            return;
        }
        let table = Arc::clone(&seating.table);
        if files.owns_save {
            files.storage.send(StorageTask::Save(Arc::clone(&table)));
        }
        let Some(finish) = Finish::of(&table, seating.seat) else { return };
        seating.is_recorded = true;
        if table.options().practice {
            if files.owns_save {
                files.storage.send(StorageTask::RemoveSave);
            }
            return;
        }
        let record = StorageTask::Finish { table, seat: seating.seat, owns_save: files.owns_save };
        self.update_leaderboard(|board, identity| board.finish(identity, finish));
        self.send_to_storage(record);
    }

    /// The command line's name, else the one in the settings, else on a server the login.
    pub(super) fn name(&self) -> Name {
        let in_settings = Some(&self.settings().name).filter(|&name| *name != Name::default());
        let login = self.client.as_ref().map(|client| &client.login);
        self.launch.name.as_ref().or(in_settings).or(login).cloned().unwrap_or_default()
    }

    pub(super) fn game_options(&self) -> GameOptions {
        GameOptions::new(
            self.launch.difficulty.unwrap_or(self.settings().difficulty),
            self.launch.clock.unwrap_or(self.app.clock()),
        )
    }

    pub(super) fn new_game(&mut self, kind: NewGameKind) {
        let is_daily = kind == NewGameKind::Daily;
        let mut options = self.game_options();
        if kind == NewGameKind::Practice {
            options.practice = true;
            options.clock = Clock::Off;
        }
        let seed = if is_daily { self.begin_daily(&mut options) } else { self.begin_ordinary() };
        let rules = if is_daily { self.launch.rule_choice.daily_rules() } else { self.app.rules() };
        let people = vec![(self.name(), Person::new(None))];
        self.sit_alone(Table::new(rules, seed, options, people));
    }

    /// Returns the seed. The daily game is the same for everybody, so its bots are normal unless the command line says
    /// otherwise.
    fn begin_daily(&self, options: &mut GameOptions) -> u64 {
        let date = today();
        let seed = daily_seed(&date);
        options.daily = Some(date.clone());
        options.difficulty = self.launch.difficulty.unwrap_or(Difficulty::Normal);
        let name = self.name();
        self.update_leaderboard(move |board, identity| board.begin_daily(identity, name, &date));
        seed
    }

    /// Returns the seed. The command line's is used once. A script's later games count on from it, so that its frames
    /// are the same on every run.
    fn begin_ordinary(&mut self) -> u64 {
        if self.unfinished.as_ref().is_some_and(|table| table.options().daily.is_some()) {
            self.update_leaderboard(Leaderboard::abandon_daily);
        }
        let seed = self.launch.seed.take().unwrap_or_else(fresh_seed);
        self.launch.seed = self.launch.counts_seeds.then(|| seed.wrapping_add(1));
        seed
    }

    /// A fight that was interrupted has been decided all the same, so its result is paid and the game goes on.
    pub(super) fn resume(&mut self) {
        let Some(mut table) = self.unfinished.take() else { return };
        if let Some(clock) =
            self.launch.clock.filter(|&clock| clock != table.options().clock && !table.has_fixed_clock())
        {
            table.set_clock(clock);
        }
        let Some((seat, _)) = table.people().next() else { return };
        let was_fighting = table.game().phase() == Phase::Combat;
        table.update_person(seat, |person| {
            person.present = true;
            person.done = was_fighting;
        });
        self.sit_alone(table);
    }

    pub(super) fn take_back(&mut self, moment: Moment) {
        let practice = self.table().filter(|table| table.options().practice);
        match practice.and_then(|table| table.taken_back_to(moment)) {
            Some(table) => self.sit_alone(table),
            None => self.app.refuse("This version plays the earlier rounds otherwise, so it cannot go back."),
        }
    }

    fn sit_alone(&mut self, table: Table) {
        let Some((seat, _)) = table.people().next() else { return };
        self.set_unfinished(None);
        self.seating = Some(Seating::solo(table, seat, self.mailbox.clone()));
        self.app.open(ScreenToOpen::Game);
        self.autosave();
    }

    /// A solo game stays saved, and in a shared one a bot takes over.
    pub(super) fn leave_table(&mut self) {
        self.autosave();
        if let Some(seating) = self.seating.take()
            && seating.is_solo()
        {
            let is_unfinished = seating.view().me().is_playing();
            self.set_unfinished(is_unfinished.then(|| Arc::unwrap_or_clone(seating.table)));
        }
    }

    pub(super) fn set_unfinished(&mut self, table: Option<Table>) {
        self.app.host_info().unfinished = table.as_ref().and_then(|table| {
            let (seat, _) = table.people().next()?;
            Some(Unfinished { round: table.game().round(), life: table.game()[seat].life.max(0) })
        });
        self.unfinished = table;
    }
}
