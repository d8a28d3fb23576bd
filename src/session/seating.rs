//! The game that a player is in, solo or shared, and the snapshot of it that the interface sees.

use std::sync::Arc;

use super::bots::BotScheduler;
use super::message::{Mailbox, Message};
use super::multiplayer::{Listing, SharedGame, Subscription};
use crate::game::{GameEvent, Rejection, SeatId};
use crate::table::{Millis, Table};
use crate::ui::TableView;

pub(super) struct Seating {
    pub seat: SeatId,
    /// A solo game itself, or the latest snapshot of a shared one.
    pub table: Arc<Table>,
    /// What has happened that this seat may know of, and that the interface has not been told yet.
    unread: Vec<GameEvent>,
    kind: GameKind,
    /// Whether a solo game has been sent to the archive, after which there is nothing left to save.
    pub is_recorded: bool,
    /// Of a solo game on a server.
    pub listing: Option<Listing>,
}

enum GameKind {
    /// Without a mailbox to hear from the pool, the bots plan on the spot.
    Solo { bots: BotScheduler, mailbox: Option<Mailbox> },
    /// It keeps its own time, runs its own bots and saves itself.
    Shared(Subscription),
}

impl Seating {
    pub fn solo(table: Table, seat: SeatId, mailbox: Option<Mailbox>) -> Self {
        let kind = GameKind::Solo { bots: BotScheduler::default(), mailbox };
        let mut seating =
            Self { seat, table: Arc::new(table), unread: Vec::new(), kind, is_recorded: false, listing: None };
        seating.poll_bots();
        seating
    }

    pub fn shared(subscription: Subscription, seat: SeatId) -> Self {
        let (table, unread) = subscription.read();
        Self { seat, table, unread, kind: GameKind::Shared(subscription), is_recorded: false, listing: None }
    }

    pub fn is_solo(&self) -> bool {
        matches!(self.kind, GameKind::Solo { .. })
    }

    pub fn shared_game(&self) -> Option<&Arc<SharedGame>> {
        match &self.kind {
            GameKind::Shared(subscription) => Some(subscription.game()),
            GameKind::Solo { .. } => None,
        }
    }

    pub fn view(&self) -> TableView<'_> {
        TableView::new(&self.table, self.seat)
    }

    /// Makes a change to the game as it is now, which in a shared game may be newer than the snapshot.
    pub fn change(
        &mut self,
        change: impl FnOnce(&mut Table) -> Result<Vec<GameEvent>, Rejection>,
    ) -> Result<(), Rejection> {
        if let GameKind::Shared(subscription) = &self.kind {
            return subscription.game().change(change);
        }
        let events = change(Arc::make_mut(&mut self.table))?;
        self.unread.extend(events);
        self.poll_bots();
        Ok(())
    }

    /// Lets time pass in a solo game, and says whether that ended the phase.
    pub fn advance(&mut self, elapsed: Millis) -> bool {
        let Some(events) = Arc::make_mut(&mut self.table).advance(elapsed) else { return false };
        self.unread.extend(events);
        self.poll_bots();
        true
    }

    /// Applies the plans of a solo game's bots if they are ready, and starts their next job.
    pub fn poll_bots(&mut self) {
        let GameKind::Solo { bots, mailbox } = &mut self.kind else { return };
        let table = Arc::make_mut(&mut self.table);
        let events = match mailbox.clone() {
            Some(mailbox) => bots.poll(table, move || mailbox.send(Message::Changed)),
            None => table.let_bots_plan(),
        };
        self.unread.extend(events);
    }

    /// Blocks until the table waits for no bots, and says whether it got there. It does not on a server that is closing.
    pub fn wait_for_bots(&mut self) -> bool {
        if let GameKind::Shared(subscription) = &self.kind {
            return subscription.game().wait_for_bots();
        }
        self.change(|table| Ok(table.let_bots_plan())).is_ok()
    }

    /// Brings the snapshot up to date, and returns the events that led to it.
    pub fn catch_up(&mut self) -> Vec<GameEvent> {
        let mut events = std::mem::take(&mut self.unread);
        if let GameKind::Shared(subscription) = &self.kind {
            let (table, newer_events) = subscription.read();
            self.table = table;
            events.extend(newer_events);
        }
        events.retain(|event| event.is_visible_to(Some(self.seat)));
        events
    }
}
