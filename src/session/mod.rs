//! One player's sitting: the interface, the game that they are in, and their files. Every host drives one of these.

mod files;
mod games;
pub mod hall;
pub mod keeper;
mod visiting;
pub mod worker;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::lab::history::History;
use crate::lab::what_if::{Answer, Job};
use crate::rules::{Difficulty, Rules};
use crate::session::hall::Visit;
use crate::session::keeper::Chore;
use crate::session::worker::{Ticket, Worker};
use crate::table::{Clock, Millis, Name, Table};
use crate::terminal::event_loop::Event;
use crate::ui::settings::Settings;
use crate::ui::theme::Display;
use crate::ui::{App, Cue, Home, Input, Opening, Request, TableView};
use files::Files;
use games::Seating;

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

impl Launch {
    /// Leaves everything to the settings.
    pub fn new(rules: Arc<Rules>, display: Display) -> Self {
        Self { rules, display, seed: None, difficulty: None, clock: None, name: None, counts_seeds: false }
    }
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

pub struct Session {
    app: App,
    launch: Launch,
    files: Option<Files>,
    /// On a server.
    visit: Option<Visit>,
    /// Where a worker's answers would go. Without it, jobs are done on the spot, as a script needs.
    events: Option<Sender<Event>>,
    worker: Option<Worker>,
    seating: Option<Seating>,
    /// The solo game that Continue would resume.
    unfinished: Option<Table>,
    /// What the player is told as soon as a screen is up.
    notices: Vec<Opening>,
    outputs: Vec<Output>,
    over: bool,
}

impl Session {
    /// A session that touches no file.
    pub fn new(launch: Launch, size: Size) -> Self {
        Self::with_settings(launch, size, Settings::default())
    }

    fn with_settings(launch: Launch, size: Size, settings: Settings) -> Self {
        let home = Home { rules: Arc::clone(&launch.rules), unfinished: None, warning: None, lounge: None };
        Self {
            app: App::new(settings, launch.display, bounded(size), home),
            launch,
            files: None,
            visit: None,
            events: None,
            worker: None,
            seating: None,
            unfinished: None,
            notices: Vec::new(),
            outputs: Vec::new(),
            over: false,
        }
    }

    pub fn start(&mut self, start: Start) -> Result<()> {
        let told = self.notices.len();
        if !matches!(start, Start::Show(_)) {
            self.claim_save();
            self.app.open(Opening::Title);
        }
        match start {
            Start::Title => self.rejoin(),
            Start::Show(opening) => self.app.open(*opening),
            Start::New { daily } if self.unfinished.is_some() => self.app.open(Opening::Replace { daily }),
            Start::New { daily } => self.new_game(daily),
            // What is wrong with the save is told on the title screen, where any earlier one is offered.
            Start::Continue if self.notices.len() > told => {}
            Start::Continue if self.unfinished.is_some() => self.resume(),
            Start::Continue => match &self.app.home().warning {
                Some(_) => bail!("another copy of Elements is using the save; quit that one first"),
                None => bail!("there is no saved game to continue; start one with `elements play`"),
            },
        }
        self.refresh();
        std::mem::take(&mut self.notices).into_iter().for_each(|notice| self.show(notice));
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
    fn at_table<T>(&mut self, look: impl FnOnce(&mut App, Option<TableView<'_>>) -> T) -> T {
        match &self.seating {
            Some(seating) => seating.look(|table| look(&mut self.app, Some(table))),
            None => look(&mut self.app, None),
        }
    }

    pub fn wake_in(&mut self) -> Option<Millis> {
        self.at_table(|app, table| app.wake_in(table))
    }

    pub fn draw(&mut self, frame: &mut Buffer) {
        self.at_table(|app, table| app.draw(frame, table));
    }

    pub fn handle(&mut self, input: Input) {
        let input = if let Input::Resize(size) = input { Input::Resize(bounded(size)) } else { input };
        let clock_ran =
            if let (Input::Elapsed(elapsed), false) = (&input, self.app.holds_clock()) { *elapsed } else { 0 };
        let requests = self.at_table(|app, table| app.update(input, table));
        self.run_clock(clock_ran);
        self.serve(requests);
    }

    /// Shows something over whatever is showing. On a server it never names one of the server's files.
    pub fn show(&mut self, opening: Opening) {
        let opening = match opening {
            Opening::Notice { title, text } => Opening::Notice { title, text: self.discreet(text) },
            other => other,
        };
        self.app.open(opening);
    }

    pub fn answered(&mut self, ticket: Ticket, answer: Answer) {
        if self.worker.as_ref().is_some_and(|worker| worker.is_current(ticket)) {
            self.handle(Input::Answer(answer));
        }
    }

    fn start_job(&mut self, job: Box<Job>) {
        if let Some(events) = &self.events {
            return self.worker.get_or_insert_with(|| Worker::start(events.clone())).run(job);
        }
        let _ = job.run(|answer| {
            self.handle(Input::Answer(answer));
            ControlFlow::Continue(())
        });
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
            Request::Act(action) => self.act(action),
            Request::KeepPendingUpgrade(draft) => {
                _ = self.change_lobby(|lobby, seat| lobby.update_person(seat, |person| person.pending_upgrade = draft))
            }
            Request::SetClock(clock) => {
                self.launch.clock = None;
                self.change_lobby(|lobby, _| (!lobby.is_shared()).then(|| lobby.set_clock(clock)));
            }
            Request::NewGame { daily } => self.new_game(daily),
            Request::Continue => self.resume(),
            Request::Leave => {
                self.stand_up();
                self.app.open(Opening::Title);
                self.look_round();
            }
            Request::Lounge(errand) => self.run_errand(errand),
            Request::StoreSettings => self.ask(|| Chore::Settings(self.settings().clone())),
            Request::ShowHistory if self.files.is_none() => self.show(Opening::History(History::new(Vec::new()))),
            Request::ShowHistory => self.ask(|| Chore::ShowHistory),
            Request::ShowReplay(name) => self.ask(|| Chore::ShowReplay(name)),
            Request::Job(job) => self.start_job(job),
            Request::CancelJob => _ = self.worker.as_ref().map(Worker::cancel),
            Request::Sound(cue) => self.outputs.push(Output::Sound(cue)),
            Request::Copy(text) => self.outputs.push(Output::Copy(text)),
            Request::Suspend => self.outputs.push(Output::Suspend),
            Request::Quit => self.over = true,
        }
    }

    /// Leaves any game or lobby, saves, waits for the disk, and returns a fault if one remains.
    pub fn close(&mut self) -> Option<String> {
        self.visit.iter().for_each(|visit| visit.browse(false));
        self.stand_up();
        self.files.take()?.keeper.finish()
    }
}

fn bounded(size: Size) -> Size {
    Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height))
}
