//! The end screen's picture: the standings and the statistics beside the chart, and the final board below.

use std::cmp::Ordering;

use ratatui::layout::Rect;

use super::next_rank;
use crate::game::{Command, Phase, SeatId, Verdict};
use crate::rules::{Element, Named};
use crate::table::MOST_ROUNDS_AWAY;
use crate::ui::canvas::{Canvas, below, centred, row};
use crate::ui::context::{TableView, UiState};
use crate::ui::keymap::Act;
use crate::ui::screens::drawing;
use crate::ui::screens::game::Recap;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, Button, Prompt, button};
use crate::ui::widgets::chart::{self, Axes, Series};
use crate::ui::widgets::squad;
use crate::ui::{augments, ranks, sharing};

const STANDINGS_WIDTH: u16 = 35;
const STANDINGS_HEIGHT: u16 = 10;

pub fn draw(canvas: &mut Canvas<'_>, ui: &UiState, table: TableView<'_>, last_fight: Option<&Recap>) {
    let screen = canvas.area();
    draw_top(canvas, row(screen, 0), ui, table);

    let chart_height = STANDINGS_HEIGHT + statistics_height(screen);
    let board_height = if screen.width >= 114 && screen.height >= 30 { 5 } else { 4 };
    // The margins at the left and the right are then equal.
    let width = screen.width.min(160) / 2 * 2 + screen.width % 2;
    let stage = Rect { y: 1, height: screen.height - 3, ..screen };
    let area = centred(stage, width, chart_height + board_height);
    let standings = Rect { width: STANDINGS_WIDTH, height: STANDINGS_HEIGHT, ..area };
    let chart = Rect::new(standings.right(), area.y, area.width - STANDINGS_WIDTH, chart_height);
    let own_game = Rect { y: standings.bottom(), height: statistics_height(screen), ..standings };
    draw_standings(canvas, standings, table);
    draw_chart(canvas, chart, table);
    let inside = drawing::section(canvas, own_game, "YOUR GAME");
    canvas.lines(inside, &statistics(table));
    draw_board(canvas, Rect { height: board_height, ..below(area, chart_height) }, table);

    let verdict = last_fight.map(|recap| recap.verdict_line(ui.room_after_notices(), ui));
    let prompt = news(table, ui).or(verdict).map(|text| Prompt { text, act: None });
    bars::message_and_prompts(canvas, drawing::message_row(screen), ui, prompt.as_slice());
    bars::keys(canvas, drawing::last_row(screen), ui, &buttons(table));
}

/// The statistics grow with a high screen, because the chart beside them does.
fn statistics_height(screen: Rect) -> u16 {
    let least = (screen.height - 17).min(8);
    least + screen.height.saturating_sub(28).min(14)
}

fn draw_top(canvas: &mut Canvas<'_>, area: Rect, ui: &UiState, table: TableView<'_>) {
    let place = table.place_of(table.seat).unwrap_or_default();
    let words = if place == 1 { "★ VICTORY ★".into() } else { format!("You placed {}", styled::ordinal(place)) };
    let mut facts = vec![styled::bold(drawing::placement_colour(place), words)];
    facts.extend(ui.host.progress.result_of(table.id()).and_then(|result| result.rating).map(ranks::rating_change));
    let room = area.width - facts.iter().map(|fact| fact.width() + 3).sum::<u16>();
    let facts: Vec<[StyledText; 2]> = facts.into_iter().map(drawing::unshortened).collect();
    bars::top(canvas, area, &facts, &describe_game(table, ui, room));
}

/// As many of the game's labels as fit, and its seed.
fn describe_game(table: TableView<'_>, ui: &UiState, room: u16) -> StyledText {
    let labels = sharing::game_labels(table);
    let seed = ui.host.seed_label(table.game().seed(), table.options().daily.as_deref());
    let wording = |count: usize| {
        let shown: String = labels[..count].iter().map(|label| format!("{label}, ")).collect();
        styled::dim(format!("{shown}seed ")).text(&seed)
    };
    styled::first_fit(room, (0..=labels.len()).rev().map(wording))
}

/// The player has the colour of text. Six rivals have those of the elements, and the seventh that of mana.
fn seat_colour(table: TableView<'_>, seat: SeatId) -> TextColour {
    let mut rivals = SeatId::all().filter(|&other| other != table.seat);
    match rivals.position(|rival| rival == seat) {
        Some(index) => Element::ALL.get(index).map_or(TextColour::Mana, |&element| TextColour::Of(element)),
        None => TextColour::Text,
    }
}

/// A seat's life at the start, and after each round that it played.
fn lives(table: TableView<'_>, seat: SeatId) -> Vec<i32> {
    let played = table.rounds().iter().filter(|round| round.results[seat].is_some());
    [table.rules().game.starting_life].into_iter().chain(played.map(|round| round.lives[seat])).collect()
}

fn draw_standings(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>) {
    let inside = drawing::section(canvas, area, "STANDINGS");
    for (index, standing) in (0..).zip(table.view().standings()) {
        let seat = standing.seat;
        let marker = if seat == table.seat { "»" } else { " " };
        let name = styled::bold(seat_colour(table, seat), format!("{marker}{} {}", index + 1, table.name(seat)));
        let ending = ending(table, seat, inside.width.saturating_sub(name.width() + 1));
        canvas.line(row(inside, index), &name.spread(ending, inside.width));
    }
}

/// A seat's life, or the round in which it went out. If others went out with it, its life says why it placed as it did.
fn ending(table: TableView<'_>, seat: SeatId, room: u16) -> StyledText {
    let life_of = |seat: SeatId| table.view().standing(seat).life;
    let last_round = |seat: SeatId| lives(table, seat).len() - 1;
    let life = life_of(seat);
    if life > 0 {
        let still_in = if table.view().standing(seat).placement.is_none() { "still in, " } else { "" };
        return styled::first_fit(room, [still_in, ""].map(|lead_in| styled::dim(format!("{lead_in}{life} life"))));
    }
    let round = styled::dim(format!("round {}", last_round(seat)));
    let went_out_too = |other: SeatId| other != seat && life_of(other) <= 0 && last_round(other) == last_round(seat);
    let lead_in = if SeatId::all().any(went_out_too) { format!("{life} life, ") } else { "out in ".into() };
    styled::first_fit(room, [styled::dim(lead_in).and(round.clone()), round])
}

fn draw_chart(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>) {
    let starting_life = table.rules().game.starting_life;
    let mut curves = Vec::new();
    let mut own_curve = None;
    for (place, standing) in (1_u8..).zip(table.view().standings()) {
        let seat = standing.seat;
        let is_own = seat == table.seat;
        let colour = seat_colour(table, seat);
        let curve = Series { values: lives(table, seat), colour, label: place.to_string(), is_marked: is_own };
        if is_own {
            own_curve = Some(curve);
        } else {
            curves.push(curve);
        }
    }
    if let Some(sender) = &table.options().challenge {
        let values = [&[starting_life], &sender.lives[..]].concat();
        curves.push(Series { values, colour: TextColour::Gold, label: "S".into(), is_marked: false });
    }
    // The player's own is drawn last, over the others.
    curves.extend(own_curve);
    let inside = drawing::section(canvas, area, "LIFE BY ROUND (• is yours)");
    chart::draw(canvas, inside, &Axes { bottom: 0, top: starting_life, step_name: "round" }, &curves);
}

fn statistics(table: TableView<'_>) -> Vec<StyledText> {
    let rounds = table.rounds();
    let results: Vec<_> = rounds.iter().filter_map(|round| round.results[table.seat]).collect();
    let count = |verdict: Verdict| results.iter().filter(|result| result.verdict == verdict).count();
    let record = format!("{}, {}, {}", count(Verdict::Win), count(Verdict::Loss), count(Verdict::Draw));
    let duels: Vec<_> = results.iter().filter(|result| result.opponent.owner().is_some()).collect();
    let streaks = duels.split(|result| result.verdict != Verdict::Win);
    let best_streak = streaks.map(|streak| streak.len()).max().unwrap_or(0);
    let gold: i32 = results.iter().map(|result| result.income).sum();
    let own_moves = rounds.iter().flat_map(|round| &round.moves).filter(|moves| moves.seat == table.seat);
    let commands = own_moves.flat_map(|moves| &moves.commands);
    let cards = commands.clone().filter(|command| matches!(command, Command::Buy { .. })).count();
    let rerolls = commands.filter(|command| matches!(command, Command::Reroll)).count();
    let entry = |name: &str| styled::dim(name).pad(21);
    vec![
        entry("Won, lost, drawn").text(record),
        entry("Best run vs players").text(best_streak),
        entry("Gold earned").text(gold),
        entry("Cards, rerolls").text(format!("{cards}, {rerolls}")),
        entry("Upgrades, level").text(format!("{}, {}", table.me().upgrades.len(), table.me().level)),
    ]
}

fn draw_board(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>) {
    let inside = drawing::section(canvas, area, "FINAL BOARD");
    squad::draw(canvas, inside, &table.me().last_board, |_| false);
    if table.me().last_board.is_empty() {
        canvas.centre(inside, &styled::dim("Nobody stood on it."));
    }
    let augments = augments::names(table.rules(), &table.me().augments);
    if !augments.is_empty() {
        canvas.centre(drawing::last_row(area), &styled::text(" ").and(augments).text(" "));
    }
}

/// What this result means, where that matters more than its last fight.
fn news(table: TableView<'_>, ui: &UiState) -> Option<StyledText> {
    let place = table.place_of(table.seat)?;
    if let Some(rank) = next_rank(table) {
        let opened = styled::bold(TextColour::Good, format!("Table {rank} is open. "));
        return Some(opened.and(ui.key(Act::NewGame)).text(" plays it."));
    }
    if let Some(sender) = &table.options().challenge {
        let outcome = match place.cmp(&sender.placement) {
            Ordering::Less => styled::bold(TextColour::Good, "You did better."),
            Ordering::Equal => styled::text("So did you."),
            Ordering::Greater => styled::text("They did better."),
        };
        let theirs = format!("The sender, S in the chart, placed {}. ", styled::ordinal(sender.placement));
        return Some(styled::text(theirs).and(outcome));
    }
    if table.options().earlier_attempts > 0 {
        return Some(styled::dim("This was not your first attempt today, so it is not rated or ranked."));
    }
    let was_away_too_long = !table.has_resigned(table.seat) && table.me().placement != Some(place);
    was_away_too_long.then(|| {
        styled::dim(format!(
            "A bot played over {MOST_ROUNDS_AWAY} rounds for you. You keep the place that you had then."
        ))
    })
}

fn buttons(table: TableView<'_>) -> Vec<Button> {
    let mut buttons = vec![button(&[Act::NewGame], if table.is_shared() { "rematch" } else { "new game" })];
    buttons.extend((table.view().phase() != Phase::Over).then(|| button(&[Act::Spectate], "spectate")));
    buttons.extend([button(&[Act::GameReview], "game review"), button(&[Act::Share], "share")]);
    buttons.push(button(&[Act::Review], "last fight").optional());
    buttons.extend(table.options().practice.then(|| button(&[Act::TakeBack], "go back")));
    buttons.extend([button(&[Act::Back], "title"), button(&[Act::Quit], "quit")]);
    buttons
}
