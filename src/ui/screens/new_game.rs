//! Starting a solo game, which takes the place of an unfinished one.

use super::{Flow, Question};
use crate::ui::context::{Context, Unfinished};
use crate::ui::request::{NewGameKind, Request};
use crate::ui::styled;

/// Asks the player first, if there is an unfinished game.
pub fn start(kind: NewGameKind, context: &mut Context<'_>) -> Flow {
    if context.ui.host.unfinished.is_some() {
        return Flow::open(ask_to_replace(context.ui.host.unfinished, kind));
    }
    context.ask(Request::NewGame(kind));
    Flow::Stay
}

pub fn ask_to_replace(unfinished: Option<Unfinished>, kind: NewGameKind) -> Question {
    let warning = unfinished.map(what_would_be_lost).unwrap_or_default();
    Question::new("Start a new game?", &[styled::text(warning)])
        .answer("Keep my game", |_| Flow::Close)
        .request("Replace it", Request::NewGame(kind))
}

fn what_would_be_lost(game: Unfinished) -> String {
    let loss = format!("Your unfinished game, in round {} with {} life, would be lost.", game.round, game.life);
    match game.place_if_replaced {
        Some(place) => format!("{loss} It would count as {} place.", styled::ordinal(place)),
        None => loss,
    }
}
