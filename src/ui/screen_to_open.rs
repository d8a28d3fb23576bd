//! The screens that a session can ask for. Every other screen is opened by a screen.

use std::sync::Arc;

use super::context::UiState;
use super::request::NewGameKind;
use super::screens::{self, Screen};
use crate::combat::{Group, Setup};
use crate::lab::coach::{Matchup, PlayedGame};
use crate::lab::history::History;
use crate::lab::leaderboard::Rankings;
use crate::rules::Rules;
use crate::table::Replay;

pub enum ScreenToOpen {
    Title,
    Game,
    /// The question whether a new game may replace the unfinished one.
    Replace(NewGameKind),
    /// The debugger, as the first group sees the fight.
    Fight {
        rules: Arc<Rules>,
        setup: Setup,
    },
    Replay(Box<Replay>),
    Review(Box<PlayedGame>),
    Sandbox(Matchup),
    History(History),
    /// The lobbies, or the one that the player is in.
    Lobby,
    /// One for each mode.
    Leaderboard(Vec<Rankings>),
    /// The list of puzzles, with the one of this index open over it.
    Puzzle(usize),
    /// Something that the player must see, over whatever is showing.
    Notice {
        title: String,
        text: String,
    },
    /// A notice of trouble with a file. On a server, its text goes to the log instead.
    Fault {
        title: String,
        text: String,
    },
}

impl ScreenToOpen {
    pub fn unshowable(fault: &anyhow::Error) -> Self {
        Self::Fault { title: "That cannot be shown".into(), text: format!("{fault:#}.") }
    }

    pub(super) fn build(self, ui: &UiState) -> Box<dyn Screen> {
        match self {
            Self::Title => Box::new(screens::Title::default()),
            Self::Game => Box::new(screens::GameScreen::default()),
            Self::Fight { rules, setup } => {
                let viewer = setup.groups().find(|group| !group.faces_down()).unwrap_or(Group::A);
                let title = format!("Seed {}", setup.seed);
                Box::new(screens::Debugger::new(title, Matchup::new(&rules, setup, viewer)))
            }
            Self::History(history) => Box::new(screens::history::HistoryScreen::new(history, ui)),
            Self::Leaderboard(rankings) => Box::new(screens::leaderboard(&rankings, ui.rules().mode)),
            Self::Puzzle(index) => Box::new(screens::PuzzleScreen::of_pack(index)),
            Self::Lobby => Box::new(screens::LobbyScreen::default()),
            Self::Replay(replay) => Box::new(screens::ReplayBrowser::new(*replay)),
            Self::Review(game) => Box::new(screens::ReviewScreen::new(*game)),
            Self::Sandbox(matchup) => Box::new(screens::Sandbox::new(matchup)),
            Self::Replace(kind) => Box::new(screens::ask_to_replace(ui.host.unfinished, kind)),
            Self::Notice { title, text } | Self::Fault { title, text } => {
                Box::new(screens::Question::notice(&title, &text))
            }
        }
    }
}
