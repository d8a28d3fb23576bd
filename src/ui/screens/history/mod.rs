//! The player's finished games, with their averages and best results. Each opens as a replay. Further pages show the
//! rating over time, and what the player has won with.

mod rating_curve;
mod wins_grid;

use ratatui::layout::{Position, Rect};

use super::{Flow, Question, Screen, choosing, drawing};
use crate::lab::history::{Entry, History, Statistics};
use crate::lab::summary::read_board;
use crate::rules::{GameMode, Slug};
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below, centred, row};
use crate::ui::context::{Context, HostInfo, TableView, UiState};
use crate::ui::input::Mouse;
use crate::ui::keymap::Act;
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{self, button};
use crate::ui::widgets::menu::{self, Menu};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Games,
    Rating,
    WonWith,
}

impl Tab {
    const ALL: [Self; 3] = [Self::Games, Self::Rating, Self::WonWith];

    fn title(self) -> String {
        match self {
            Self::Games => "Games",
            Self::Rating => "Rating",
            Self::WonWith => "Won with",
        }
        .into()
    }
}

/// Where a game's line names its mode. It leaves room for a seed of nine digits.
const MODE_COLUMN: u16 = 51;

pub struct HistoryScreen {
    history: History,
    menu: Menu,
    page: Tab,
}

/// A heading, the totals, and a line for each difficulty and mode.
pub fn records(history: &History) -> Vec<StyledText> {
    let line = |record: &Statistics| {
        let mean = record.mean_placement.unwrap_or(0.0);
        let best = record.best_placement.map(styled::ordinal).unwrap_or_default();
        styled::text(format!(
            "{:<8}{:>6}{:>6}{:>10}{mean:>12.2}{best:>6}",
            record.name, record.games, record.wins, record.top_four
        ))
    };
    let heading = styled::dim("Bots     Games  Wins  Top four  Mean place  Best");
    let rows = [&history.statistics].into_iter().chain(&history.by_difficulty).chain(&history.by_mode);
    [heading].into_iter().chain(rows.map(line)).collect()
}

/// A heading, then a line for each game.
pub fn games(history: &History, host: &HostInfo) -> Vec<StyledText> {
    let line = |entry: &Entry| {
        let when: String = entry.finished_at.replace('T', " ").chars().take(16).collect();
        let colour = drawing::placement_colour(entry.placement);
        let seed = host.seed_label(entry.seed, entry.daily.as_deref());
        let details = format!("{:>8}  {:<8}{seed}", entry.rounds, entry.difficulty);
        let result = styled::dim(when).pad(18).bold(colour, styled::ordinal(entry.placement));
        result.pad(23).text(details).dim(if entry.daily.is_some() { " daily" } else { "" })
    };
    let heading = styled::dim("Finished (UTC)    Place  Rounds  Bots    Seed");
    [heading].into_iter().chain(history.games.iter().map(line)).collect()
}

/// A game's twist and the player's augments. One that the shipped rules do not know is shown by its key.
fn twist_and_augments(entry: &Entry) -> Vec<StyledText> {
    if entry.mode == GameMode::Classic {
        return Vec::new();
    }
    let rules = entry.mode.rules();
    let twist = |key: Slug| rules.twists.list.get(&key).map_or_else(|| styled::text(key), augments::twist_name);
    let augment = |key: &Slug| rules.augments.list.get(key).map_or_else(|| styled::text(key), augments::name);
    vec![
        styled::dim("  Twist        ").and(entry.twist.map_or_else(|| styled::dim("none"), twist)),
        styled::dim("  Augments     ").and(styled::join(entry.augments.iter().map(augment), ", ")),
    ]
}

impl HistoryScreen {
    pub fn new(history: History, ui: &UiState) -> Self {
        Self { history: history.with_unfinished(&ui.host.progress.results), menu: Menu::default(), page: Tab::Games }
    }

    /// The selected game, while the page of games is on show.
    fn chosen(&self) -> Option<&Entry> {
        self.history.games.get(self.menu.selected).filter(|_| self.page == Tab::Games)
    }

    fn draw_games(&self, canvas: &mut Canvas<'_>, area: Rect, ui: &UiState) {
        let Some(chosen) = self.chosen() else {
            return canvas.centre(centred(area, area.width, 1), &styled::dim("No finished game yet."));
        };
        let records = records(&self.history);
        let games = games(&self.history, &ui.host);
        let records_height = records.len() as u16 + 2;
        let inside = drawing::section(canvas, Rect { height: records_height, ..area }, "RESULTS");
        canvas.lines(inside, &records);
        let list = drawing::section(canvas, below(area, records_height), "GAMES");
        canvas.line(list, &styled::text("  ").and(games[0].clone()));
        let has_modes = !self.history.by_mode.is_empty();
        let with_mode = |(line, entry): (&StyledText, &Entry)| match entry.mode {
            GameMode::Classic => line.clone(),
            mode => line.clone().pad(MODE_COLUMN).coloured(TextColour::Gold, format!(" {mode}")),
        };
        let lines: Vec<StyledText> = games[1..].iter().zip(&self.history.games).map(with_mode).collect();
        let height = list.height - if has_modes { 5 } else { 3 };
        self.menu.draw(canvas, Rect { height, ..below(list, 1) }, &lines);
        if has_modes {
            canvas.lines(below(list, list.height - 3), &twist_and_augments(chosen));
        }
        let board = read_board(&chosen.board).unwrap_or_default();
        let squad = board.into_iter().map(|(_, fighter)| drawing::own_label(fighter, canvas.theme.ascii));
        canvas.line(drawing::last_row(list), &styled::dim("  Final board  ").and(styled::join(squad, " ")));
    }
}

impl Screen for HistoryScreen {
    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let screen = canvas.area();
        let title = styled::bold(TextColour::Gold, "History");
        bars::top(canvas, row(screen, 0), &[drawing::unshortened(title)], &StyledText::default());
        let tabs = Rect { x: 10, width: 40, ..row(screen, 0) };
        menu::tabs(canvas, tabs, Tab::ALL.into_iter().map(Tab::title), self.page as usize);
        let area = centred(Rect { y: 1, height: screen.height - 2, ..screen }, 80, screen.height);
        match self.page {
            Tab::Games => self.draw_games(canvas, area, ui),
            Tab::Rating => rating_curve::draw(canvas, area, &ui.host.progress),
            Tab::WonWith => wins_grid::draw(canvas, area, &self.history, ui.rules().mode),
        }
        let has_replay = self.chosen().is_some_and(|entry| entry.replay.is_some());
        let buttons = [
            button(&[Act::Up, Act::Down], "choose").enabled(self.chosen().is_some()),
            button(&[Act::Confirm], "replay").enabled(has_replay),
            button(&[Act::GameReview], "review the game").enabled(has_replay),
            button(&[Act::Next], "next page"),
            button(&[Act::Back], "back"),
        ];
        bars::keys(canvas, drawing::last_row(screen), ui, &buttons);
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.menu.handle_key(act, self.history.games.len());
        let chosen = self.chosen();
        match (act, chosen.and_then(|entry| entry.replay.clone())) {
            (Act::Confirm, Some(name)) => context.ask(Request::ShowReplay(name)),
            (Act::GameReview, Some(name)) => context.ask(Request::ShowReview(name)),
            (Act::Confirm | Act::GameReview, None) if chosen.is_some() => {
                return Flow::open(Question::notice("No replay yet", "It comes when that game is over for everybody."));
            }
            (Act::Confirm | Act::GameReview, None) => context.refuse("Choose a finished game on the first page."),
            (Act::Left | Act::Right | Act::Previous | Act::Next, _) => {
                self.page = choosing::neighbour(&Tab::ALL, Some(self.page), act).unwrap_or(self.page);
            }
            (Act::Back, _) => return Flow::Close,
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        if let (Mouse::Press, Some(Target::Page(index))) = (mouse, target) {
            self.page = Tab::ALL[index];
        }
        self.menu.point(mouse, target).map_or(Flow::Stay, |act| self.act(act, context))
    }
}
