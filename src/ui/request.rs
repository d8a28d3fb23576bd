//! What the interface asks of its session.

use super::jobs::Ticket;
use super::online::OnlineRequest;
use crate::lab::challenge::Challenge;
use crate::lab::jobs::Job;
use crate::lab::progress::Achievement;
use crate::table::{Clock, Moment, PendingUpgrade, SeatAction};

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// Do this at the table, for the player's seat.
    Act(SeatAction),
    KeepPendingUpgrade(Option<PendingUpgrade>),
    SetClock(Clock),
    NewGame(NewGameKind),
    /// Go back in a practice game.
    TakeBack(Moment),
    Continue,
    /// Get up from the table and go back to the title.
    Leave,
    /// Give the game up, at the place now held, and go back to the title.
    Resign,
    Online(OnlineRequest),
    StoreSettings,
    Record(Achievement),
    ShowHistory,
    /// Open a replay, by the name that the history has for it.
    ShowReplay(String),
    ShowReview(String),
    Sound(Sound),
    /// Put this on the player's clipboard.
    Copy(String),
    /// Work on this for as long as the ticket is wanted, and answer with inputs.
    Job(Ticket, Box<Job>),
    /// Send the whole picture again.
    Repaint,
    Suspend,
    Quit,
}

#[derive(Debug, Clone, PartialEq)]
pub enum NewGameKind {
    Ordinary,
    Daily,
    Practice,
    /// At the table of this rank.
    Ranked(u8),
    Challenge(Challenge),
}

/// A moment that has a sound.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Buy,
    Sell,
    Refused,
    Upgrade,
    Announcement,
    /// Planning is about to end.
    Hurry,
    Fight,
    Win,
    Loss,
}
