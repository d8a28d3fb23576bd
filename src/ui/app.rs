//! The stack of screens, and the routing of inputs to the one on top.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::canvas::{Canvas, Target, centred};
use super::chat::{self, ChatLine};
use super::context::{Context, HostInfo, Notices, TableView, UiState};
use super::input::{Input, Key, Mouse};
use super::keymap::{self, Act};
use super::layout::SMALLEST;
use super::request::{NewGameKind, Request};
use super::screens::{self, Flow, SceneChange, Screen};
use super::settings::Settings;
use super::theme::{Display, TextColour};
use super::{puzzles, styled, tips};
use crate::combat::{Group, Setup};
use crate::game::GameEvent;
use crate::lab::coach::{Matchup, PlayedGame};
use crate::lab::history::History;
use crate::lab::leaderboard::Rankings;
use crate::rules::Rules;
use crate::table::{Clock, Millis, Replay, until_next_second};

/// A screen that a session can put up.
pub enum ScreenToOpen {
    Title,
    Game,
    /// The question whether a new game may replace the unfinished one.
    Replace(NewGameKind),
    /// The debugger, as the first group sees the fight.
    Fight {
        rules: Arc<Rules>,
        setup: Setup,
    },
    Replay(Box<Replay>),
    Review(Box<PlayedGame>),
    Sandbox(Matchup),
    History(History),
    /// The lobbies, or the one that the player is in.
    Lobby,
    /// One for each mode.
    Leaderboard(Vec<Rankings>),
    /// The list of puzzles, with the one of this index open over it.
    Puzzle(usize),
    /// Something that the player must see, over whatever is showing.
    Notice {
        title: String,
        text: String,
    },
    /// A notice of trouble with a file. On a server, its text goes to the log instead.
    Fault {
        title: String,
        text: String,
    },
}

impl ScreenToOpen {
    pub fn unshowable(fault: &anyhow::Error) -> Self {
        Self::Fault { title: "That cannot be shown".into(), text: format!("{fault:#}.") }
    }
}

pub struct App {
    ui: UiState,
    /// From the bottom up. Only the last takes input.
    screens: Vec<Box<dyn Screen>>,
}

impl App {
    pub fn new(settings: Settings, display: Display, size: Size, host: HostInfo) -> Self {
        Self { ui: UiState::new(settings, display, size, host), screens: Vec::new() }
    }

    pub fn settings(&self) -> &Settings {
        &self.ui.settings
    }

    /// Those of a new game.
    pub fn rules(&self) -> Arc<Rules> {
        self.ui.rules()
    }

    pub fn clock(&self) -> Clock {
        self.ui.clock()
    }

    pub fn host_info(&mut self) -> &mut HostInfo {
        &mut self.ui.host
    }

    pub fn open(&mut self, screen: ScreenToOpen) {
        if matches!(screen, ScreenToOpen::Title | ScreenToOpen::Game) {
            self.screens.clear();
            self.ui.notices = Notices::default();
        }
        if matches!(screen, ScreenToOpen::Puzzle(_)) {
            self.screens.push(Box::new(screens::PuzzleList::default()));
        }
        self.screens.push(match screen {
            ScreenToOpen::Title => Box::new(screens::Title::default()),
            ScreenToOpen::Game => Box::new(screens::GameScreen::default()),
            ScreenToOpen::Fight { rules, setup } => {
                let viewer = setup.groups().find(|group| !group.faces_down()).unwrap_or(Group::A);
                Box::new(screens::Debugger::new(format!("Seed {}", setup.seed), Matchup::new(&rules, setup, viewer)))
            }
            ScreenToOpen::History(history) => Box::new(screens::history::HistoryScreen::new(history, &self.ui)),
            ScreenToOpen::Leaderboard(rankings) => Box::new(screens::leaderboard(&rankings, self.ui.rules().mode)),
            ScreenToOpen::Puzzle(index) => Box::new(screens::PuzzleScreen::of_pack(index)),
            ScreenToOpen::Lobby => Box::new(screens::LobbyScreen::default()),
            ScreenToOpen::Replay(replay) => Box::new(screens::ReplayBrowser::new(*replay)),
            ScreenToOpen::Review(game) => Box::new(screens::ReviewScreen::new(*game)),
            ScreenToOpen::Sandbox(matchup) => Box::new(screens::Sandbox::new(matchup)),
            ScreenToOpen::Replace(kind) => Box::new(screens::ask_to_replace(self.ui.host.unfinished, kind)),
            ScreenToOpen::Notice { title, text } | ScreenToOpen::Fault { title, text } => {
                Box::new(screens::Question::notice(&title, &text))
            }
        });
    }

    /// Says why the session could not do what was last asked.
    pub fn refuse(&mut self, reason: &str) {
        self.ui.notices.current = vec![styled::coloured(TextColour::Warning, reason)];
    }

    pub fn hear(&mut self, line: ChatLine) {
        if !self.ui.chat.is_muted(&line) {
            self.ui.notices.current.clear();
        }
        self.ui.chat.hear(line);
    }

    fn fits(&self) -> bool {
        self.ui.size.width >= SMALLEST.width && self.ui.size.height >= SMALLEST.height
    }

    /// Whether a solo game's clock stands still: under any dialog or the first tip, and while the terminal is too small.
    pub fn holds_clock(&self, table: Option<TableView<'_>>) -> bool {
        self.screens.len() > 1 || !self.fits() || table.is_some_and(|table| tips::hold_clock(&self.ui, table))
    }

    /// How long the picture stays as it is if no input comes. None is for ever. A shared game reports its own
    /// clock, so that needs no waking.
    pub fn wake_in(&self, table: Option<TableView<'_>>) -> Option<Millis> {
        let running = table.filter(|table| !table.is_shared() && !self.holds_clock(Some(*table)));
        let next_second = running.and_then(|table| table.time_left()).map(until_next_second);
        let animation = self.screens.last().filter(|_| self.fits()).and_then(|screen| screen.wake_in(&self.ui));
        next_second.into_iter().chain(animation).chain(self.ui.chat.wake_in()).min()
    }

    /// A key of another keyboard layout becomes the key in its place, unless a name is being typed.
    fn placed(&self, input: Input) -> Input {
        match (input, self.screens.last()) {
            (Input::Key(key), Some(screen)) if !screen.takes_any_letter() && !self.ui.chat.is_open() => {
                Input::Key(self.ui.keymap.placed(screen.mode(), key))
            }
            (input, _) => input,
        }
    }

    pub fn update(&mut self, input: Input, table: Option<TableView<'_>>) -> Vec<Request> {
        let input = self.placed(input);
        let target = match input {
            Input::Mouse(_, position) if self.ui.settings.mouse => self.target_at(position, table),
            _ => None,
        };
        let fits = self.fits();
        let has_mouse = self.ui.settings.mouse && !self.ui.chat.is_open();
        if let Input::Elapsed(elapsed) = input {
            self.ui.chat.advance(elapsed);
        }
        let mut context = Context { ui: &mut self.ui, table, requests: Vec::new() };
        let Some(screen) = self.screens.last_mut() else { return vec![Request::Quit] };
        let flow = match input {
            Input::Resize(size) => {
                context.ui.size = size;
                Flow::Stay
            }
            Input::Answer(ticket, answer) => {
                puzzles::take_search_result(&ticket, &answer, &mut context);
                for screen in &mut self.screens {
                    screen.answer(&ticket, &answer, &mut context);
                }
                Flow::Stay
            }
            Input::Key(keymap::INTERRUPT) => return vec![Request::Quit],
            Input::Key(keymap::SUSPEND) => return vec![Request::Suspend],
            Input::Key(key @ Key::Ctrl(_)) if context.ui.keymap.means(key, Act::Repaint) => {
                return vec![Request::Repaint];
            }
            Input::Key(key) if !fits && context.ui.keymap.act(screen.mode(), key) == Some(Act::Quit) => {
                return vec![Request::Quit];
            }
            _ if !fits => Flow::Stay,
            Input::Key(key) if context.ui.chat.is_open() => {
                context.ui.notices.current.clear();
                chat::type_key(key, &mut context);
                Flow::Stay
            }
            Input::Paste(text) if context.ui.chat.is_open() => {
                context.ui.chat.add_text(&text);
                Flow::Stay
            }
            Input::Key(key) => press(screen.as_mut(), key, &mut context),
            Input::Mouse(mouse, position) if has_mouse => point(screen.as_mut(), mouse, position, target, &mut context),
            Input::Mouse(..) => Flow::Stay,
            Input::Paste(text) => screen.paste(&text, &mut context),
            Input::Elapsed(elapsed) => screen.advance(elapsed, &mut context),
        };
        let requests = context.requests;
        self.follow(flow);
        requests
    }

    /// Lets the game's screen catch up with the table, and with the events there since the last call.
    pub fn sync(&mut self, table: Option<TableView<'_>>, events: &[GameEvent]) -> Vec<Request> {
        let mut context = Context { ui: &mut self.ui, table, requests: Vec::new() };
        let change = self.screens.first_mut().map(|screen| screen.sync(events, &mut context));
        if let Some(SceneChange::NewPhase(dialog)) = change {
            self.screens.truncate(1);
            self.screens.extend(dialog);
        }
        if let Some(top) = self.screens.last_mut() {
            top.catch_up(&mut context);
        }
        context.requests
    }

    /// Whether an input could send a command to the game. A click counts as the key that confirms.
    pub fn could_play(&self, input: &Input) -> bool {
        let Some(screen) = self.screens.last().filter(|_| !self.ui.chat.is_open()) else { return false };
        let act = match self.placed(input.clone()) {
            Input::Key(key) => self.ui.keymap.act(screen.mode(), key),
            Input::Mouse(Mouse::Press | Mouse::RightPress | Mouse::Release, _) => Some(Act::Confirm),
            _ => None,
        };
        act.is_some_and(|act| screen.could_play(act))
    }

    fn follow(&mut self, flow: Flow) {
        if matches!(flow, Flow::Close | Flow::Replace(_)) {
            self.screens.pop();
        }
        if let Flow::Open(screen) | Flow::Replace(screen) = flow {
            self.screens.push(screen);
        }
    }

    /// Whether the last screen has closed.
    pub fn is_finished(&self) -> bool {
        self.screens.is_empty()
    }

    /// Finds what is under the pointer by drawing the frame that the player sees.
    fn target_at(&self, position: Position, table: Option<TableView<'_>>) -> Option<Target> {
        let mut scratch = Buffer::empty(Rect::from((Position::ORIGIN, self.ui.size)));
        let mut canvas = Canvas::new(&mut scratch, self.ui.theme());
        self.paint(&mut canvas, table);
        canvas.target_at(position)
    }

    pub fn draw(&self, buffer: &mut Buffer, table: Option<TableView<'_>>) {
        buffer.resize(Rect::from((Position::ORIGIN, self.ui.size)));
        let mut canvas = Canvas::new(buffer, self.ui.theme());
        self.paint(&mut canvas, table);
        canvas.finish();
    }

    fn paint(&self, canvas: &mut Canvas<'_>, table: Option<TableView<'_>>) {
        if !self.fits() {
            return self.paint_too_small(canvas);
        }
        let base = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[base..] {
            canvas.clear_claims();
            screen.draw(canvas, &self.ui, table);
        }
        chat::draw(canvas, &self.ui);
    }

    fn paint_too_small(&self, canvas: &mut Canvas<'_>) {
        let area = canvas.area();
        let size = self.ui.size;
        let lines = [
            styled::bold(TextColour::Warning, format!("Elements needs {SMALLEST}")),
            styled::text(format!("This terminal is {size}.")),
            styled::dim("Enlarge it, or quit with ").and(self.ui.key(Act::Quit)).dim("."),
        ];
        let lines = styled::wrap_all(&lines, area.width);
        for (row, line) in centred(area, area.width, lines.len() as u16).rows().zip(&lines) {
            canvas.centre(row, line);
        }
    }
}

fn press(screen: &mut dyn Screen, key: Key, context: &mut Context<'_>) -> Flow {
    context.ui.notices.current.clear();
    if let Some(flow) = screen.type_key(key, context) {
        return flow;
    }
    match context.ui.keymap.act(screen.mode(), key) {
        Some(act) => perform(screen, act, context),
        None => screen.unbound(key, context),
    }
}

fn perform(screen: &mut dyn Screen, act: Act, context: &mut Context<'_>) -> Flow {
    match act {
        Act::Quit => {
            context.ask(Request::Quit);
            Flow::Stay
        }
        Act::Repaint => {
            context.ask(Request::Repaint);
            Flow::Stay
        }
        Act::Chat | Act::Phrase1 | Act::Phrase2 | Act::Phrase3 | Act::Phrase4 => {
            chat::perform(act, context);
            Flow::Stay
        }
        Act::Help if !screen.is_help() => Flow::open(screens::help(context, screen.mode())),
        _ => screen.act(act, context),
    }
}

fn point(
    screen: &mut dyn Screen,
    mouse: Mouse,
    at: Position,
    target: Option<Target>,
    context: &mut Context<'_>,
) -> Flow {
    if matches!(mouse, Mouse::Press | Mouse::RightPress | Mouse::WheelUp | Mouse::WheelDown) {
        context.ui.notices.current.clear();
    }
    match (mouse, target) {
        (Mouse::Press, Some(Target::Button(act))) => perform(screen, act, context),
        _ => screen.point(mouse, at, target, context),
    }
}
