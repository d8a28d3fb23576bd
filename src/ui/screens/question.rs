//! A dialog with a few words and a few answers.

use ratatui::layout::Position;

use super::{Flow, Screen};
use crate::ui::canvas::{Canvas, Target, below};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};

const WIDTH: u16 = 64;
const MOST_LINES: usize = 15;

type OnAnswer = Box<dyn Fn(&mut Context<'_>) -> Flow>;

/// Esc always closes it without an answer.
pub struct Question {
    title: String,
    text: Vec<StyledText>,
    answers: Vec<(String, OnAnswer)>,
    menu: Menu,
}

impl Question {
    pub fn new(title: &str, text: &[StyledText]) -> Self {
        let mut text = styled::wrap_all(text, WIDTH);
        text.truncate(MOST_LINES);
        Self { title: title.into(), text, answers: Vec::new(), menu: Menu::default() }
    }

    /// The first answer is the one that Enter gives.
    pub fn answer(mut self, label: &str, answer: impl Fn(&mut Context<'_>) -> Flow + 'static) -> Self {
        self.answers.push((label.into(), Box::new(answer)));
        self
    }

    /// An answer that makes a request of the session, and closes the dialog.
    pub fn request(self, label: &str, request: Request) -> Self {
        self.answer(label, move |context| {
            context.ask(request.clone());
            Flow::Close
        })
    }

    pub fn notice(title: &str, text: &str) -> Self {
        Self::new(title, &text.lines().map(styled::text).collect::<Vec<_>>()).answer("OK", |_| Flow::Close)
    }
}

impl Screen for Question {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let buttons = [button(&[Act::Confirm], "choose"), button(&[Act::Back], "close")];
        let text_rows = (self.text.len() + usize::from(!self.text.is_empty())) as u16;
        let size = (WIDTH, text_rows + self.answers.len() as u16);
        let area = menu::dialog(canvas, ui, styled::bold(TextColour::Text, &self.title), size, &buttons);
        canvas.lines(area, &self.text);
        let answers: Vec<StyledText> = self.answers.iter().map(|(label, _)| styled::text(label)).collect();
        self.menu.draw(canvas, below(area, text_rows), &answers);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, self.answers.len());
        match (act, self.answers.get(self.menu.selected)) {
            (Act::Confirm, Some((_, answer))) => answer(context),
            (Act::Back, _) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
