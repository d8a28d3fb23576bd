//! The stack of screens, of which the top one takes the inputs.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::canvas::{Canvas, Target, centred};
use super::chat::{self, ChatLine};
use super::context::{Context, HostInfo, Notices, TableView, UiState};
use super::input::{Input, Key, Mouse};
use super::keymap::{self, Act};
use super::layout::SMALLEST;
use super::request::Request;
use super::screen_to_open::ScreenToOpen;
use super::screens::{self, Flow, SceneChange, Screen};
use super::settings::Settings;
use super::theme::{Display, TextColour};
use super::{puzzles, routing, styled, tips};
use crate::game::GameEvent;
use crate::rules::Rules;
use crate::table::{Clock, Millis, until_next_second};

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

    /// The rules of a new game.
    pub fn rules(&self) -> Arc<Rules> {
        self.ui.rules()
    }

    /// The clock of a new game.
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
        self.screens.push(screen.build(&self.ui));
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

    fn is_large_enough(&self) -> bool {
        self.ui.size.width >= SMALLEST.width && self.ui.size.height >= SMALLEST.height
    }

    /// Whether a solo game's clock stands still: under any dialog or the first tip, and while the terminal is too small.
    pub fn holds_clock(&self, table: Option<TableView<'_>>) -> bool {
        self.screens.len() > 1
            || !self.is_large_enough()
            || table.is_some_and(|table| tips::hold_clock(&self.ui, table))
    }

    /// How long the picture stays as it is if no input comes. None is for ever. A shared game reports its own
    /// clock, so that needs no waking.
    pub fn wake_in(&self, table: Option<TableView<'_>>) -> Option<Millis> {
        let running = table.filter(|table| !table.is_shared() && !self.holds_clock(Some(*table)));
        let next_second = running.and_then(|table| table.time_left()).map(until_next_second);
        let animation =
            self.screens.last().filter(|_| self.is_large_enough()).and_then(|screen| screen.wake_in(&self.ui));
        next_second.into_iter().chain(animation).chain(self.ui.chat.wake_in()).min()
    }

    /// A key of another keyboard layout becomes the US key in its place, unless text is being typed.
    fn in_us_layout(&self, input: Input) -> Input {
        match (input, self.screens.last()) {
            (Input::Key(key), Some(screen)) if !screen.takes_any_letter() && !self.ui.chat.is_open() => {
                Input::Key(self.ui.keymap.in_us_layout_unless_bound(screen.mode(), key))
            }
            (input, _) => input,
        }
    }

    /// What a key asks for whatever is on the screen. The key that quits is one of these while nothing can be shown.
    fn overriding_request(&self, input: &Input) -> Option<Request> {
        let &Input::Key(key) = input else { return None };
        let mode = self.screens.last()?.mode();
        match key {
            keymap::INTERRUPT => Some(Request::Quit),
            keymap::SUSPEND => Some(Request::Suspend),
            Key::Ctrl(_) if self.ui.keymap.means(key, Act::Repaint) => Some(Request::Repaint),
            _ if !self.is_large_enough() && self.ui.keymap.act(mode, key) == Some(Act::Quit) => Some(Request::Quit),
            _ => None,
        }
    }

    pub fn update(&mut self, input: Input, table: Option<TableView<'_>>) -> Vec<Request> {
        let input = self.in_us_layout(input);
        if let Some(request) = self.overriding_request(&input) {
            return vec![request];
        }
        if let Input::Elapsed(elapsed) = input {
            self.ui.chat.advance(elapsed);
        }
        let target = match input {
            Input::Mouse(_, position) if self.ui.settings.mouse => self.target_at(position, table),
            _ => None,
        };
        let is_large_enough = self.is_large_enough();
        let mut context = Context { ui: &mut self.ui, table, requests: Vec::new() };
        let Some(top) = self.screens.last_mut() else { return vec![Request::Quit] };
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
            _ if !is_large_enough => Flow::Stay,
            Input::Key(key) => routing::press(top.as_mut(), key, &mut context),
            Input::Mouse(mouse, position) => routing::point(top.as_mut(), mouse, position, target, &mut context),
            Input::Paste(text) => routing::paste(top.as_mut(), &text, &mut context),
            Input::Elapsed(elapsed) => top.advance(elapsed, &mut context),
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
        let act = match self.in_us_layout(input.clone()) {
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
        if !self.is_large_enough() {
            return self.paint_too_small(canvas);
        }
        let lowest_shown = self.screens.iter().rposition(|screen| !screen.is_dialog()).unwrap_or(0);
        for screen in &self.screens[lowest_shown..] {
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
