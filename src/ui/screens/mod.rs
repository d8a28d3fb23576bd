//! The screens and dialogs. Each is one type that implements [`Screen`]; the app keeps a stack of them.

mod advice;
mod attune;
mod challenge;
pub mod codex;
mod debugger;
mod element;
mod end;
mod game;
mod help;
pub mod history;
mod leaderboard;
mod linking;
mod lobby;
mod offer;
mod onlooker;
mod overview;
mod pause;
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
pub use puzzles::{PuzzleList, PuzzleScreen};
pub use question::Question;
pub use replay::ReplayBrowser;
pub use review::ReviewScreen;
pub use sandbox::Sandbox;
pub use text_viewer::{Page, TextViewer};
pub use title::{Title, ask_to_replace};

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

    fn point(&mut self, mouse: Mouse, at: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow;

    /// Which keys are live.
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

    /// Whether text in any script is being typed.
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

    fn advance(&mut self, _: Millis, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }

    /// How soon time alone changes this screen.
    fn wake_in(&self, _: &UiState) -> Option<Millis> {
        None
    }

    /// Every screen in the stack hears every job's answers.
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
