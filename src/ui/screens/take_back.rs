//! The question of how far to go back in a practice game.

use super::Question;
use crate::table::Moment;
use crate::ui::context::TableView;
use crate::ui::request::Request;
use crate::ui::styled;

pub fn question(table: TableView<'_>) -> Question {
    let mut question =
        Question::new("Go back?", &[styled::text("The shops and the dice will come again as they did.")]);
    if let Some(round) = table.me().last_result.map(|result| result.round) {
        question = question
            .request(
                &format!("To round {round}, just before its fight"),
                Request::TakeBack(Moment::BeforeFightOf(round)),
            )
            .request(&format!("To the start of round {round}"), Request::TakeBack(Moment::StartOf(round)));
    }
    if table.me().is_playing() {
        let this_round = Moment::StartOf(table.view().round());
        question = question.request("To the start of this round", Request::TakeBack(this_round));
    }
    question
}
