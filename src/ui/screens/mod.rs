//! The screens and dialogs. Each is one type that implements [`Screen`]; the app keeps a stack of them.

mod advice;
mod attune;
mod board_controls;
mod challenge;
mod choosing;
mod code_dialog;
pub mod codex;
mod debugger;
mod drawing;
mod element;
mod end;
mod game;
mod help;
pub mod history;
mod leaderboard;
mod linking;
mod lobby;
mod new_game;
mod offer;
mod onlooker;
mod overview;
mod pause;
mod playback_controls;
mod puzzles;
mod question;
mod ranks;
mod replay;
mod review;
mod sandbox;
mod take_back;
mod text_viewer;
mod title;
mod wizard;

use ratatui::layout::Position;

pub use debugger::Debugger;
pub use game::GameScreen;
pub use help::help;
pub use leaderboard::leaderboard;
pub use lobby::LobbyScreen;
pub use new_game::ask_to_replace;
pub use puzzles::{PuzzleList, PuzzleScreen};
pub use question::Question;
pub use replay::ReplayBrowser;
pub use review::ReviewScreen;
pub use sandbox::Sandbox;
pub use text_viewer::{Page, TextViewer};
pub use title::Title;

use super::canvas::{Canvas, Target};
use super::context::{Context, TableView, UiState};
use super::input::{Key, Mouse};
use super::jobs::Ticket;
use super::keymap::{Act, Mode};
use crate::game::GameEvent;
use crate::lab::jobs::Answer;
use crate::table::Millis;

/// What an input does to the stack.
pub enum Flow {
    Stay,
    Close,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
}

impl Flow {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }

    fn close_if(is_done: bool) -> Self {
        if is_done { Self::Close } else { Self::Stay }
    }
}

/// Whether the game has gone on to another phase since the bottom screen last looked.
pub enum SceneChange {
    None,
    /// Every dialog closes, and this one opens.
    NewPhase(Option<Box<dyn Screen>>),
}

pub trait Screen {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>);

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow;

    /// Takes the mouse, with where it is and what is drawn there. A click on the key bar goes to [`Self::act`] instead.
    fn point(&mut self, _: Mouse, _: Position, _: Option<Target>, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }

    /// Which set of keys is in use.
    fn mode(&self) -> Mode {
        Mode::Menu
    }

    /// Whether the screen below shows around this one.
    fn is_dialog(&self) -> bool {
        false
    }

    fn is_help(&self) -> bool {
        false
    }

    /// Takes a key as text, before the keymap sees it.
    fn type_key(&mut self, _: Key, _: &mut Context<'_>) -> Option<Flow> {
        None
    }

    /// Whether text is being typed, so that no character may stand for the US key in its place.
    fn takes_any_letter(&self) -> bool {
        false
    }

    fn paste(&mut self, _: &str, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }

    /// A key that means nothing here.
    fn unbound(&mut self, _: Key, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }

    /// Lets time pass. Only the screen on top is told.
    fn advance(&mut self, _: Millis, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }

    /// How soon time alone changes this screen.
    fn wake_in(&self, _: &UiState) -> Option<Millis> {
        None
    }

    /// Takes a job's progress or result. Every screen in the stack gets all of them, and picks out its own by the ticket.
    fn answer(&mut self, _: &Ticket, _: &Answer, _: &mut Context<'_>) {}

    /// Whether this key could send a command to the game. Such a key has to wait while the bots plan.
    fn could_play(&self, _: Act) -> bool {
        false
    }

    /// Catches up with the table and with what has happened there. Only the bottom screen is asked.
    fn sync(&mut self, _: &[GameEvent], _: &mut Context<'_>) -> SceneChange {
        SceneChange::None
    }

    /// Lets the screen on top work things out and start jobs, before it is drawn.
    fn catch_up(&mut self, _: &mut Context<'_>) {}
}
