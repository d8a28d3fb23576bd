//! The history's page with the triples, twists and augments that the player has won with.

use ratatui::layout::Rect;

use crate::lab::history::History;
use crate::lab::wins::{Suggestion, Triple, Wins, all_triples};
use crate::rules::augments::Tier;
use crate::rules::{GameMode, Named, Rules};
use crate::ui::augments;
use crate::ui::canvas::Canvas;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

fn cell(name: &str, is_won: bool, width: u16) -> StyledText {
    let cell =
        if is_won { styled::bold(TextColour::Good, format!("★ {name}")) } else { styled::dim(format!("· {name}")) };
    cell.fit(width - 1).pad(width)
}

fn section(title: &str, names: &[(String, bool)], columns: usize, width: u16) -> Vec<StyledText> {
    let won = names.iter().filter(|&&(_, is_won)| is_won).count();
    let heading = styled::bold(TextColour::Dim, title).dim(format!("  {won} of {}", names.len()));
    let line = |row: &[(String, bool)]| {
        styled::join(row.iter().map(|(name, is_won)| cell(name, *is_won, width / columns as u16)), "")
    };
    [heading].into_iter().chain(names.chunks(columns).map(line)).collect()
}

/// There are too many to name them all, so each tier has a row of marks, and names those that were won with.
fn augment_rows(rules: &Rules, wins: &Wins, width: u16) -> Vec<StyledText> {
    let all = &rules.augments.list;
    let won = all.keys().filter(|&key| wins.augments.contains(key)).count();
    let heading = styled::bold(TextColour::Dim, "AUGMENTS").dim(format!("  {won} of {}", all.len()));
    let line = |&tier: &Tier| {
        let of_tier = || all.iter().filter(move |(_, augment)| augment.tier == tier);
        let marks = of_tier().map(|(key, _)| {
            if wins.augments.contains(key) { styled::bold(TextColour::Good, '★') } else { styled::dim('·') }
        });
        let names =
            of_tier().filter(|&(key, _)| wins.augments.contains(key)).map(|(_, augment)| styled::text(&augment.name));
        augments::tier(tier).pad(11).and(styled::join(marks, "")).text("  ").and(styled::join(names, ", ")).fit(width)
    };
    [heading].into_iter().chain(Tier::ALL.iter().map(line)).collect()
}

fn suggestion(rules: &Rules, suggestion: Option<Suggestion>) -> StyledText {
    let advice = styled::bold(TextColour::Gold, "Try next: ");
    match suggestion {
        Some(Suggestion::Triple(triple)) => {
            advice.text("a squad of ").and(styled::join(triple.map(styled::element), ", ")).text(".")
        }
        Some(Suggestion::Twist(key)) => advice
            .text("the twist ")
            .and(augments::twist_name(&rules.twists.list[&key]))
            .text(". The title screen can choose it."),
        Some(Suggestion::Augment(key)) => {
            advice.text("the augment ").and(augments::name(&rules.augments.list[&key])).text(", when it is offered.")
        }
        None => styled::bold(TextColour::Gold, "You have won with everything."),
    }
}

pub fn draw(canvas: &mut Canvas<'_>, area: Rect, history: &History, mode: GameMode) {
    let title = styled::bold(TextColour::Dim, "WHAT YOU HAVE PLACED 1ST WITH");
    let inside = canvas.frame(area, &title, TextColour::Line);
    let rules = GameMode::Augments.rules();
    let wins = Wins::of(history);
    let triple = |triple: Triple| (triple.map(|element| element.letters()).join(" "), wins.triples.contains(&triple));
    let triples: Vec<(String, bool)> = all_triples().into_iter().map(triple).collect();
    let twists: Vec<(String, bool)> =
        rules.twists.list.iter().map(|(key, twist)| (twist.name.clone(), wins.twists.contains(key))).collect();
    let parts = [
        vec![suggestion(&rules, wins.suggestion(mode, history.games.len()))],
        section("THE THREE COMMONEST ELEMENTS", &triples, 5, inside.width),
        section("TWISTS", &twists, 4, inside.width),
        augment_rows(&rules, &wins, inside.width),
    ];
    canvas.lines(inside, &parts.join(&StyledText::default()));
}
