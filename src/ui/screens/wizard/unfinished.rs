//! Resuming an upgrade that was left unfinished in an earlier phase, or when the player quit.

use super::{Wizard, WizardStep, why_not_upgradable};
use crate::game::SeatView;
use crate::table::PendingUpgrade;
use crate::ui::context::Context;
use crate::ui::request::Request;
use crate::ui::screens::{Flow, Question, drawing};
use crate::ui::styled;
use crate::ui::theme::TextColour;
use crate::ui::widgets::menu::Menu;

/// Asks whether to resume it. One that can no longer be made is dropped instead, with a message.
pub fn offer_to_resume(context: &mut Context<'_>, pending: &PendingUpgrade) -> Option<Question> {
    let view = context.table?.view();
    let fault = match view.me().at(pending.at).filter(|piece| piece.avatar == pending.avatar) {
        Some(piece) => why_not_upgradable(&view, piece),
        None => Some(format!("That avatar is no longer {}.", drawing::whereabouts(pending.at))),
    };
    if let Some(fault) = fault {
        context.say(styled::coloured(TextColour::Warning, format!("Your unfinished upgrade is off. {fault}")));
        context.ask(Request::KeepPendingUpgrade(None));
        return None;
    }
    let label = drawing::own_label(pending.avatar, context.ui.theme().ascii);
    let text = styled::text("You were upgrading ").and(label).text(format!(" {}.", drawing::whereabouts(pending.at)));
    let pending = pending.clone();
    let on_resume = move |context: &mut Context<'_>| match context.table {
        Some(table) => Flow::replace(resume(&table.view(), pending.clone())),
        None => Flow::Close,
    };
    let question = Question::new("An unfinished upgrade", &[text])
        .answer("Resume it", on_resume)
        .request("Discard it", Request::KeepPendingUpgrade(None));
    Some(question)
}

/// Opens at the review if the game would still accept all that was chosen, and otherwise at the first step.
fn resume(view: &SeatView<'_>, pending: PendingUpgrade) -> Wizard {
    let mut wizard = Wizard { pending, step: WizardStep::Review, menu: Menu::default(), is_quick: false };
    if !wizard.command().is_some_and(|command| view.allows(&command)) {
        wizard.pending.element = None;
        wizard.pending.consume = None;
        wizard.step = WizardStep::Element;
    }
    wizard
}
