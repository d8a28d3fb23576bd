//! Playing together: creating a lobby, joining one, or choosing a game to watch.

mod waiting;

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use super::onlooker::Onlooker;
use super::{Flow, Screen, drawing};
use crate::game::SEATS;
use crate::rules::Named;
use crate::table::PublicGame;
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::online::{CODE_LENGTH, LobbyView, OnlineRequest, RunningGameId};
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};
use waiting::{Joined, Waiting};

const LEAST_WIDTH: u16 = 60;
const HEIGHT: u16 = 15;
/// Where the second column of a line starts.
const DETAIL_COLUMN: u16 = 26;

/// The menu's first lines. The lobbies and the games to watch come after them.
const CREATE_OPEN: usize = 0;
const CREATE_PRIVATE: usize = 1;
const FIXED_LINES: usize = 3;

#[derive(Default)]
pub struct LobbyScreen {
    menu: Menu,
    /// The lobby or game that was selected. Enter goes to that one, even if the list has changed in the meantime.
    chosen: Option<OnlineRequest>,
    waiting: Waiting,
    /// The code, while it is being typed.
    typing: Option<String>,
}

fn listed(ui: &UiState) -> &[LobbyView] {
    ui.host.online.as_ref().map_or(&[], |online| &online.listed)
}

fn open_games(ui: &UiState) -> &[(RunningGameId, Arc<PublicGame>)] {
    ui.host.online.as_ref().map_or(&[], |online| &online.open_games)
}

/// What each line after the fixed ones asks for.
fn offers(ui: &UiState) -> Vec<OnlineRequest> {
    let lobbies = listed(ui).iter().map(|lobby| OnlineRequest::Join(lobby.code.clone()));
    lobbies.chain(open_games(ui).iter().map(|&(id, _)| OnlineRequest::Watch(Some(id)))).collect()
}

fn join_line(lobby: &LobbyView) -> StyledText {
    let leader = lobby.names.first().map(ToString::to_string).unwrap_or_default();
    let seats = format!("{}/{SEATS}  ", lobby.names.len());
    let start = styled::text("Join ").bold(TextColour::Friend, leader).pad(DETAIL_COLUMN).text(seats);
    let difficulty = lobby.terms.options.difficulty.name();
    let clock = lobby.terms.options.clock;
    match augments::mode_label(&lobby.terms.rules) {
        Some(mode) => start.coloured(TextColour::Gold, mode).dim(format!("; {difficulty}, {clock}")),
        None => start.dim(format!("{difficulty} bots, clock {clock}")),
    }
}

fn watch_line(game: &PublicGame) -> StyledText {
    let first = game.people().next().map(|person| person.name.to_string()).unwrap_or_default();
    let people = if game.is_shared { styled::count(game.people().count(), "player") } else { "solo".into() };
    styled::text("Watch ")
        .bold(TextColour::Friend, first)
        .pad(DETAIL_COLUMN)
        .dim(format!("{people}, {}, round {}", game.rules.mode, game.round))
}

fn joined(ui: &UiState) -> Option<Joined> {
    let (lobby, own_index) = ui.host.online.as_ref()?.joined.clone()?;
    Some(Joined { lobby, own_index })
}

impl LobbyScreen {
    pub fn enter(context: &mut Context<'_>) -> Self {
        context.ask(Request::Online(OnlineRequest::Browse(true)));
        Self::default()
    }

    fn note_choice(&mut self, ui: &UiState) {
        self.chosen = self.menu.selected.checked_sub(FIXED_LINES).and_then(|line| offers(ui).into_iter().nth(line));
    }

    /// Returns the room inside the dialog.
    fn draw_choices(&self, canvas: &mut Canvas<'_>, ui: &UiState) -> Rect {
        let buttons = [
            button(&[Act::Up, Act::Down], "choose"),
            button(&[Act::Confirm], "go"),
            button(&[Act::QuickPlay], "quick play"),
            button(&[Act::Back], "back"),
        ];
        let code = self
            .typing
            .as_ref()
            .map_or_else(StyledText::default, |code| styled::bold(TextColour::Gold, format!("{code}_")));
        let mut lines = vec![
            styled::text("Create an open lobby").pad(DETAIL_COLUMN).dim("anybody here can join"),
            styled::text("Create a private lobby").pad(DETAIL_COLUMN).dim("for those with its code"),
            styled::text("Join by code").pad(DETAIL_COLUMN).and(code),
        ];
        lines.extend(listed(ui).iter().map(join_line));
        lines.extend(open_games(ui).iter().map(|(_, game)| watch_line(game)));
        let width = lines.iter().map(|line| line.width() + 2).fold(LEAST_WIDTH, u16::max);
        let area = menu::dialog(canvas, ui, styled::bold(TextColour::Text, "Play together"), (width, HEIGHT), &buttons);
        self.menu.draw(canvas, Rect { height: area.height - 1, ..area }, &lines);
        if lines.len() == FIXED_LINES {
            canvas.line(row(area, FIXED_LINES as u16 + 1), &styled::dim("  No lobby is open just now."));
        }
        area
    }
}

impl Screen for LobbyScreen {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let area = match joined(ui) {
            Some(joined) => self.waiting.draw(canvas, ui, &joined),
            None => self.draw_choices(canvas, ui),
        };
        canvas.line(drawing::last_row(area), &drawing::latest_notice(ui).unwrap_or_default());
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        let code = self.typing.as_mut()?;
        match key {
            Key::Char(letter) => return Some(self.paste(&letter.to_string(), context)),
            Key::Backspace => {
                code.pop();
            }
            Key::Enter => {
                context.ask(Request::Online(OnlineRequest::Join(code.clone())));
                self.typing = None;
            }
            _ => self.typing = None,
        }
        Some(Flow::Stay)
    }

    fn paste(&mut self, text: &str, _: &mut Context<'_>) -> Flow {
        if let Some(code) = &mut self.typing {
            code.extend(text.chars().filter(char::is_ascii_alphabetic).map(|letter| letter.to_ascii_uppercase()));
            code.truncate(CODE_LENGTH);
        }
        Flow::Stay
    }

    fn act(&mut self, act: Act, context: &mut Context<'_>) -> Flow {
        self.typing = None;
        if act == Act::Back {
            context.ask(Request::Online(OnlineRequest::Browse(false)));
            return Flow::Close;
        }
        if let Some(joined) = joined(context.ui) {
            self.waiting.act(act, &joined, context);
            return Flow::Stay;
        }
        self.waiting = Waiting::default();
        self.menu.handle_key(act, FIXED_LINES + offers(context.ui).len());
        if act != Act::Confirm || self.chosen.is_none() {
            self.note_choice(context.ui);
        }
        let request = match act {
            Act::QuickPlay => OnlineRequest::QuickPlay,
            Act::Confirm => match (self.chosen.take(), self.menu.selected) {
                (Some(request), _) => request,
                (None, CREATE_OPEN) => OnlineRequest::Create { listed: true },
                (None, CREATE_PRIVATE) => OnlineRequest::Create { listed: false },
                (None, _) => {
                    self.typing = Some(String::new());
                    return Flow::Stay;
                }
            },
            _ => return Flow::Stay,
        };
        let flow =
            if matches!(request, OnlineRequest::Watch(_)) { Flow::open(Onlooker::default()) } else { Flow::Stay };
        context.ask(Request::Online(request));
        flow
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        let menu = if joined(context.ui).is_some() { &mut self.waiting.menu } else { &mut self.menu };
        let act = menu.point(mouse, target);
        self.note_choice(context.ui);
        act.map_or(Flow::Stay, |act| self.act(act, context))
    }
}
