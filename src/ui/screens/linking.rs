//! The key in use on a server, and linking another to the same profile.

use ratatui::layout::Position;

use super::{Flow, Question, Screen};
use crate::ui::canvas::{Canvas, Target};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::online::{OnlineRequest, OnlineStatus};
use crate::ui::request::Request;
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::widgets::code_entry::CodeEntry;

fn asking(request: OnlineRequest) -> impl Fn(&mut Context<'_>) -> Flow {
    move |context| {
        context.ask(Request::Online(request.clone()));
        Flow::Close
    }
}

pub fn own_key(online: &OnlineStatus) -> Question {
    let text = [
        styled::bold(TextColour::Gold, online.key.clone().unwrap_or_default()),
        styled::text(if online.is_linked {
            "This key is linked to another's profile, and plays as that."
        } else {
            "Your games belong to this key. To reach them with another key too, get a code here, and enter it there."
        }),
    ];
    let question = Question::new("Your key", &text)
        .answer("Get a code, to bring another key to this profile", asking(OnlineRequest::ShowLinkCode))
        .answer("Enter a code, to take this key to another profile", |_| Flow::Replace(Box::new(LinkEntry::default())));
    if online.is_linked { question.answer("Unlink this key", asking(OnlineRequest::Unlink)) } else { question }
}

#[derive(Default)]
struct LinkEntry {
    entry: CodeEntry,
}

impl Screen for LinkEntry {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let advice = "Get it under More, Your key, while connected with the other key. What this key has played stays \
            where it is, and comes back if you unlink it.";
        self.entry.draw(canvas, ui, "link code", advice);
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
            Act::Confirm => asking(OnlineRequest::Link(self.entry.text.clone()))(context),
            Act::Back => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn point(&mut self, _: Mouse, _: Position, _: Option<Target>, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }
}
