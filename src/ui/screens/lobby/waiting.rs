//! Inside a lobby: who is there, and what its leader can change.

use ratatui::layout::Rect;

use crate::game::SEATS;
use crate::rules::Named;
use crate::table::{Clock, Name};
use crate::ui::augments;
use crate::ui::canvas::{Canvas, below, row};
use crate::ui::context::{Context, UiState};
use crate::ui::keymap::Act;
use crate::ui::online::{LobbyTerms, LobbyView, OnlineRequest};
use crate::ui::request::Request;
use crate::ui::screens::choosing;
use crate::ui::screens::pause::next_clock;
use crate::ui::styled::{self, StyledText};
use crate::ui::theme::TextColour;
use crate::ui::widgets::bars::{ARROWS, button};
use crate::ui::widgets::menu::{self, Menu};

#[derive(Clone, PartialEq)]
enum Item {
    Start,
    Mode,
    Difficulty,
    Clock,
    Onlookers,
    Member(Name),
}

#[derive(Default)]
pub struct Waiting {
    pub menu: Menu,
}

/// The lobby that the player is in.
pub struct Joined {
    pub lobby: LobbyView,
    /// Where the player is among its names.
    pub own_index: usize,
}

impl Joined {
    /// The first in a lobby leads it, unless it is for quick play.
    fn is_leader(&self) -> bool {
        self.own_index == 0 && self.lobby.starts_in.is_none()
    }

    fn own_name(&self) -> &Name {
        &self.lobby.names[self.own_index]
    }
}

fn items(lobby: &LobbyView) -> Vec<Item> {
    let fixed = [Item::Start, Item::Mode, Item::Difficulty, Item::Clock, Item::Onlookers];
    fixed.into_iter().chain(lobby.names.iter().cloned().map(Item::Member)).collect()
}

fn start_line(joined: &Joined, ui: &UiState) -> StyledText {
    let lobby = &joined.lobby;
    match lobby.starts_in {
        Some(seconds) => styled::bold(TextColour::Gold, format!("The game starts in {seconds} s.")),
        None if !joined.is_leader() => styled::dim(format!("Waiting for {} to start.", lobby.names[0])),
        None if lobby.names.len() > 1 => ui.key(Act::Confirm).text(" starts the game."),
        None => styled::dim("Pass on the code, and wait for somebody to join."),
    }
}

fn line(item: &Item, joined: &Joined, ui: &UiState) -> StyledText {
    let lobby = &joined.lobby;
    let LobbyTerms { rules, options } = &lobby.terms;
    let choice = |name: &str, value: String, can_change: bool| {
        let [before, after] = if can_change { ["‹ ", " ›"] } else { ["  ", ""] };
        styled::text(name).pad(18).dim(before).coloured(TextColour::Gold, value).dim(after)
    };
    match item {
        Item::Start => start_line(joined, ui),
        Item::Mode => {
            choice("Mode", augments::mode_label(rules).unwrap_or_else(|| rules.mode.title()), joined.is_leader())
        }
        Item::Difficulty => choice("Bots", options.difficulty.title(), joined.is_leader()),
        Item::Clock => choice("Clock", options.clock.to_string(), joined.is_leader()),
        Item::Onlookers => {
            choice("Onlookers", if ui.settings.onlookers { "fine by you" } else { "not for you" }.into(), true)
        }
        Item::Member(name) if name == joined.own_name() => styled::bold(TextColour::Friend, name).pad(20).dim("you"),
        Item::Member(name) if joined.is_leader() => {
            styled::text(name).pad(20).dim(format!("{} removes them", ui.keymap.label(Act::Confirm)))
        }
        Item::Member(name) => styled::text(name),
    }
}

impl Waiting {
    /// Returns the room inside the dialog.
    pub fn draw(&self, canvas: &mut Canvas<'_>, ui: &UiState, joined: &Joined) -> Rect {
        let lobby = &joined.lobby;
        let buttons = [
            button(ARROWS, "choose and change"),
            button(&[Act::Confirm], "go").enabled(joined.is_leader()),
            button(&[Act::Chat], "chat"),
            button(&[Act::Back], "leave"),
        ];
        let title = match lobby {
            LobbyView { starts_in: Some(_), .. } => "Quick play",
            LobbyView { listed: true, .. } => "Open lobby",
            _ => "Private lobby",
        };
        let area = menu::dialog(canvas, ui, styled::bold(TextColour::Text, title), (60, 16), &buttons);
        canvas.line(area, &styled::dim("Code  ").bold(TextColour::Gold, &lobby.code));
        let lines: Vec<StyledText> = items(lobby).iter().map(|item| line(item, joined, ui)).collect();
        self.menu.draw(canvas, below(area, 2), &lines);
        for index in 0..SEATS - lobby.names.len() {
            canvas.line(row(area, (2 + lines.len() + index) as u16), &styled::dim("  a bot"));
        }
        area
    }

    pub fn act(&mut self, act: Act, joined: &Joined, context: &mut Context<'_>) {
        let lobby = &joined.lobby;
        let items = items(lobby);
        // The selection is past the end if that member has just left. The key must then not act on anybody else.
        let was_selected = items.get(self.menu.selected);
        self.menu.handle_key(act, items.len());
        let Some(item) = was_selected.filter(|_| matches!(act, Act::Left | Act::Right | Act::Confirm)) else { return };
        let steps = choosing::direction(act);
        let mut terms = lobby.terms.clone();
        match item {
            Item::Start | Item::Member(_) if act != Act::Confirm => return,
            Item::Member(name) if name == joined.own_name() => return,
            Item::Start => return context.ask(Request::Online(OnlineRequest::Start)),
            Item::Member(name) => return context.ask(Request::Online(OnlineRequest::Remove(name.clone()))),
            Item::Onlookers => return context.change_settings(|settings| settings.onlookers = !settings.onlookers),
            Item::Mode => terms.rules = context.ui.host.rule_choice.rules_of(terms.rules.mode.cycle(steps)),
            Item::Difficulty => terms.options.difficulty = terms.options.difficulty.cycle(steps),
            Item::Clock => {
                // A shared game always has a clock.
                let next = next_clock(terms.options.clock, steps);
                terms.options.clock = if next == Clock::Off { next_clock(next, steps) } else { next };
            }
        }
        context.ask(Request::Online(OnlineRequest::SetTerms(terms)));
    }
}
