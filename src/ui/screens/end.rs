//! The end of a player's game: standings, everybody's life by round, the final board, statistics and the seed.

use std::cmp::Ordering;

use ratatui::layout::{Position, Rect};

use super::game::Recap;
use super::{Debugger, Flow, ReviewScreen, Screen, take_back};
use crate::game::{Command, Phase, SeatId, Verdict};
use crate::lab::coach::PlayedGame;
use crate::lab::jobs::Answer;
use crate::lab::ranks::Ranks;
use crate::rules::{Element, Named};
use crate::table::MOST_ROUNDS_AWAY;
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::jobs::Ticket;
use crate::ui::keymap::Act;
use crate::ui::online::OnlineRequest;
use crate::ui::request::{NewGameKind, Request};
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, button};
use crate::ui::widgets::chart::{self, Axes, Series};
use crate::ui::widgets::squad;
use crate::ui::{augments, ranks, sharing};

/// Enter does nothing here, so that a press meant to skip the last fight cannot close this screen too.
#[derive(Default)]
pub struct End {
    last_fight: Option<Recap>,
}

fn seat_colour(table: TableView<'_>, seat: SeatId) -> TextColour {
    let others = SeatId::all().filter(|&other| other != table.seat).position(|other| other == seat);
    others.map_or(TextColour::Text, |index| {
        Element::ALL.get(index).map_or(TextColour::Mana, |&element| TextColour::Of(element))
    })
}

fn lives(table: TableView<'_>, seat: SeatId) -> Vec<i32> {
    let played = table.rounds().iter().filter(|round| round.results[seat].is_some());
    [table.rules().game.starting_life].into_iter().chain(played.map(|round| round.lives[seat])).collect()
}

fn statistics(table: TableView<'_>) -> Vec<StyledText> {
    let rounds = table.rounds();
    let results: Vec<_> = rounds.iter().filter_map(|round| round.results[table.seat]).collect();
    let with = |verdict: Verdict| results.iter().filter(|result| result.verdict == verdict).count();
    let own_moves = rounds.iter().flat_map(|round| &round.moves).filter(|moves| moves.seat == table.seat);
    let given = |wanted: fn(&Command) -> bool| {
        own_moves.clone().flat_map(|moves| &moves.commands).filter(|command| wanted(command)).count()
    };
    let duels: Vec<_> = results.iter().filter(|result| result.opponent.owner().is_some()).collect();
    let streak = duels.split(|result| result.verdict != Verdict::Win).map(<[_]>::len).max().unwrap_or(0);
    let facts = [
        ("Won, lost, drawn", format!("{}, {}, {}", with(Verdict::Win), with(Verdict::Loss), with(Verdict::Draw))),
        ("Best winning streak", streak.to_string()),
        ("Gold earned", results.iter().map(|result| result.income).sum::<i32>().to_string()),
        (
            "Cards, rerolls",
            format!(
                "{}, {}",
                given(|command| matches!(command, Command::Buy { .. })),
                given(|command| *command == Command::Reroll)
            ),
        ),
        ("Upgrades, level", format!("{}, {}", table.me().upgrades.len(), table.me().level)),
    ];
    facts.map(|(name, value)| styled::dim(name).pad(21).text(value)).into()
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

/// The table after this game's, if its place has opened that.
fn next_rank(table: TableView<'_>) -> Option<u8> {
    let ranks = Ranks::shipped();
    let rank = table.options().rank.filter(|&rank| rank < ranks.highest())?;
    (table.place_of(table.seat)? <= ranks.opening_place).then_some(rank + 1)
}

fn next_game(table: TableView<'_>) -> NewGameKind {
    match next_rank(table).or(table.options().rank) {
        Some(rank) => NewGameKind::Ranked(rank),
        None if table.options().practice => NewGameKind::Practice,
        None => NewGameKind::Ordinary,
    }
}

/// What this result means, where that matters more than its last fight.
fn news(table: TableView<'_>, ui: &UiState) -> Option<StyledText> {
    let place = table.place_of(table.seat)?;
    if let Some(rank) = next_rank(table) {
        return Some(
            styled::bold(TextColour::Good, format!("Table {rank} is open. "))
                .and(ui.key(Act::NewGame))
                .text(" plays it."),
        );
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
    let is_capped = !table.has_resigned(table.seat) && table.me().placement != Some(place);
    is_capped.then(|| {
        styled::dim(format!(
            "A bot played over {MOST_ROUNDS_AWAY} rounds for you. You keep the place that you had then."
        ))
    })
}

impl End {
    fn draw_standings(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>) {
        let inside = canvas.frame(area, &styled::bold(TextColour::Dim, "STANDINGS"), TextColour::Line);
        let mut series = Vec::new();
        for (index, standing) in (0..).zip(table.view().standings()) {
            let seat = standing.seat;
            let colour = seat_colour(table, standing.seat);
            let lives = lives(table, seat);
            let ending = if standing.life > 0 {
                format!("{} life", standing.life)
            } else {
                format!("round {}", lives.len() - 1)
            };
            let marker = if seat == table.seat { "»" } else { " " };
            let name = styled::bold(colour, format!("{marker}{} {}", index + 1, table.name(seat)));
            canvas.line(row(inside, index), &name.spread(styled::dim(ending), inside.width));
            series.push((seat == table.seat, Series { values: lives, colour, label: (index + 1).to_string() }));
        }
        series.extend(table.options().challenge.as_ref().map(|sender| {
            let values = [&[table.rules().game.starting_life], &sender.lives[..]].concat();
            (false, Series { values, colour: TextColour::Gold, label: "S".into() })
        }));
        series.sort_by_key(|(own, _)| *own);
        let beside = Rect { x: area.right(), width: canvas.area().width - area.right() - area.x, ..area };
        let plot = Rect { height: area.height + Self::chart_extra(canvas.area()), ..beside };
        let inside = canvas.frame(plot, &styled::bold(TextColour::Dim, "LIFE BY ROUND"), TextColour::Line);
        let series: Vec<Series> = series.into_iter().map(|(_, series)| series).collect();
        chart::draw(
            canvas,
            inside,
            &Axes { bottom: 0, top: table.rules().game.starting_life, step_name: "round" },
            &series,
        );
    }

    /// The rows by which the chart is higher than the standings: it reaches down past the statistics.
    fn chart_extra(screen: Rect) -> u16 {
        let least = (screen.height - 17).min(8);
        least + screen.height.saturating_sub(28).min(14)
    }

    fn draw_board(canvas: &mut Canvas<'_>, area: Rect, table: TableView<'_>) {
        let inside = canvas.frame(area, &styled::bold(TextColour::Dim, "FINAL BOARD"), TextColour::Line);
        squad::draw(canvas, inside, &table.me().last_board, |_| false);
        if table.me().last_board.is_empty() {
            canvas.centre(inside, &styled::dim("Nobody stood on it."));
        }
        let augments = augments::names(table.rules(), &table.me().augments);
        if !augments.is_empty() {
            canvas.centre(row(area, area.height - 1), &styled::text(" ").and(augments).text(" "));
        }
    }
}

impl Screen for End {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, table: Option<TableView<'_>>) {
        let Some(table) = table else { return };
        let screen = canvas.area();
        let options = table.options();
        let place = table.place_of(table.seat).unwrap_or_default();
        let headline = match place {
            1 => styled::bold(TextColour::Gold, "★ VICTORY ★"),
            _ => styled::bold(
                if place <= 4 { TextColour::Good } else { TextColour::Text },
                format!("You placed {}", styled::ordinal(place)),
            ),
        };
        let rating = ui.host.progress.result_of(table.id()).and_then(|result| result.rating).map(ranks::rating_change);
        let facts: Vec<StyledText> = [headline].into_iter().chain(rating).collect();
        let room = screen.width - facts.iter().map(|fact| fact.width() + 3).sum::<u16>();
        let facts: Vec<[StyledText; 2]> = facts.into_iter().map(|fact| [fact.clone(), fact]).collect();
        bars::top(canvas, row(screen, 0), &facts, &describe_game(table, ui, room));

        let upper = 10;
        let extra = Self::chart_extra(screen);
        let board_height = if screen.width >= 114 && screen.height >= 30 { 5 } else { 4 };
        let stage = Rect { y: 1, height: screen.height - 3, ..screen };
        let area = centred(stage, screen.width.min(160) / 2 * 2 + screen.width % 2, upper + extra + board_height);
        let left = Rect { width: 35, height: upper, ..area };
        Self::draw_standings(canvas, left, table);
        let inside = canvas.frame(
            Rect { y: left.bottom(), height: extra, ..left },
            &styled::bold(TextColour::Dim, "YOUR GAME"),
            TextColour::Line,
        );
        canvas.lines(inside, &statistics(table));
        Self::draw_board(canvas, Rect { height: board_height, ..below(area, upper + extra) }, table);

        let verdict = self.last_fight.as_ref().and_then(|recap| recap.verdict_line(screen.width, ui));
        bars::message(canvas, row(screen, screen.height - 2), ui, news(table, ui).or(verdict));

        let mut buttons = vec![button(&[Act::NewGame], if table.is_shared() { "rematch" } else { "new game" })];
        buttons.extend((table.view().phase() != Phase::Over).then(|| button(&[Act::Spectate], "spectate")));
        buttons.extend([button(&[Act::GameReview], "game review"), button(&[Act::Share], "share")]);
        buttons.push(button(&[Act::Review], "last fight").optional());
        buttons.extend(options.practice.then(|| button(&[Act::TakeBack], "go back")));
        buttons.extend([button(&[Act::Back], "title"), button(&[Act::Quit], "quit")]);
        bars::keys(canvas, row(screen, screen.height - 1), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        let Some(table) = context.table else { return Flow::Close };
        match act {
            Act::NewGame if table.is_shared() => context.ask(Request::Online(OnlineRequest::Rematch)),
            Act::NewGame => {
                if table.options().daily.is_none() && table.options().challenge.is_none() {
                    context.ui.host.rule_choice.adopt(table.game());
                }
                context.ask(Request::NewGame(next_game(table)));
            }
            Act::Spectate if table.view().phase() != Phase::Over => return Flow::Close,
            Act::Review => return Debugger::of_last_fight(table, table.seat).map_or(Flow::Stay, Flow::open),
            Act::ShowMove => return Recap::show_move(self.last_fight.as_ref(), context),
            Act::GameReview => return Flow::open(ReviewScreen::new(PlayedGame::of_table(&table, table.seat))),
            Act::Share => return Flow::open(sharing::share(table, context)),
            Act::TakeBack if table.options().practice => return Flow::open(take_back::question(table)),
            Act::Back => context.ask(Request::Leave),
            _ => {}
        }
        Flow::Stay
    }

    fn catch_up(&mut self, context: &mut Context<'_>) {
        if self.last_fight.is_none() {
            self.last_fight = Recap::of_last_fight(context);
        }
    }

    fn answer(&mut self, ticket: &Ticket, answer: &Answer, context: &mut Context<'_>) {
        if let Some(recap) = &mut self.last_fight {
            recap.take(ticket, answer, context);
        }
    }

    fn point(&mut self, _: Mouse, _: Position, _: Option<Target>, _: &mut Context<'_>) -> Flow {
        Flow::Stay
    }
}
