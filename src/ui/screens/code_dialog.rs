//! A dialog in which a code is typed or pasted.

use super::{Flow, Screen};
use crate::ui::canvas::Canvas;
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Key;
use crate::ui::keymap::Act;
use crate::ui::widgets::code_entry::CodeEntry;

/// Acts on a code that has been confirmed. An error is shown under the code, and the dialog stays open.
type OnConfirm = fn(&str, &mut Context<'_>) -> Result<Flow, String>;

pub struct CodeDialog {
    /// What kind of code it asks for, such as "link code".
    noun: &'static str,
    /// Where the player gets such a code.
    advice: &'static str,
    on_confirm: OnConfirm,
    entry: CodeEntry,
}

impl CodeDialog {
    pub fn new(noun: &'static str, advice: &'static str, on_confirm: OnConfirm) -> Self {
        Self { noun, advice, on_confirm, entry: CodeEntry::default() }
    }

    /// With some text already in its field.
    pub fn holding(mut self, text: &str) -> Self {
        self.entry.add(text);
        self
    }
}

impl Screen for CodeDialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        self.entry.draw(canvas, ui, self.noun, self.advice);
    }

    fn type_key(&mut self, key: Key, _: &mut Context<'_>) -> Option<Flow> {
        self.entry.type_key(key).then_some(Flow::Stay)
    }

    fn takes_any_letter(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Context<'_>) -> Flow {
        self.entry.add(text);
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        match act {
            Act::Confirm => match (self.on_confirm)(&self.entry.text, context) {
                Ok(flow) => return flow,
                Err(fault) => self.entry.fault = Some(fault),
            },
            Act::Back => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }
}
