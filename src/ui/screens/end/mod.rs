//! The end of a player's game: standings, everybody's life by round, the final board, statistics and the seed.

mod view;

use super::game::Recap;
use super::{Debugger, Flow, ReviewScreen, Screen, codex, take_back};
use crate::game::Phase;
use crate::lab::coach::PlayedGame;
use crate::lab::jobs::Answer;
use crate::lab::ranks::Ranks;
use crate::ui::canvas::Canvas;
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::jobs::Ticket;
use crate::ui::keymap::Act;
use crate::ui::online::OnlineRequest;
use crate::ui::request::{NewGameKind, Request};
use crate::ui::sharing;

/// Enter does nothing here, so that a press meant to skip the last fight cannot close this screen too.
#[derive(Default)]
pub struct End {
    last_fight: Option<Recap>,
}

/// The next ranked table, if the player's place in this game has opened it.
fn next_rank(table: TableView<'_>) -> Option<u8> {
    let ranks = Ranks::shipped();
    let rank = table.options().rank.filter(|&rank| rank < ranks.highest())?;
    (table.place_of(table.seat)? <= ranks.opening_place).then_some(rank + 1)
}

fn next_game(table: TableView<'_>) -> NewGameKind {
    match next_rank(table).or(table.options().rank) {
        Some(rank) => NewGameKind::Ranked(rank),
        None if table.options().practice => NewGameKind::Practice,
        None => NewGameKind::Ordinary,
    }
}

impl Screen for End {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        if let Some(table) = table {
            view::draw(canvas, ui, table, self.last_fight.as_ref());
        }
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let Some(table) = context.table else { return Flow::Close };
        match act {
            Act::NewGame if table.is_shared() => context.ask(Request::Online(OnlineRequest::Rematch)),
            Act::NewGame => {
                if table.options().daily.is_none() && table.options().challenge.is_none() {
                    context.ui.host.rule_choice.adopt(table.game());
                }
                context.ask(Request::NewGame(next_game(table)));
            }
            Act::Spectate if table.view().phase() != Phase::Over => return Flow::Close,
            Act::Review => return Debugger::of_last_fight(table, table.seat).map_or(Flow::Stay, Flow::open),
            Act::ShowMove => return Recap::show_move(self.last_fight.as_ref(), context),
            Act::GameReview => return Flow::open(ReviewScreen::new(PlayedGame::of_table(&table, table.seat))),
            Act::Codex => return Flow::open(codex::viewer(table.rules(), Some(&table.view()))),
            Act::Share => return Flow::open(sharing::share(table, context)),
            Act::TakeBack if table.options().practice => return Flow::open(take_back::question(table)),
            Act::Back => context.ask(Request::Leave),
            _ => {}
        }
        Flow::Stay
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.last_fight.is_none() {
            self.last_fight = Recap::of_last_fight(context);
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        if let Some(recap) = &mut self.last_fight {
            recap.take_answer(ticket, answer, context);
        }
    }
}
