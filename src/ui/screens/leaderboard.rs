//! A server's leaderboards, as pages to read.

use super::text_viewer::{Page, TextViewer};
use crate::lab::leaderboard::{Attempt, Rankings};
use crate::table::Name;
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// The viewer's own line shows however far down it is.
const SHOWN: usize = 100;

fn table<'a>(heading: &str, rows: impl Iterator<Item = (bool, &'a Name, String)>) -> Vec<StyledText> {
    let shown = (1..).zip(rows).filter(|(rank, (own, ..))| *own || *rank <= SHOWN);
    let lines: Vec<StyledText> = shown
        .map(|(rank, (own, name, figures))| {
            let (marker, colour) = if own { ('»', TextColour::Gold) } else { (' ', TextColour::Text) };
            styled::coloured(colour, format!("{marker}{rank:>4}  {name}")).pad(25).coloured(colour, figures)
        })
        .collect();
    if lines.is_empty() {
        vec![styled::dim("Nobody yet. Guests are not ranked.")]
    } else {
        [vec![styled::dim(" Rank  Name").pad(25).dim(heading)], lines].concat()
    }
}

pub fn leaderboard(rankings: &Rankings) -> TextViewer {
    let careers = rankings.careers.iter().map(|(own, career)| {
        (*own, &career.name, format!("{:>4}{:>7}{:>12.2}", career.wins, career.games, career.mean_place()))
    });
    let daily = rankings.daily.iter().map(|(own, name, attempt)| {
        let result = match *attempt {
            Attempt::Finished { placement: 1, life, .. } => format!("1st, with {life} life"),
            Attempt::Finished { placement, rounds, .. } => format!("{}, in round {rounds}", styled::ordinal(placement)),
            Attempt::Playing => "still playing".into(),
            Attempt::Abandoned => "gave up".into(),
        };
        (*own, name, result)
    });
    let pages = vec![
        Page::new("All games", table("Wins  Games  Mean place", careers)),
        Page::new(&format!("Daily {}", rankings.date), table("First attempt", daily)),
    ];
    TextViewer::new(Act::Back, styled::bold(TextColour::Text, "Leaderboard"), pages)
}
