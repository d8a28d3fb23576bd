//! A server's leaderboards, as pages to read.

use super::text_viewer::{Page, TextViewer};
use crate::lab::leaderboard::{Career, Line, Rankings};
use crate::lab::progress::FirstAttempt;
use crate::rules::GameMode;
use crate::ui::keymap::Act;
use crate::ui::ranks;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// The viewer's own line shows however far down it is.
const SHOWN: usize = 100;

fn table<T>(heading: &str, lines: &[Line<T>], describe: fn(&T) -> String) -> Vec<StyledText> {
    if lines.is_empty() {
        return vec![styled::dim("Nobody yet. Guests are not ranked.")];
    }
    let line = |(rank, line): (usize, &Line<T>)| {
        let (marker, colour) = if line.is_viewer { ('»', TextColour::Gold) } else { (' ', TextColour::Text) };
        styled::coloured(colour, format!("{marker}{rank:>4}  {}", line.name))
            .pad(25)
            .coloured(colour, describe(&line.figures))
    };
    let shown = (1..).zip(lines).filter(|(rank, line)| line.is_viewer || *rank <= SHOWN);
    [styled::dim(" Rank  Name").pad(25).dim(heading)].into_iter().chain(shown.map(line)).collect()
}

fn career(career: &Career) -> String {
    format!("{:<6}{:>6}{:>7}{:>12.2}", ranks::rating(career.rating), career.wins, career.games, career.mean_place())
}

fn attempt(attempt: &FirstAttempt) -> String {
    match *attempt {
        FirstAttempt::Finished { placement: 1, life, .. } => format!("1st, with {life} life"),
        FirstAttempt::Finished { placement, rounds, .. } => {
            format!("{}, in round {rounds}", styled::ordinal(placement))
        }
        FirstAttempt::Playing => "still playing".into(),
        FirstAttempt::Abandoned => "gave up".into(),
    }
}

/// It opens at the player's own mode.
pub fn leaderboard(of_modes: &[Rankings], mode: GameMode) -> TextViewer {
    let pages = |rankings: &Rankings| {
        let first_attempt = format!("First attempt on {}", rankings.day);
        [
            Page::new(&rankings.mode.to_string(), table("Rating  Wins  Games  Mean place", &rankings.careers, career)),
            Page::new(&format!("Daily {}", rankings.mode), table(&first_attempt, &rankings.daily, attempt)),
        ]
    };
    let first = 2 * of_modes.iter().position(|rankings| rankings.mode == mode).unwrap_or(0);
    let title = styled::bold(TextColour::Text, "Leaderboard");
    TextViewer::new(Act::Back, title, of_modes.iter().flat_map(pages).collect()).at_page(first)
}
