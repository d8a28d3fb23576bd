//! Before a shared game: creating a lobby, joining one, and waiting in it.

use ratatui::layout::{Position, Rect};

use super::{Flow, Screen};
use crate::game::SEATS;
use crate::rules::Named;
use crate::table::GameOptions;
use crate::ui::augments;
use crate::ui::canvas::{Canvas, Target, below, row};
use crate::ui::context::{Context, TableView, UiState};
use crate::ui::input::{Key, Mouse};
use crate::ui::keymap::Act;
use crate::ui::online::{CODE_LENGTH, LobbyView, OnlineRequest};
use crate::ui::request::Request;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::button;
use crate::ui::widgets::menu::{self, Menu};

const SIZE: (u16, u16) = (60, 15);
/// The lines before the list of lobbies: two to create one, and one to type a code.
const FIXED: usize = 3;

#[derive(Default)]
pub struct LobbyScreen {
    menu: Menu,
    /// The listed lobby that the selection was put on. The list may change before Enter comes.
    chosen: Option<String>,
    /// The code, while it is being typed.
    typing: Option<String>,
}

fn describe(options: &GameOptions) -> String {
    format!("{} bots, clock {}", options.difficulty.name(), options.clock)
}

fn listed(ui: &UiState) -> &[LobbyView] {
    ui.host.online.as_ref().map_or(&[], |online| &online.listed)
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
        self.chosen =
            self.menu.selected.checked_sub(FIXED).and_then(|line| listed(ui).get(line)).map(|lobby| lobby.code.clone());
    }

    fn draw_choices(&self, canvas: &mut Canvas<'_>, ui: &UiState) -> Rect {
        let buttons =
            [button(&[Act::Up, Act::Down], "choose"), button(&[Act::Confirm], "go"), button(&[Act::Back], "back")];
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
            let Some(label) = augments::mode_label(&lobby.rules) else { return start.dim(describe(&lobby.options)) };
            let options = format!("; {}, {}", lobby.options.difficulty.name(), lobby.options.clock);
            start.coloured(TextColour::Gold, label).dim(options)
        }));
        let width = lines.iter().map(|line| line.width() + 2).fold(SIZE.0, u16::max);
        let area = menu::dialog(canvas, ui, styled::bold(TextColour::Text, "Play together"), (width, SIZE.1), &buttons);
        self.menu.draw(canvas, Rect { height: area.height - 1, ..area }, &lines);
        if listed(ui).is_empty() {
            canvas.line(row(area, FIXED as u16 + 1), &styled::dim("  No lobby is open just now."));
        }
        area
    }

    fn draw_lobby(canvas: &mut Canvas<'_>, ui: &UiState, (lobby, place): &(LobbyView, usize)) -> Rect {
        let can_start = *place == 0 && lobby.names.len() > 1;
        let buttons = [button(&[Act::Confirm], "start").enabled(can_start), button(&[Act::Back], "leave")];
        let title = styled::bold(TextColour::Text, if lobby.listed { "Open lobby" } else { "Private lobby" });
        let area = menu::dialog(canvas, ui, title, SIZE, &buttons);
        canvas.lines(
            area,
            &[styled::dim("Code  ").bold(TextColour::Gold, &lobby.code), styled::dim(describe(&lobby.options))],
        );
        if let Some(label) = augments::mode_label(&lobby.rules) {
            canvas.line(row(area, 2), &styled::coloured(TextColour::Gold, label));
        }
        let seat = |index: usize| match lobby.names.get(index) {
            Some(name) if index == *place => styled::bold(TextColour::Friend, format!("» {name}")),
            Some(name) => styled::text(format!("  {name}")),
            None => styled::dim("  a bot"),
        };
        canvas.lines(below(area, 3), &(0..SEATS).map(seat).collect::<Vec<_>>());
        let advice = match place {
            _ if can_start => ui.key(Act::Confirm).text(" starts the game."),
            0 => styled::dim("Pass on the code, and wait for somebody to join."),
            _ => styled::dim(format!("Waiting for {} to start.", lobby.names[0])),
        };
        canvas.line(row(area, SEATS as u16 + 4), &advice);
        area
    }
}

impl Screen for LobbyScreen {
    fn is_dialog(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, _: Option<TableView<'_>>) {
        let area = match joined(ui) {
            Some(lobby) => Self::draw_lobby(canvas, ui, lobby),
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
        self.menu.handle_key(act, FIXED + listed(context.ui).len());
        if act != Act::Confirm || self.chosen.is_none() {
            self.note_choice(context.ui);
        }
        let request = match (act, joined(context.ui).is_some(), self.menu.selected) {
            (Act::Back, ..) => {
                context.ask(Request::Online(OnlineRequest::Browse(false)));
                return Flow::Close;
            }
            (Act::Confirm, true, _) => OnlineRequest::Start,
            (Act::Confirm, false, _) if self.chosen.is_some() => {
                OnlineRequest::Join(self.chosen.take().unwrap_or_default())
            }
            (Act::Confirm, false, line @ (0 | 1)) => OnlineRequest::Create { listed: line == 0 },
            _ => {
                self.typing = (act == Act::Confirm).then(String::new);
                return Flow::Stay;
            }
        };
        context.ask(Request::Online(request));
        Flow::Stay
    }

    fn point(&mut self, mouse: Mouse, _: Position, target: Option<Target>, context: &mut Context<'_>) -> Flow {
        let act = self.menu.point(mouse, target);
        self.note_choice(context.ui);
        act.map_or(Flow::Stay, |act| self.act(act, context))
    }
}
