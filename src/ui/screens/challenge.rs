//! Entering a friend's challenge code.

use ratatui::layout::Position;

use super::title::start_game;
use super::{Flow, Screen};
use crate::lab::challenge::Challenge;
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::request::NewGameKind;
use crate::ui::widgets::code_entry::CodeEntry;

#[derive(Default)]
pub struct ChallengeEntry {
    entry: CodeEntry,
}

impl ChallengeEntry {
    pub fn holding(text: &str) -> Self {
        let mut screen = Self::default();
        screen.entry.add(text);
        screen
    }
}

impl Screen for ChallengeEntry {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let advice = "A friend gets one at the end of a game. You play the same seed against the same bots, and see \
            their life beside yours.";
        self.entry.draw(canvas, ui, "challenge code", advice);
    }

    fn type_key(&mut self, key: Key, _: &mut Context<'_>) -> Option<Flow> {
        self.entry.type_key(key).then_some(Flow::Stay)
    }

    fn paste(&mut self, text: &str, _: &mut Context<'_>) -> Flow {
        self.entry.add(text);
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match act {
            Act::Confirm => {
                match Challenge::read(&self.entry.text, |mode| context.ui.host.rule_choice.rules_of(mode)) {
                    Ok(challenge) => return start_game(NewGameKind::Challenge(challenge), context),
                    Err(fault) => self.entry.fault = Some(format!("Sorry, {fault}.")),
                }
            }
            Act::Back => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, _: Mouse, _: Position, _: Option<Target>, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }
}
