//! The key in use on a server, and linking another to the same profile.

use super::code_dialog::CodeDialog;
use super::{Flow, Question};
use crate::ui::online::{OnlineRequest, OnlineStatus};
use crate::ui::request::Request;
use crate::ui::styled;
use crate::ui::theme::TextColour;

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
        .request("Get a code, to bring another key to this profile", Request::Online(OnlineRequest::ShowLinkCode))
        .answer("Enter a code, to take this key to another profile", |_| Flow::replace(link_dialog()));
    if online.is_linked {
        question.request("Unlink this key", Request::Online(OnlineRequest::Unlink))
    } else {
        question
    }
}

fn link_dialog() -> CodeDialog {
    let advice = "Get it under More, Your key, while connected with the other key. What this key has played stays \
        where it is, and comes back if you unlink it.";
    CodeDialog::new("link code", advice, |code, context| {
        context.ask(Request::Online(OnlineRequest::Link(code.into())));
        Ok(Flow::Close)
    })
}
