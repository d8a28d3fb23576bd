//! A field for typing or pasting a code.

use crate::ui::canvas::{Canvas, below};
use crate::ui::context::UiState;
use crate::ui::input::Key;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu;

/// The fight code of a board with a three-star avatar on every hex takes half of this.
const LONGEST: usize = 4000;
const TEXT_ROWS: usize = 8;
const FAULT_ROWS: u16 = 3;

#[derive(Default)]
pub struct CodeEntry {
    pub text: String,
    /// What was wrong when it was last tried.
    pub fault: Option<String>,
}

impl CodeEntry {
    pub fn add(&mut self, text: &str) {
        let plain = text.replace("\r\n", "\n").replace('\r', "\n").replace('\t', " ");
        let allowed = plain.chars().filter(|&letter| letter.is_ascii_graphic() || matches!(letter, ' ' | '\n'));
        self.text.extend(allowed.take(LONGEST - self.text.len()));
    }

    /// Says whether the key was one for editing.
    pub fn type_key(&mut self, key: Key) -> bool {
        match key {
            Key::Char(letter) => self.add(&letter.to_string()),
            Key::Backspace => {
                self.text.pop();
            }
            _ => return false,
        }
        true
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, noun: &str, example: &str) {
        let buttons = [button(&[Act::Confirm], "load"), button(&[Act::Back], "cancel")];
        let title = styled::bold(TextColour::Text, format!("Type or paste a {noun}"));
        let area = menu::dialog(canvas, ui, title, (menu::WIDE, TEXT_ROWS as u16 + FAULT_ROWS), &buttons);
        let typed: Vec<StyledText> = format!("{}_", self.text).lines().map(styled::text).collect();
        let typed = styled::wrap_all(&typed, area.width);
        canvas.lines(area, &typed[typed.len().saturating_sub(TEXT_ROWS)..]);
        let remark = match &self.fault {
            Some(fault) => styled::coloured(TextColour::Warning, fault),
            None => styled::dim(example),
        };
        canvas.lines(below(area, TEXT_ROWS as u16), &remark.wrap(area.width));
    }
}
