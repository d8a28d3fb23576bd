//! A finished game as a few lines of plain text, to paste into a chat.

use super::context::{Context, TableView};
use super::keymap::Act;
use super::request::Request;
use super::screens::{Page, TextViewer};
use super::styled::{self, StyledText};
use super::theme::TextColour;
use super::{augments, fight_code};
use crate::game::{SEATS, Verdict};
use crate::lab::challenge::Challenge;
use crate::rules::Named;

/// What sort of game it is, in parts: "Daily 2026-01-31", "attempt 2", "normal bots".
pub fn game_labels(table: TableView<'_>) -> Vec<String> {
    let options = table.options();
    let bots = match options.rank {
        Some(rank) => format!("table {rank}"),
        None => format!("{} bots", options.difficulty.name()),
    };
    let labels = [
        options.daily.as_ref().map(|date| format!("Daily {date}")),
        (options.earlier_attempts > 0).then(|| format!("attempt {}", options.earlier_attempts.saturating_add(1))),
        options.practice.then(|| "Practice".into()),
        options.challenge.as_ref().map(|_| "Challenge".into()),
        augments::mode_label(table.rules()),
        Some(bots),
    ];
    labels.into_iter().flatten().collect()
}

/// "WWLWW LLWDW", in fives.
fn results(table: TableView<'_>) -> String {
    let letter = |verdict: Verdict| match verdict {
        Verdict::Win => 'W',
        Verdict::Loss => 'L',
        Verdict::Draw => 'D',
    };
    let results = table.rounds().iter().filter_map(|round| round.results[table.seat]);
    let letters: Vec<char> = results.map(|result| letter(result.verdict)).collect();
    letters.chunks(5).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn lines(table: TableView<'_>, is_seed_hidden: bool) -> Vec<String> {
    let place = styled::ordinal(table.place_of(table.seat).unwrap_or_default());
    let ending = match (table.me().life, table.me().last_result) {
        (life @ 1.., _) => format!("with {life} life"),
        (_, last) => format!("out in round {}", last.map_or(0, |result| result.round)),
    };
    let mut lines = vec![
        format!("Elements: {}", game_labels(table).join(", ")),
        format!("{place} of {SEATS}, {ending}"),
        results(table),
    ];
    if let Some(challenge) = Challenge::of(&table, table.seat).filter(|_| !is_seed_hidden) {
        lines.push("Beat it: paste this on the title screen, or run elements play --challenge".into());
        lines.push(challenge.to_string());
    }
    lines
}

/// Copies the text, and shows it for terminals that have no clipboard.
pub fn share(table: TableView<'_>, context: &mut Context<'_>) -> TextViewer {
    let is_seed_hidden = context.ui.host.hides_seed(table.options().daily.as_deref());
    let lines = lines(table, is_seed_hidden);
    context.ask(Request::Copy(lines.join("\n")));
    let mut shown: Vec<StyledText> = lines.iter().map(styled::text).collect();
    shown.extend([StyledText::default(), fight_code::clipboard_note()]);
    if is_seed_hidden {
        shown.push(styled::dim("It has no challenge code, since today's seed is this server's secret."));
    }
    TextViewer::new(Act::Share, styled::bold(TextColour::Text, "Your result"), vec![Page::new("Result", shown)])
}
