//! The question of how far to go back in a practice game.

use super::{Flow, Question};
use crate::table::Moment;
use crate::ui::context::TableView;
use crate::ui::request::Request;
use crate::ui::styled;

pub fn question(table: TableView<'_>) -> Question {
    let last_fought = table.me().last_result.map(|result| result.round);
    let mut moments = Vec::new();
    if let Some(round) = last_fought {
        moments.push((format!("To round {round}, just before its fight"), Moment::BeforeFightOf(round)));
        moments.push((format!("To the start of round {round}"), Moment::StartOf(round)));
    }
    if table.me().is_playing() {
        moments.push(("To the start of this round".into(), Moment::StartOf(table.view().round())));
    }
    let question = Question::new("Go back?", &[styled::text("The shops and the dice will come again as they did.")]);
    moments.into_iter().fold(question, |question, (label, moment)| {
        question.answer(&label, move |context| {
            context.ask(Request::TakeBack(moment));
            Flow::Close
        })
    })
}
