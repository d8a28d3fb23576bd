//! Entering a friend's challenge code.

use super::code_dialog::CodeDialog;
use super::{Flow, new_game};
use crate::lab::challenge::Challenge;
use crate::ui::context::Context;
use crate::ui::request::NewGameKind;

pub fn dialog() -> CodeDialog {
    let advice = "A friend gets one at the end of a game. You play the same seed against the same bots, and see \
        their life beside yours.";
    CodeDialog::new("challenge code", advice, play)
}

fn play(code: &str, context: &mut Context<'_>) -> Result<Flow, String> {
    let rule_choice = &context.ui.host.rule_choice;
    match Challenge::read(code, |mode| rule_choice.rules_of(mode)) {
        Ok(challenge) => Ok(new_game::start(NewGameKind::Challenge(challenge), context)),
        Err(fault) => Err(format!("Sorry, {fault}.")),
    }
}
