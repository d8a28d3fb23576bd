//! The history's page with the triples, twists and augments that the player has won with.

use ratatui::layout::Rect;

use crate::lab::history::History;
use crate::lab::wins::{Suggestion, Triple, Wins, all_triples};
use crate::rules::augments::Tier;
use crate::rules::{GameMode, Named, Rules};
use crate::ui::augments;
use crate::ui::canvas::Canvas;
use crate::ui::screens::drawing;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

/// Something that a game can be won with.
struct Goal {
    name: String,
    is_won: bool,
}

impl Goal {
    fn cell(&self, width: u16) -> StyledText {
        let name = &self.name;
        let cell = if self.is_won {
            styled::bold(TextColour::Good, format!("★ {name}"))
        } else {
            styled::dim(format!("· {name}"))
        };
        cell.fit(width - 1).pad(width)
    }
}

fn heading(title: &str, won: usize, total: usize) -> StyledText {
    styled::bold(TextColour::Dim, title).dim(format!("  {won} of {total}"))
}

fn grid(title: &str, goals: &[Goal], columns: usize, width: u16) -> Vec<StyledText> {
    let won = goals.iter().filter(|goal| goal.is_won).count();
    let line = |row: &[Goal]| styled::join(row.iter().map(|goal| goal.cell(width / columns as u16)), "");
    [heading(title, won, goals.len())].into_iter().chain(goals.chunks(columns).map(line)).collect()
}

/// There are too many to name them all, so each tier has a row of marks, and names those that were won with.
fn augment_rows(rules: &Rules, wins: &Wins, width: u16) -> Vec<StyledText> {
    let all = &rules.augments.list;
    let won = all.keys().filter(|&key| wins.augments.contains(key)).count();

    let line = |&tier: &Tier| {
        let of_tier = || all.iter().filter(move |(_, augment)| augment.tier == tier);
        let marks = of_tier().map(|(key, _)| {
            if wins.augments.contains(key) { styled::bold(TextColour::Good, '★') } else { styled::dim('·') }
        });
        let names =
            of_tier().filter(|&(key, _)| wins.augments.contains(key)).map(|(_, augment)| styled::text(&augment.name));
        augments::tier(tier).pad(11).and(styled::join(marks, "")).text("  ").and(styled::join(names, ", ")).fit(width)
    };
    [heading("AUGMENTS", won, all.len())].into_iter().chain(Tier::ALL.iter().map(line)).collect()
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
    let inside = drawing::section(canvas, area, "WHAT YOU HAVE PLACED 1ST WITH");
    let rules = GameMode::Augments.rules();
    let wins = Wins::of(history);
    let triple_goal = |triple: Triple| Goal {
        name: triple.map(|element| element.letters()).join(" "),
        is_won: wins.triples.contains(&triple),
    };
    let triples: Vec<Goal> = all_triples().into_iter().map(triple_goal).collect();
    let twists = rules.twists.list.iter();
    let twists: Vec<Goal> =
        twists.map(|(key, twist)| Goal { name: twist.name.clone(), is_won: wins.twists.contains(key) }).collect();
    let parts = [
        vec![suggestion(&rules, wins.suggestion(mode, history.games.len()))],
        grid("THE THREE COMMONEST ELEMENTS", &triples, 5, inside.width),
        grid("TWISTS", &twists, 4, inside.width),
        augment_rows(&rules, &wins, inside.width),
    ];
    canvas.lines(inside, &parts.join(&StyledText::default()));
}
