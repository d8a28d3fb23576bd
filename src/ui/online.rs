//! What a server adds to the interface: the lobbies in which people wait for a shared game, and what can be asked of them.

use std::sync::Arc;

use crate::rules::Rules;
use crate::table::{GameOptions, Name};

/// The letters in a lobby's code.
pub const CODE_LENGTH: usize = 5;

/// People waiting for a shared game to start. The first of them can start it.
#[derive(Debug, Clone, PartialEq)]
pub struct LobbyView {
    pub code: String,
    /// Whether anybody may see and join it, rather than only those with its code.
    pub listed: bool,
    pub rules: Arc<Rules>,
    pub options: GameOptions,
    pub names: Vec<Name>,
}

/// What a player on a server sees of it from the title screen.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct OnlineStatus {
    pub guest: bool,
    pub listed: Vec<LobbyView>,
    /// The one that the player is in, and their place in it.
    pub joined: Option<(LobbyView, usize)>,
    /// Whether a shared game is holding a seat for the player.
    pub has_seat: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum OnlineRequest {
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
