//! One player's sitting: the interface, the lobby that they are in, and their files. Every host drives one of these.

use std::fs::File;
use std::ops::ControlFlow;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::event_loop::Event;
use super::folder::{Folder, Found};
use super::keeper::{Chore, Keeper};
use super::worker::{Ticket, Worker};
use crate::game::{Phase, SeatId};
use crate::lab::history::History;
use crate::lab::what_if::{Answer, Job};
use crate::lobby::{Action, Clock, Lobby, Millis, Name, Person, Terms};
use crate::rules::{Difficulty, Rules};
use crate::ui::settings::Settings;
use crate::ui::theme::Display;
use crate::ui::{App, Cue, Home, Input, Opening, Request, Table, Unfinished};

/// A larger terminal gets a picture of this size.
pub const LARGEST: Size = Size::new(500, 200);

/// What the command line says about new games. It outranks the settings, and is never stored in them.
#[derive(Debug, Clone)]
pub struct Launch {
    pub rules: Arc<Rules>,
    pub display: Display,
    /// The seed of the first new game.
    pub seed: Option<u64>,
    pub difficulty: Option<Difficulty>,
    pub clock: Option<Clock>,
    pub name: Option<Name>,
    /// Whether later games take the following seeds rather than fresh ones.
    pub counts_seeds: bool,
}

pub enum Start {
    Title,
    New {
        daily: bool,
    },
    Continue,
    /// One screen by itself, with no game.
    Show(Box<Opening>),
}

/// What only the host's own link can do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Output {
    Sound(Cue),
    Copy(String),
    Suspend,
}

struct Files {
    folder: Folder,
    keeper: Keeper,
    /// Whether the save is this session's to write.
    owns_save: bool,
    /// A warning that no successful write can end.
    standing_warning: Option<String>,
    _lock: Option<File>,
}

struct Seating {
    lobby: Arc<Mutex<Lobby>>,
    seat: SeatId,
    /// Whether the player's game has ended and been sent for recording.
    recorded: bool,
}

pub struct Session {
    app: App,
    launch: Launch,
    files: Option<Files>,
    /// Without one, jobs are done on the spot, as a script needs.
    worker: Option<Worker>,
    seating: Option<Seating>,
    /// The solo game that Continue would resume.
    unfinished: Option<Lobby>,
    /// What the player is told as soon as a screen is up.
    notices: Vec<Opening>,
    outputs: Vec<Output>,
    over: bool,
}

/// A panic elsewhere must not take this player's game with it: every change to a lobby is whole or not made.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session {
    /// A session that touches no file.
    pub fn new(launch: Launch, size: Size) -> Self {
        Self::with_settings(launch, size, Settings::default())
    }

    fn with_settings(launch: Launch, size: Size, settings: Settings) -> Self {
        let home = Home { rules: Arc::clone(&launch.rules), unfinished: None, warning: None };
        let app = App::new(settings, launch.display, bounded(size), home);
        Self {
            app,
            launch,
            files: None,
            worker: None,
            seating: None,
            unfinished: None,
            notices: Vec::new(),
            outputs: Vec::new(),
            over: false,
        }
    }

    /// A session on a player's folder. Nothing that is wrong there stops play: the player is told, and it is left alone.
    pub fn stored(launch: Launch, size: Size, folder: Folder, write_pause: Duration, events: Sender<Event>) -> Self {
        let settings = folder.load_settings();
        let mut session = Self::with_settings(launch, size, settings.as_ref().cloned().unwrap_or_default());
        if let Err(fault) = settings {
            let text = format!("{fault:#}\nThe defaults apply until it is mended. The file is left as it is.");
            session.notices.push(Opening::Notice { title: "The settings have a mistake".into(), text });
        }
        session.worker = Some(Worker::start(events.clone()));
        let keeper = Keeper::start(folder.clone(), session.settings().clone(), write_pause, events);
        session.files = Some(Files { folder, keeper, owns_save: false, standing_warning: None, _lock: None });
        session
    }

    /// Takes charge of the folder's save, unless another copy has, and loads it.
    fn claim_save(&mut self) {
        let Some(files) = &mut self.files else { return };
        let lock = files.folder.lock();
        let Found { lobby, notice, untouchable } =
            if matches!(lock, Ok(None)) { Found::default() } else { files.folder.find_save() };
        self.notices.extend(notice.map(|text| Opening::Notice { title: "The save cannot be used".into(), text }));
        files.standing_warning = match &lock {
            Ok(None) => Some("Not saved: another copy of Elements is running on this folder.".to_owned()),
            _ if untouchable => Some("Not saved: the existing save cannot be used, and is left untouched.".to_owned()),
            // In a folder that cannot be written, each save fails and says so by itself.
            Ok(Some(_)) | Err(_) => None,
        };
        (files.owns_save, files._lock) = (files.standing_warning.is_none(), lock.ok().flatten());
        self.stored_changed(None);
        self.set_unfinished(lobby);
    }

    pub fn start(&mut self, start: Start) -> Result<()> {
        let told = self.notices.len();
        if !matches!(start, Start::Show(_)) {
            self.claim_save();
            self.app.open(Opening::Title);
        }
        match start {
            Start::Title => {}
            Start::Show(opening) => self.app.open(*opening),
            Start::New { daily } if self.unfinished.is_some() => self.app.open(Opening::Replace { daily }),
            Start::New { daily } => self.serve(vec![Request::NewGame { daily }]),
            // What is wrong with the save is told on the title screen, where any earlier one is offered.
            Start::Continue if self.notices.len() > told => {}
            Start::Continue if self.unfinished.is_some() => self.serve(vec![Request::Continue]),
            Start::Continue => match &self.app.home().warning {
                Some(_) => bail!("another copy of Elements is using the save; quit that one first"),
                None => bail!("there is no saved game to continue; start one with `elements play`"),
            },
        }
        self.notices.drain(..).for_each(|notice| self.app.open(notice));
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.over || self.app.is_finished()
    }

    pub fn settings(&self) -> &Settings {
        self.app.settings()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Runs `look` on the interface with the player's table, if they are at one.
    fn at_table<T>(&mut self, look: impl FnOnce(&mut App, Option<Table<'_>>) -> T) -> T {
        let seated = self.seating.as_ref().map(|seating| (lock(&seating.lobby), seating.seat));
        look(&mut self.app, seated.as_ref().map(|(lobby, seat)| Table { lobby, seat: *seat }))
    }

    pub fn wake_in(&mut self) -> Option<Millis> {
        self.at_table(|app, table| app.wake_in(table))
    }

    pub fn draw(&mut self, frame: &mut Buffer) {
        self.at_table(|app, table| app.draw(frame, table));
    }

    pub fn handle(&mut self, input: Input) {
        let input = if let Input::Resize(size) = input { Input::Resize(bounded(size)) } else { input };
        let elapsed = if let Input::Elapsed(elapsed) = input { elapsed } else { 0 };
        let (requests, running) = self.at_table(|app, table| {
            let running =
                elapsed > 0 && !app.holds_clock() && table.is_some_and(|table| table.lobby.time_left().is_some());
            (app.update(input, table), running)
        });
        if running && self.seating.as_ref().is_some_and(|seating| lock(&seating.lobby).advance(elapsed)) {
            self.keep();
        }
        self.serve(requests);
    }

    pub fn show(&mut self, opening: Opening) {
        self.app.open(opening);
    }

    pub fn answered(&mut self, ticket: Ticket, answer: Answer) {
        if self.worker.as_ref().is_some_and(|worker| worker.is_current(ticket)) {
            self.handle(Input::Answer(answer));
        }
    }

    fn start_job(&mut self, job: Box<Job>) {
        if let Some(worker) = &self.worker {
            return worker.run(job);
        }
        let _ = job.run(|answer| {
            self.handle(Input::Answer(answer));
            ControlFlow::Continue(())
        });
    }

    /// The keeper's news: a fault in writing, or the end of one.
    pub fn stored_changed(&mut self, fault: Option<String>) {
        self.app.home().warning = fault.or_else(|| self.files.as_ref()?.standing_warning.clone());
    }

    /// Carries out requests, and any that the interface makes once it has seen their effect.
    fn serve(&mut self, mut requests: Vec<Request>) {
        loop {
            requests.into_iter().for_each(|request| self.carry_out(request));
            requests = self.at_table(|app, table| app.sync(table));
            if requests.is_empty() {
                return;
            }
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Act(action) => self.change_lobby(|lobby, seat| _ = lobby.act(seat, action)),
            Request::KeepDraft(draft) => {
                self.change_lobby(|lobby, seat| lobby.update_person(seat, |person| person.draft = draft))
            }
            Request::SetClock(clock) => {
                self.launch.clock = None;
                self.change_lobby(|lobby, _| lobby.set_clock(clock));
            }
            Request::NewGame { daily } => self.new_game(daily),
            Request::Continue => self.resume(),
            Request::Leave => {
                self.stand_up();
                self.app.open(Opening::Title);
            }
            Request::StoreSettings => self.ask(|| Chore::Settings(self.app.settings().clone())),
            Request::Sound(cue) => self.outputs.push(Output::Sound(cue)),
            Request::Copy(text) => self.outputs.push(Output::Copy(text)),
            Request::Job(job) => self.start_job(job),
            Request::CancelJob => drop(self.worker.as_ref().map(Worker::cancel)),
            Request::ShowHistory if self.files.is_none() => self.show(Opening::History(History::new(Vec::new()))),
            Request::ShowHistory => self.ask(|| Chore::ShowHistory),
            Request::ShowReplay(name) => self.ask(|| Chore::ShowReplay(name)),
            Request::Suspend => self.outputs.push(Output::Suspend),
            Request::Quit => self.over = true,
        }
    }

    fn ask(&self, chore: impl FnOnce() -> Chore) {
        if let Some(files) = &self.files {
            files.keeper.ask(chore());
        }
    }

    fn change_lobby(&mut self, change: impl FnOnce(&mut Lobby, SeatId)) {
        if let Some(seating) = &self.seating {
            change(&mut lock(&seating.lobby), seating.seat);
        }
        self.keep();
    }

    /// Saves the game. Once the player has a place, it is recorded instead: what is left is only the bots'.
    fn keep(&mut self) {
        let (Some(seating), Some(files)) = (self.seating.as_mut().filter(|seating| !seating.recorded), &self.files)
        else {
            return;
        };
        let lobby = lock(&seating.lobby);
        if files.owns_save {
            files.keeper.ask(Chore::Save(Box::new(lobby.clone())));
        }
        if !lobby.game()[seating.seat].is_playing() {
            files.keeper.ask(Chore::Finish {
                lobby: Box::new(lobby.clone()),
                seat: seating.seat,
                saved: files.owns_save,
            });
            seating.recorded = true;
        }
    }

    fn new_game(&mut self, daily: bool) {
        let (date, seed) = match daily.then(super::daily) {
            Some((date, seed)) => (Some(date), seed),
            None => (None, self.next_seed()),
        };
        let (launch, settings) = (&self.launch, self.app.settings());
        let difficulty = launch.difficulty.unwrap_or(settings.difficulty);
        let terms = Terms { difficulty, clock: launch.clock.unwrap_or(self.app.clock()), daily: date };
        let person = (launch.name.clone().unwrap_or_else(|| settings.name.clone()), Person::new(None));
        self.sit_down(Lobby::new(Arc::clone(&launch.rules), seed, terms, vec![person]));
    }

    /// The seed from the command line, once. A script's later games count on from it, so that its frames repeat.
    fn next_seed(&mut self) -> u64 {
        let seed = self.launch.seed.take().unwrap_or_else(super::fresh_seed);
        self.launch.seed = self.launch.counts_seeds.then(|| seed.wrapping_add(1));
        seed
    }

    /// A fight that was interrupted has been decided all the same, so its result is paid and the game goes on.
    fn resume(&mut self) {
        let Some(mut lobby) = self.unfinished.take() else { return };
        if let Some(clock) = self.launch.clock.filter(|&clock| clock != lobby.terms().clock) {
            lobby.set_clock(clock);
        }
        self.sit_down(lobby);
        self.change_lobby(|lobby, seat| {
            lobby.update_person(seat, |person| person.present = true);
            if lobby.game().phase() == Phase::Combat {
                let _ = lobby.act(seat, Action::Watched);
            }
        });
    }

    fn sit_down(&mut self, lobby: Lobby) {
        let Some((seat, _)) = lobby.people().next() else { return };
        self.set_unfinished(None);
        self.seating = Some(Seating { lobby: Arc::new(Mutex::new(lobby)), seat, recorded: false });
        self.app.open(Opening::Game);
        self.keep();
    }

    fn stand_up(&mut self) {
        self.keep();
        if let Some(seating) = self.seating.take() {
            let lobby = lock(&seating.lobby);
            self.set_unfinished(lobby.game()[seating.seat].is_playing().then(|| lobby.clone()));
        }
    }

    fn set_unfinished(&mut self, lobby: Option<Lobby>) {
        self.app.home().unfinished = lobby.as_ref().and_then(|lobby| {
            let (seat, _) = lobby.people().next()?;
            Some(Unfinished { round: lobby.game().round(), life: lobby.game()[seat].life.max(0) })
        });
        self.unfinished = lobby;
    }

    /// Saves, waits for the disk, and returns the fault if the last write failed.
    pub fn close(&mut self) -> Option<String> {
        self.stand_up();
        self.files.take()?.keeper.finish()
    }
}

fn bounded(size: Size) -> Size {
    Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height))
}
