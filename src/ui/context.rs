//! What every screen shares: the player's settings and messages, and the table that they sit at.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use ratatui::layout::Size;

use super::chat::Chat;
use super::input::Key;
use super::jobs::Claim;
use super::keymap::{Act, Keymap};
use super::online::OnlineStatus;
use super::request::{Request, Sound};
use super::rule_choice::RuleChoice;
use super::settings::Settings;
use super::styled::{self, StyledText};
use super::theme::{Display, TextColour, Theme};
use crate::game::{Command, Opponent, Seat, SeatId, SeatView};
use crate::lab::coach::{Matchup, Shift};
use crate::lab::day::Day;
use crate::lab::progress::Progress;
use crate::rules::schema::Boss;
use crate::rules::{Checksum, Element, Rules};
use crate::table::{Clock, Name, Person, SeatAction, Table};

/// A snapshot of a table, and the seat that it is seen from. The table's own methods can be called on it.
#[derive(Debug, Clone, Copy)]
pub struct TableView<'a> {
    snapshot: &'a Table,
    pub seat: SeatId,
}

impl Deref for TableView<'_> {
    type Target = Table;

    fn deref(&self) -> &Table {
        self.snapshot
    }
}

impl<'a> TableView<'a> {
    pub fn new(snapshot: &'a Table, seat: SeatId) -> Self {
        Self { snapshot, seat }
    }

    pub fn view(&self) -> SeatView<'a> {
        self.snapshot.view(self.seat)
    }

    pub fn me(&self) -> &'a Seat {
        self.view().me()
    }

    pub fn rules(&self) -> &'a Arc<Rules> {
        self.snapshot.game().rules()
    }

    pub fn person(&self) -> Option<&'a Person> {
        self.snapshot.occupant(self.seat).person.as_ref()
    }

    pub fn name(&self, seat: SeatId) -> &'a str {
        self.snapshot.occupant(seat).name.as_str()
    }

    /// A seat's last finished fight, with a title for it.
    pub fn last_fight(&self, seat: SeatId) -> Option<(String, Matchup)> {
        let round = self.rounds().iter().rfind(|round| round.fight_of(seat).is_some())?;
        let (fight, group) = round.fight_of(seat)?;
        let result = round.results[seat]?;
        let title = format!("Round {} vs {}", result.round, self.opponent_name(result.opponent, result.round));
        Some((title, Matchup::new(self.rules(), fight.code.clone(), group)))
    }

    pub fn opponent_name(&self, opponent: Opponent, round: u32) -> String {
        opponent_name(opponent, self.snapshot.game().boss_of(round), |seat| self.name(seat))
    }
}

/// `boss` is that of the round in which they meet.
pub fn opponent_name<'a>(opponent: Opponent, boss: Option<&Boss>, name: impl Fn(SeatId) -> &'a str) -> String {
    match opponent {
        Opponent::Wilds => boss.map_or("the Wilds", |boss| &boss.name).into(),
        Opponent::Player(seat) => name(seat).into(),
        Opponent::Ghost(seat) if name(seat) == Name::default().as_str() => "your ghost".into(),
        Opponent::Ghost(seat) => format!("{}'s ghost", name(seat)),
    }
}

/// A saved game that could be continued.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unfinished {
    pub round: u32,
    pub life: i32,
    /// The place that it would count as, if another game replaced it. None if it would count for nothing.
    pub place_if_replaced: Option<u8>,
}

/// What the session tells the interface about the computer or server that it runs on.
#[derive(Debug, Clone, Default)]
pub struct HostInfo {
    /// For a new game.
    pub rule_choice: RuleChoice,
    /// Whether the command line names a clock.
    pub is_clock_given: bool,
    pub unfinished: Option<Unfinished>,
    /// A fault that lasts, such as a save that cannot be written.
    pub warning: Option<String>,
    /// On a server.
    pub online: Option<OnlineStatus>,
    pub progress: Progress,
    pub today: Day,
    /// Whether today's game has a seed that only the server knows.
    pub has_secret_daily: bool,
}

impl HostInfo {
    /// Whether a game's seed must not be shown yet. `daily` is its date, if it is a daily game.
    pub fn hides_seed(&self, daily: Option<&str>) -> bool {
        self.has_secret_daily && daily.is_some_and(|date| date.parse() == Ok(self.today))
    }

    pub fn seed_label(&self, seed: u64, daily: Option<&str>) -> String {
        if self.hides_seed(daily) { "secret".into() } else { seed.to_string() }
    }
}

/// The message line and the log behind it.
#[derive(Debug, Default)]
pub struct Notices {
    /// What the last key had to say.
    pub current: Vec<StyledText>,
    /// Each message with its round.
    pub log: VecDeque<(u32, StyledText)>,
}

/// The state of the interface that belongs to no one screen.
pub struct UiState {
    pub settings: Settings,
    pub keymap: Keymap,
    pub display: Display,
    pub size: Size,
    pub host: HostInfo,
    pub notices: Notices,
    pub chat: Chat,
    /// The element last chosen for a neutral card.
    pub last_element: Option<Element>,
    /// The sandbox as it was last changed.
    pub last_sandbox: Option<Matchup>,
    /// The puzzle that was last left unsolved, and the moves made in it.
    pub unfinished_puzzle: Option<(Checksum, Vec<Shift>)>,
    /// The lost fights that are being tried as puzzles. These jobs outlast the screens that start them.
    pub puzzle_searches: Vec<Claim>,
}

impl UiState {
    pub fn new(settings: Settings, display: Display, size: Size, host: HostInfo) -> Self {
        Self {
            keymap: Keymap::with(&settings.keys).unwrap_or_default(),
            settings,
            display,
            size,
            host,
            notices: Notices::default(),
            chat: Chat::default(),
            last_element: None,
            last_sandbox: None,
            unfinished_puzzle: None,
            puzzle_searches: Vec::new(),
        }
    }

    pub fn theme(&self) -> Theme {
        Theme::choose(&self.display, &self.settings)
    }

    /// The rules of a new game.
    pub fn rules(&self) -> Arc<Rules> {
        self.host.rule_choice.rules(self.settings.mode)
    }

    /// The clock of a new game.
    pub fn clock(&self) -> Clock {
        self.settings.clock.unwrap_or(Clock::Seconds(self.rules().game.planning_seconds))
    }

    /// The columns of the message line that the current messages leave.
    pub fn room_after_notices(&self) -> u16 {
        let used: usize = self.notices.current.iter().map(|message| usize::from(message.width()) + 1).sum();
        usize::from(self.size.width).saturating_sub(used) as u16
    }

    /// What to say of a key that means nothing on this screen.
    pub fn unbound_key_hint(&self, key: Key) -> StyledText {
        styled::dim(format!("{key} does nothing here. ")).and(self.key(Act::Help)).dim(" opens the help.")
    }

    /// An action's key, as it is shown in a sentence.
    pub fn key(&self, act: Act) -> StyledText {
        styled::bold(TextColour::Key, self.keymap.label(act))
    }
}

/// What a screen may read and change while it handles an input.
pub struct Context<'a> {
    pub ui: &'a mut UiState,
    pub table: Option<TableView<'a>>,
    pub requests: Vec<Request>,
}

impl Context<'_> {
    pub fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn sound(&mut self, sound: Sound) {
        if self.ui.settings.volume > 0 {
            self.ask(Request::Sound(sound));
        }
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.ui.settings);
        self.ask(Request::StoreSettings);
    }

    /// Shows a message until the next key.
    pub fn hint(&mut self, message: StyledText) {
        self.ui.notices.current.push(message);
    }

    /// Writes a message to the log.
    pub fn note(&mut self, message: StyledText) {
        let round = self.table.map_or(0, |table| table.view().round());
        self.note_under(round, message);
    }

    /// The same for a round that may be over.
    pub fn note_under(&mut self, round: u32, message: StyledText) {
        const LOG_LENGTH: usize = 500;
        let log = &mut self.ui.notices.log;
        log.push_back((round, message));
        if log.len() > LOG_LENGTH {
            log.pop_front();
        }
    }

    /// Shows a message until the next key, and writes it to the log.
    pub fn say(&mut self, message: StyledText) {
        self.note(message.clone());
        self.hint(message);
    }

    pub fn refuse(&mut self, reason: impl fmt::Display) {
        self.hint(styled::coloured(TextColour::Warning, reason));
        self.sound(Sound::Refused);
    }

    /// Asks for a command if the game's own check accepts it, and otherwise says why not. What the command then
    /// does comes back as events, through [`super::App::sync`].
    pub fn play(&mut self, command: Command) {
        self.try_play(command);
    }

    /// As [`Self::play`], and says whether it asked.
    pub fn try_play(&mut self, command: Command) -> bool {
        let Some(table) = self.table else { return false };
        let verdict = table.view().check(&command);
        match verdict {
            Ok(()) => self.ask(Request::Act(SeatAction::Play(command))),
            Err(rejection) => self.refuse(rejection),
        }
        verdict.is_ok()
    }
}
