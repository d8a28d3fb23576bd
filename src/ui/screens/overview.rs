//! What makes this game its own: the twist, the player's augments, the next boss and every rival's augments.

use super::text_viewer::{Page, TextViewer};
use super::{Flow, Question};
use crate::game::SeatId;
use crate::rules::Rules;
use crate::ui::augments;
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;

const LABEL: u16 = 11;

fn entry(label: &str) -> StyledText {
    styled::dim(label).column(LABEL)
}

pub fn viewer(table: TableView<'_>) -> TextViewer {
    let pages = vec![Page::new("This game", this_game(table)), Page::new("Rivals in full", rivals_in_full(table))];
    TextViewer::new(Act::Overview, styled::bold(TextColour::Text, "Augments"), pages)
}

fn this_game(table: TableView<'_>) -> Vec<StyledText> {
    let view = table.view();
    let rules = view.rules();
    let mut lines = vec![match rules.twist() {
        Some((_, twist)) => entry("Twist").and(augments::twist_name(twist)).text(format!(". {}", twist.description())),
        None => entry("Twist").dim("None."),
    }];
    let held = &view.me().augments;
    let warnings = held.iter().filter_map(|&key| augments::idle_warning(rules, key, &view.me().lineup()));
    let own = rules.augments_of(held).map(augments::described).chain(warnings).chain(next_offer(table));
    lines.extend(own.enumerate().map(|(index, line)| entry(if index == 0 { "Yours" } else { "" }).and(line)));
    if let Some(boss) = view.boss().or_else(|| view.next_boss()) {
        let when = if boss.round == view.round() { "now".into() } else { format!("in round {}", boss.round) };
        let name = augments::boss_name(boss).text(format!(", {when}. "));
        lines.push(entry("Boss").and(name).and(augments::boss_briefing(boss)));
    }
    lines.push(StyledText::default());
    let rivals = rivals(table);
    let name_width = rivals.iter().map(|&seat| rival_name(table, seat).width() + 1).fold(LABEL, u16::max);
    for seat in rivals {
        let names = augments::names(rules, view.augments_of(seat));
        let names = if names.is_empty() { styled::dim("none") } else { names };
        lines.push(rival_name(table, seat).column(name_width).and(names));
    }
    lines
}

fn next_offer(table: TableView<'_>) -> Option<StyledText> {
    if !table.me().offer.is_empty() {
        return Some(styled::bold(TextColour::Gold, "One is waiting to be chosen."));
    }
    let rounds = table.rules().augments.offers.iter().map(|offer| offer.round);
    let next = rounds.filter(|&round| round > table.view().round() && table.me().is_playing()).min()?;
    Some(styled::dim(format!("The next offer comes in round {next}.")))
}

/// The opponent first, then the others as the player list has them.
fn rivals(table: TableView<'_>) -> Vec<SeatId> {
    let seats = table.view().standings().into_iter().map(|standing| standing.seat);
    let mut rivals: Vec<SeatId> = seats.filter(|&seat| seat != table.seat).collect();
    rivals.sort_by_key(|&seat| !is_opponent(table, seat));
    rivals
}

fn is_opponent(table: TableView<'_>, seat: SeatId) -> bool {
    table.me().is_playing() && table.me().opponent.owner() == Some(seat)
}

fn rival_name(table: TableView<'_>, seat: SeatId) -> StyledText {
    let name = table.name(seat);
    if is_opponent(table, seat) {
        styled::bold(TextColour::Foe, format!("× {name}"))
    } else if table.view().standing(seat).placement.is_some() {
        styled::dim(format!("{name} (out)"))
    } else {
        styled::text(name)
    }
}

fn rivals_in_full(table: TableView<'_>) -> Vec<StyledText> {
    let view = table.view();
    let mut lines = Vec::new();
    for seat in rivals(table).into_iter().filter(|&seat| !view.augments_of(seat).is_empty()) {
        lines.push(rival_name(table, seat));
        let theirs = view.rules().augments_of(view.augments_of(seat));
        lines.extend(theirs.map(|augment| StyledText::default().column(2).and(augments::described(augment))));
    }
    if lines.is_empty() {
        lines.push(styled::dim("No rival has an augment yet."));
    }
    lines
}

/// What opens before round 1, if the game has a twist.
pub fn announce_twist(rules: &Rules, ui: &UiState) -> Option<Question> {
    let (_, twist) = rules.twist()?;
    let mut lines = vec![
        StyledText::default(),
        styled::bold(augments::TWIST_COLOUR, twist.name.to_uppercase()),
        styled::text(twist.description()),
        StyledText::default(),
        styled::dim("It holds for everybody, for the whole game."),
    ];
    if !rules.augments.offers.is_empty() {
        lines.push(styled::dim(format!("You choose an augment in {}.", augments::offer_rounds(rules))));
    }
    if !rules.wilds.bosses.is_empty() {
        lines.push(styled::dim(format!("You meet a boss in {}.", augments::boss_rounds(rules))));
    }
    lines.push(ui.key(Act::Overview).dim(" shows the twist, all augments and the next boss at any time."));
    Some(Question::new("This game's twist", &lines).answer("Begin", |_| Flow::Close))
}
