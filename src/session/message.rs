//! What other threads send to the thread of a session.

use std::any::Any;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::game::SeatId;
use crate::ui::chat::ChatLine;
use crate::ui::online::RunningGameId;
use crate::ui::{Input, ScreenToOpen};

pub enum Message {
    /// From the player's terminal, still to be decoded.
    Bytes(Vec<u8>),
    Input(Input),
    /// Writing the player's files has failed in this way, or with none works again.
    StorageFault(Option<String>),
    /// The same for what a shared game writes. The text names no file, and the cause is in the log already.
    SharedGameFault(Option<String>),
    /// Something that was read for the player to see.
    Open(Box<ScreenToOpen>),
    /// Another thread has changed something that the player can see, or bots have finished planning.
    Changed,
    /// A shared game has started with this seat for the player.
    GameStarted(RunningGameId, SeatId),
    /// A shared game has recorded the player's result.
    ResultRecorded,
    Chat(ChatLine),
    /// One of the player's jobs has panicked. The panic goes on in the session's thread, which saves and ends.
    Panic(Box<dyn Any + Send>),
    /// The player must go, for this reason.
    Dismiss(&'static str),
    /// Stop as Ctrl-Z would.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has job control"))]
    Suspend,
    /// The terminal or the process is going away.
    End,
}

/// Where messages for one session are sent.
#[derive(Clone)]
pub struct Mailbox(Sender<Message>);

impl Mailbox {
    /// A mailbox, and the end at which its messages come out.
    pub fn open() -> (Self, Receiver<Message>) {
        let (sender, receiver) = mpsc::channel();
        (Self(sender), receiver)
    }

    /// A message for a session that has ended is dropped.
    pub fn send(&self, message: Message) {
        self.try_send(message);
    }

    /// As [`Self::send`], and says whether the session is still there.
    pub fn try_send(&self, message: Message) -> bool {
        self.0.send(message).is_ok()
    }
}
