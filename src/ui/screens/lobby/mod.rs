//! Playing together: creating a lobby, joining one, or choosing a game to watch.

mod waiting;

use std::sync::Arc;

use ratatui::layout::{Position, Rect};

use super::onlooker::Onlooker;
use super::{Flow, Screen};
use crate::game::SEATS;
use crate::rules::Named;
use crate::table::{GameOptions, PublicGame};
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
use waiting::Waiting;

const SIZE: (u16, u16) = (60, 15);
/// The lines before the list of lobbies: two to create one, and one to type a code.
const FIXED: usize = 3;

#[derive(Default)]
pub struct LobbyScreen {
    menu: Menu,
    /// What the selection was put on. The list may change before Enter comes.
    chosen: Option<OnlineRequest>,
    waiting: Waiting,
    /// The code, while it is being typed.
    typing: Option<String>,
}

fn describe(options: &GameOptions) -> String {
    format!("{} bots, clock {}", options.difficulty.name(), options.clock)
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

fn watch_line(game: &PublicGame) -> StyledText {
    let first = game.people().next().map(|person| person.name.to_string()).unwrap_or_default();
    let people = if game.is_shared { styled::count(game.people().count(), "player") } else { "solo".into() };
    styled::text("Watch ")
        .bold(TextColour::Friend, first)
        .pad(26)
        .dim(format!("{people}, {}, round {}", game.rules.mode, game.round))
}

fn joined(ui: &UiState) -> Option<&(LobbyView, usize)> {
    ui.host.online.as_ref()?.joined.as_ref()
}

impl LobbyScreen {
    pub fn enter(context: &mut Context<'_>) -> Self {
        context.ask(Request::Online(OnlineRequest::Browse(true)));
        Self::default()
    }

    fn note_choice(&mut self, ui: &UiState) {
        self.chosen = self.menu.selected.checked_sub(FIXED).and_then(|line| offers(ui).into_iter().nth(line));
    }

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
            styled::text("Create an open lobby").pad(26).dim("anybody here can join"),
            styled::text("Create a private lobby").pad(26).dim("for those with its code"),
            styled::text("Join by code").pad(26).and(code),
        ];
        lines.extend(listed(ui).iter().map(|lobby| {
            let host = lobby.names.first().map(ToString::to_string).unwrap_or_default();
            let start = styled::text("Join ").bold(TextColour::Friend, host).pad(26);
            let start = start.text(format!("{}/{SEATS}  ", lobby.names.len()));
            let Some(label) = augments::mode_label(&lobby.terms.rules) else {
                return start.dim(describe(&lobby.terms.options));
            };
            let options = format!("; {}, {}", lobby.terms.options.difficulty.name(), lobby.terms.options.clock);
            start.coloured(TextColour::Gold, label).dim(options)
        }));
        lines.extend(open_games(ui).iter().map(|(_, game)| watch_line(game)));
        let width = lines.iter().map(|line| line.width() + 2).fold(SIZE.0, u16::max);
        let area = menu::dialog(canvas, ui, styled::bold(TextColour::Text, "Play together"), (width, SIZE.1), &buttons);
        self.menu.draw(canvas, Rect { height: area.height - 1, ..area }, &lines);
        if lines.len() == FIXED {
            canvas.line(row(area, FIXED as u16 + 1), &styled::dim("  No lobby is open just now."));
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
            Some(lobby) => self.waiting.draw(canvas, ui, lobby),
            None => self.draw_choices(canvas, ui),
        };
        canvas.line(row(area, area.height - 1), &ui.notices.current.last().cloned().unwrap_or_default());
    }

    fn type_key(&mut self, key: Key, context: &mut Context<'_>) -> Option<Flow> {
        let code = self.typing.as_mut()?;
        match key {
            Key::Char(letter) => return Some(self.paste(letter.encode_utf8(&mut [0; 4]), context)),
            Key::Backspace => {
                code.pop();
            }
            Key::Enter => context.ask(Request::Online(OnlineRequest::Join(self.typing.take()?))),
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
        if let Some(lobby) = joined(context.ui).cloned() {
            self.waiting.act(act, &lobby, context);
            return Flow::Stay;
        }
        self.waiting = Waiting::default();
        self.menu.handle_key(act, FIXED + offers(context.ui).len());
        if act != Act::Confirm || self.chosen.is_none() {
            self.note_choice(context.ui);
        }
        let request = match (act, self.menu.selected) {
            (Act::QuickPlay, _) => OnlineRequest::QuickPlay,
            (Act::Confirm, _) if let Some(request) = self.chosen.take() => request,
            (Act::Confirm, line @ (0 | 1)) => OnlineRequest::Create { listed: line == 0 },
            _ => {
                self.typing = (act == Act::Confirm).then(String::new);
                return Flow::Stay;
            }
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
