//! What the interface asks of its session.

use super::online::OnlineRequest;
use crate::lab::what_if::Job;
use crate::table::{Clock, PendingUpgrade, SeatAction};

#[derive(Debug, Clone, PartialEq)]
pub enum Request {
    /// Do this at the table, for the player's seat.
    Act(SeatAction),
    KeepPendingUpgrade(Option<PendingUpgrade>),
    SetClock(Clock),
    NewGame {
        daily: bool,
    },
    Continue,
    /// Get up from the table and go back to the title.
    Leave,
    Online(OnlineRequest),
    StoreSettings,
    ShowHistory,
    /// By the name that the history has for it.
    ShowReplay(String),
    Sound(Sound),
    /// Put this on the player's clipboard.
    Copy(String),
    /// Work on this in place of any other job, and answer with inputs.
    Job(Box<Job>),
    CancelJob,
    /// Send the whole picture again.
    Repaint,
    Suspend,
    Quit,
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
