//! What a server adds to the interface: the lobbies that gather before a shared game, and what can be asked of them.

use crate::table::{GameOptions, Name};

/// The letters in a lobby's code.
pub const CODE_LENGTH: usize = 5;

/// People waiting for a shared game to start. The first of them can start it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Gathering {
    pub code: String,
    /// Whether anybody may see and join it, rather than only those with its code.
    pub listed: bool,
    pub terms: GameOptions,
    pub names: Vec<Name>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lounge {
    pub guest: bool,
    pub listed: Vec<Gathering>,
    /// The one that the player is in, and their place in it.
    pub joined: Option<(Gathering, usize)>,
    /// Whether a shared game is holding a seat for the player.
    pub has_seat: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Errand {
    /// Start or stop hearing of lobbies. Stopping leaves any that the player is in.
    Browse(bool),
    Create {
        listed: bool,
    },
    Join(String),
    Start,
    Rejoin,
    Leaderboard,
}
