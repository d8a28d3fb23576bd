//! Chat, and the host's notices. It lies over the screens and not among them: a line that arrives takes no key, and a new
//! phase does not close what is being typed, so no word of it can reach the game.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthChar;

use super::canvas::{Canvas, below, row};
use super::context::{Context, UiState};
use super::input::Key;
use super::keymap::Act;
use super::online::OnlineRequest;
use super::request::Request;
use super::styled::{self, StyledText};
use super::theme::{TextColour, Tint};
use crate::table::{Millis, Name};

pub const PHRASES: [&str; 4] = ["Good luck!", "Well played!", "One moment, please.", "Good game."];
const LINES_KEPT: usize = 50;
const LOG_ROWS: u16 = 5;
/// How long a line stays on the message row.
const LINE_TIME: Millis = 6000;
const NOTICE_TIME: Millis = 20_000;

/// Text that is safe on anybody's screen. It is cleaned as a name is.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ChatText(String);

impl ChatText {
    pub const COLUMNS: usize = 150;

    /// Keeps what is allowed and fits. Any white space becomes one space.
    pub fn clean(text: &str) -> Self {
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut kept = String::new();
        let mut columns = 0;
        for letter in words.chars().filter(|&letter| Name::allows(letter)) {
            columns += letter.width().unwrap_or(0);
            if columns > Self::COLUMNS {
                break;
            }
            kept.push(letter);
        }
        Self(kept.trim().into())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for ChatText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ChatLine {
    /// None for the host.
    pub speaker: Option<Name>,
    pub text: ChatText,
}

impl ChatLine {
    fn styled(&self) -> StyledText {
        match &self.speaker {
            Some(name) => styled::bold(TextColour::Friend, format!("<{name}> ")).text(&self.text),
            None => styled::bold(TextColour::Warning, format!("Server: {}", self.text)),
        }
    }
}

#[derive(Debug, Default)]
pub struct Chat {
    lines: VecDeque<ChatLine>,
    /// How much longer the last line shows.
    time_left: Millis,
    is_open: bool,
    /// What has been typed. It is kept when the panel is closed.
    draft: String,
    /// The speaker that Enter would mute, or hear again.
    chosen: Option<String>,
    muted: BTreeSet<String>,
}

impl Chat {
    pub fn hear(&mut self, line: ChatLine) {
        if self.is_muted(&line) {
            return;
        }
        self.time_left = if line.speaker.is_some() { LINE_TIME } else { NOTICE_TIME };
        self.lines.push_back(line);
        if self.lines.len() > LINES_KEPT {
            self.lines.pop_front();
        }
    }

    pub fn is_muted(&self, line: &ChatLine) -> bool {
        line.speaker.as_ref().is_some_and(|name| self.muted.contains(name.as_str()))
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn advance(&mut self, elapsed: Millis) {
        self.time_left = self.time_left.saturating_sub(elapsed);
    }

    pub fn wake_in(&self) -> Option<Millis> {
        (self.time_left > 0).then_some(self.time_left)
    }

    pub fn add_text(&mut self, text: &str) {
        if !self.is_open {
            return;
        }
        self.chosen = None;
        let room = ChatText::COLUMNS.saturating_sub(self.draft.chars().count());
        let spaced = text.chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
        self.draft.extend(spaced.filter(|&letter| Name::allows(letter)).take(room));
    }

    /// Goes through those who have spoken or are muted, and then back to typing.
    fn choose_next(&mut self) {
        let speakers = self.lines.iter().filter_map(|line| line.speaker.as_ref().map(Name::to_string));
        let names: BTreeSet<String> = speakers.chain(self.muted.iter().cloned()).collect();
        self.chosen = names.into_iter().find(|name| Some(name) > self.chosen.as_ref());
    }

    fn toggle_muted(&mut self, name: String) {
        if self.muted.contains(&name) {
            self.muted.remove(&name);
        } else {
            self.muted.insert(name);
        }
    }

    /// Takes a key while the panel is open, and returns any text that is to be sent.
    fn type_key(&mut self, key: Key) -> Option<ChatText> {
        match (key, self.chosen.clone()) {
            (Key::Char(letter), _) => self.add_text(&letter.to_string()),
            (Key::Backspace, _) => {
                self.draft.pop();
            }
            (Key::Tab, _) => self.choose_next(),
            (Key::Enter, Some(name)) => self.toggle_muted(name),
            (Key::Enter, None) => {
                self.is_open = false;
                return Some(ChatText::clean(&std::mem::take(&mut self.draft)));
            }
            (Key::Esc, _) => {
                self.is_open = false;
                self.chosen = None;
            }
            _ => {}
        }
        None
    }
}

fn say(text: ChatText, context: &mut Context<'_>) {
    if !text.is_empty() {
        context.ask(Request::Online(OnlineRequest::Say(text)));
    }
}

/// A key while the panel is open.
pub(super) fn type_key(key: Key, context: &mut Context<'_>) {
    // A character is typed, even if the player has bound it to a phrase.
    let is_character = matches!(key, Key::Char(_));
    let phrase = Act::PHRASES.into_iter().find(|&act| !is_character && context.ui.keymap.means(key, act));
    if let Some(act) = phrase {
        perform(act, context);
    } else if let Some(text) = context.ui.chat.type_key(key) {
        say(text, context);
    }
}

/// The key that opens the panel, or one of a phrase.
pub(super) fn perform(act: Act, context: &mut Context<'_>) {
    let is_in_lobby = context.ui.host.online.as_ref().is_some_and(|online| online.joined.is_some());
    let has_company = context.table.map_or(is_in_lobby, |table| table.is_shared());
    if !has_company {
        return context.refuse("Chat is for lobbies and shared games.");
    }
    match Act::PHRASES.iter().position(|&phrase| phrase == act) {
        Some(index) => say(ChatText::clean(PHRASES[index]), context),
        None => context.ui.chat.is_open = true,
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, ui: &UiState) {
    let chat = &ui.chat;
    let screen = canvas.area();
    let heard: Vec<StyledText> = chat.lines.iter().filter(|line| !chat.is_muted(line)).map(ChatLine::styled).collect();
    if chat.is_open {
        return draw_panel(canvas, ui, &heard, &chat.draft);
    }
    // A message that came after the line takes its place, unless it was the host who spoke.
    let is_notice = chat.lines.back().is_some_and(|line| line.speaker.is_none());
    let is_on_show = chat.time_left > 0 && (is_notice || ui.notices.current.is_empty());
    if let Some(last) = heard.last().filter(|_| is_on_show) {
        let lines = last.wrap(screen.width);
        let area = below(screen, screen.height - 1 - lines.len() as u16);
        for (index, line) in (0..).zip(&lines) {
            canvas.clear(row(area, index), Tint::Page);
            canvas.line(row(area, index), line);
        }
    }
}

fn draw_panel(canvas: &mut Canvas<'_>, ui: &UiState, heard: &[StyledText], draft: &str) {
    let screen = canvas.area();
    canvas.clear_claims();
    let panel = Rect { height: LOG_ROWS + 4, ..below(screen, screen.height - LOG_ROWS - 5) };
    let inside = canvas.card(panel, &styled::bold(TextColour::Text, "Chat"), TextColour::Key);
    let log = styled::wrap_all(heard, inside.width);
    canvas.lines(inside, &log[log.len().saturating_sub(LOG_ROWS.into())..]);
    let entry = match &ui.chat.chosen {
        Some(name) if ui.chat.muted.contains(name) => styled::text(format!("{name} is muted. Enter undoes that.")),
        Some(name) => styled::text(format!("Enter mutes {name}.")),
        None => styled::bold(TextColour::Gold, format!("> {draft}_")).wrap(inside.width).pop().unwrap_or_default(),
    };
    canvas.line(row(inside, LOG_ROWS), &entry);
    let phrase = |(act, words): (Act, &str)| ui.key(act).dim(format!(" {words}"));
    let phrases = styled::join(Act::PHRASES.into_iter().zip(PHRASES).map(phrase), "  ");
    canvas.line(row(inside, LOG_ROWS + 1), ui.notices.current.last().unwrap_or(&phrases));
    let key = |(key, words): (&str, &str)| styled::bold(TextColour::Key, key).text(format!(" {words}"));
    let keys = [("Enter", "send"), ("Tab", "mute somebody"), ("Esc", "close")].map(key);
    let key_bar = row(screen, screen.height - 1);
    canvas.clear(key_bar, Tint::Panel);
    canvas.line(key_bar, &styled::join(keys, "  "));
}
