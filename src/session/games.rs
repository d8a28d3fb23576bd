//! A session's games: resuming, changing, saving and leaving them.

use std::sync::Arc;

use super::Session;
use super::seating::Seating;
use super::storage::StorageTask;
use crate::game::{GameEvent, Phase, Rejection, SeatId};
use crate::lab::progress::{Achievement, Finish};
use crate::store::time::timestamp;
use crate::table::{Clock, Millis, Moment, PendingUpgrade, SeatAction, Table};
use crate::ui::{ScreenToOpen, Unfinished};

impl Session {
    /// Changes the player's table, saves it, and says why if the change was refused.
    pub(super) fn change_table(
        &mut self,
        change: impl FnOnce(&mut Table, SeatId) -> Result<Vec<GameEvent>, Rejection>,
    ) {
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
        self.change_table(|table, seat| {
            if matches!(action, SeatAction::Play(_) | SeatAction::Arrange | SeatAction::StandAs(_)) {
                table.check_record_has_room(seat)?;
            }
            table.act(seat, action)
        });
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
        let Some(seating) = self.seating.as_mut().filter(|seating| seating.is_solo() && !seating.is_recorded) else {
            return;
        };
        let table = Arc::clone(&seating.table);
        let seat = seating.seat;
        let is_over = table.place_of(seat).is_some();
        seating.is_recorded = is_over;
        let owns_save = self.owns_save();
        if owns_save {
            self.send_to_storage(StorageTask::Save(Arc::clone(&table)));
        }
        if let Some(finish) = Finish::of(&table, seat, timestamp()) {
            self.record(Achievement::Finished(finish));
            self.send_to_storage(StorageTask::FileReplay { table, seat, owns_save });
        } else if is_over && owns_save {
            self.send_to_storage(StorageTask::RemoveSave);
        }
    }

    /// A fight that was interrupted has been decided all the same, so its result is paid and the game goes on.
    pub(super) fn resume(&mut self) {
        let Some(mut table) = self.unfinished.take().map(Arc::unwrap_or_clone) else { return };
        if let Some(clock) = self.launch.clock
            && clock != table.options().clock
            && !table.has_fixed_clock()
        {
            table.set_clock(clock);
        }
        let Some(seat) = solo_seat(&table) else { return };
        let was_fighting = table.game().phase() == Phase::Combat;
        table.update_person(seat, |person| {
            person.present = true;
            person.done = was_fighting;
        });
        self.play_solo(table);
    }

    pub(super) fn take_back(&mut self, moment: Moment) {
        let practice = self.table().filter(|table| table.options().practice);
        match practice.and_then(|table| table.taken_back_to(moment)) {
            Some(table) => self.play_solo(table),
            None => self.app.refuse("This version plays the earlier rounds otherwise, so it cannot go back."),
        }
    }

    pub(super) fn play_solo(&mut self, table: Table) {
        let Some(seat) = solo_seat(&table) else { return };
        self.set_unfinished(None);
        self.seating = Some(Seating::solo(table, seat, self.mailbox.clone()));
        self.app.open(ScreenToOpen::Game);
        self.autosave();
    }

    pub(super) fn go_to_title(&mut self) {
        self.leave_table();
        self.app.open(ScreenToOpen::Title);
        self.update_online_status();
    }

    /// A solo game that is given up leaves a result, and no replay.
    pub(super) fn resign(&mut self) {
        let Some(seating) = self.seating.as_ref().filter(|seating| seating.is_solo()) else {
            self.change_table(|table, seat| Ok(table.resign(seat)));
            return self.go_to_title();
        };
        if let Some(finish) = finish_if_given_up(&seating.table) {
            self.record(Achievement::Finished(finish));
        }
        self.seating = None;
        if self.owns_save() {
            self.send_to_storage(StorageTask::RemoveSave);
        }
        self.go_to_title();
    }

    /// A solo game stays saved, and in a shared one a bot takes over.
    pub(super) fn leave_table(&mut self) {
        self.autosave();
        if let Some(seating) = self.seating.take()
            && seating.is_solo()
        {
            let is_unfinished = seating.table.place_of(seating.seat).is_none();
            self.set_unfinished(is_unfinished.then_some(seating.table));
        }
    }

    pub(super) fn set_unfinished(&mut self, table: Option<Arc<Table>>) {
        self.app.host_info().unfinished = table.as_deref().and_then(describe_unfinished);
        self.unfinished = table;
    }
}

/// The seat of the one person in a solo game.
fn solo_seat(table: &Table) -> Option<SeatId> {
    table.people().next().map(|(seat, _)| seat)
}

fn describe_unfinished(table: &Table) -> Option<Unfinished> {
    let seat = solo_seat(table)?;
    Some(Unfinished {
        round: table.game().round(),
        life: table.game()[seat].life.max(0),
        place_if_replaced: finish_if_given_up(table).map(|finish| finish.result.placement),
    })
}

/// The result of a solo game that is resigned or replaced. There is none before the first fight, unless the game is a
/// daily one, whose cards have been seen by then.
pub(super) fn finish_if_given_up(table: &Table) -> Option<Finish> {
    let seat = solo_seat(table)?;
    if table.rounds().is_empty() && table.options().daily.is_none() {
        return None;
    }
    let mut table = table.clone();
    table.resign(seat);
    Finish::of(&table, seat, timestamp()).filter(|finish| finish.rivals.is_some())
}
