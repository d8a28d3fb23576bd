//! What a server adds to the interface, and what can be asked of it.

use std::sync::Arc;

use super::chat::ChatText;
use crate::rules::Rules;
use crate::table::{GameOptions, Name, PublicGame};

/// The letters in a lobby's code.
pub const CODE_LENGTH: usize = 5;
/// How long a code for linking a key lasts.
pub const LINK_MINUTES: u64 = 5;

/// What a lobby's game will be.
#[derive(Debug, Clone, PartialEq)]
pub struct LobbyTerms {
    pub rules: Arc<Rules>,
    pub options: GameOptions,
}

/// People waiting for a shared game to start. The first of them leads it, unless it starts by itself.
#[derive(Debug, Clone, PartialEq)]
pub struct LobbyView {
    pub code: String,
    /// Whether anybody may see and join it, rather than only those with its code.
    pub listed: bool,
    pub terms: LobbyTerms,
    pub names: Vec<Name>,
    /// The seconds until a quick game starts.
    pub starts_in: Option<u64>,
}

/// Tells apart the games that are running on one server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunningGameId(pub u64);

/// What a player on a server sees of it from the title screen.
#[derive(Debug, Clone, Default)]
pub struct OnlineStatus {
    /// The fingerprint of the key in use. A guest has none.
    pub key: Option<String>,
    /// Whether that key uses another's profile.
    pub is_linked: bool,
    pub message_of_the_day: Option<String>,
    pub listed: Vec<LobbyView>,
    /// The one that the player is in, and their place in it.
    pub joined: Option<(LobbyView, usize)>,
    /// Whether a shared game is holding a seat for the player.
    pub has_seat: bool,
    pub open_games: Vec<(RunningGameId, Arc<PublicGame>)>,
    pub watched: Option<Arc<PublicGame>>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum OnlineRequest {
    /// Start or stop hearing of lobbies. Either leaves any that the player is in.
    Browse(bool),
    Create {
        listed: bool,
    },
    Join(String),
    QuickPlay,
    /// Leave this game for the lobby of those who want to play it again.
    Rematch,
    SetTerms(LobbyTerms),
    Remove(Name),
    Start,
    Rejoin,
    Watch(Option<RunningGameId>),
    Say(ChatText),
    WantPause(bool),
    Leaderboard,
    ShowLinkCode,
    Link(String),
    Unlink,
}
