//! What the top bar, the message line and the key bar say both in planning and in the fight.

use crate::game::{Opponent, SeatId};
use crate::ui::augments;
use crate::ui::context::TableView;
use crate::ui::keymap::Act;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{Button, button};

/// The top bar's first two facts, the round and the opponent, each in a long and a short wording.
pub fn round_facts(table: TableView<'_>, opponent: Opponent) -> [[StyledText; 2]; 2] {
    let round = table.view().round();
    let number = styled::bold(TextColour::Text, format!("Round {round}"));
    let number = if table.options().practice {
        let mark = styled::bold(TextColour::Gold, "Practice ");
        [mark.clone().and(number), mark.bold(TextColour::Text, round)]
    } else {
        drawing::unshortened(number)
    };
    let name = styled::bold(TextColour::Foe, table.opponent_name(opponent, round));
    [number, [styled::dim("vs ").and(name.clone()), styled::dim("vs ").and(name.fit(13))]]
}

pub fn overview_button(table: TableView<'_>) -> Option<Button> {
    augments::are_in(table.rules()).then(|| button(&[Act::Overview], "augments").optional())
}

/// What a shared game is waiting for: people who are not back, agreement to a pause, or those who are not done.
pub fn waiting_for(table: TableView<'_>) -> Option<StyledText> {
    let listed = |seats: Vec<SeatId>| match seats.len() {
        0..=3 => seats.into_iter().map(|seat| table.name(seat)).collect::<Vec<_>>().join(", "),
        count => format!("{count} players"),
    };
    let asking: Vec<SeatId> = table.people().filter(|(_, person)| person.wants_pause).map(|(seat, _)| seat).collect();
    let person = table.person()?;
    let words = if table.awaits_arrivals {
        "Waiting for the others to arrive.".into()
    } else if table.is_paused() {
        "Paused by all. The menu ends it, and so does the fight.".into()
    } else if person.wants_pause {
        format!("A pause also needs {}.", listed(table.against_pause().collect()))
    } else if !asking.is_empty() {
        format!("A pause is asked for by {}. Agree in the menu.", listed(asking))
    } else if person.done && table.awaited().next().is_some() {
        return Some(styled::dim(format!("Waiting for {}.", listed(table.awaited().collect()))));
    } else {
        return None;
    };
    Some(styled::coloured(TextColour::Warning, words))
}
