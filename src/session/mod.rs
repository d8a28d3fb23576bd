//! One player's sitting: the interface, the game that they are in, and their files. A local terminal, an SSH connection
//! and a key script each drive one [`Session`].

pub mod allowance;
pub mod background;
pub mod bots;
mod files;
mod games;
mod job_worker;
pub mod locking;
pub mod log;
pub mod message;
pub mod multiplayer;
mod new_games;
mod online;
mod seating;
pub mod seeds;
mod storage;

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Result, bail};
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use crate::lab::coach::unwatched;
use crate::lab::history::History;
use crate::lab::jobs::Job;
use crate::rules::Difficulty;
use crate::table::{Clock, Millis, Name, Table};
use crate::ui::settings::Settings;
use crate::ui::theme::Display;
use crate::ui::{
    App, HostInfo, Input, NewGameKind, Request, RuleChoice, ScreenToOpen, Sound, TableView, Ticket, keymap, ranks,
};
use files::Files;
use job_worker::JobWorker;
use message::{Mailbox, Message};
use multiplayer::Client;
use seating::Seating;
use storage::StorageTask;

/// A larger terminal gets a picture of this size.
pub const LARGEST: Size = Size::new(500, 200);

/// What the command line says about new games. It outranks the settings, and is never stored in them.
#[derive(Debug, Clone)]
pub struct Launch {
    pub rule_choice: RuleChoice,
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
    /// Leaves everything else to the settings.
    pub fn new(rules: impl Into<RuleChoice>, display: Display) -> Self {
        Self {
            rule_choice: rules.into(),
            display,
            seed: None,
            difficulty: None,
            clock: None,
            name: None,
            counts_seeds: false,
        }
    }
}

pub enum Start {
    Title,
    New(NewGameKind),
    Continue,
    /// One screen by itself, with no game.
    Show(Box<ScreenToOpen>),
}

/// What the interface asks for and only a live terminal can do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Output {
    Sound(Sound),
    Copy(String),
    Repaint,
    Suspend,
}

pub struct Session {
    app: App,
    launch: Launch,
    files: Option<Files>,
    /// On a server.
    client: Option<Client>,
    /// How other threads reach this session. Without it, every job is done on the spot.
    mailbox: Option<Mailbox>,
    job_worker: Option<JobWorker>,
    seating: Option<Seating>,
    /// What was typed while the bots planned, from the first input that could send a command.
    held_inputs: VecDeque<Input>,
    /// The solo game that Continue would resume.
    unfinished: Option<Arc<Table>>,
    /// What the player is told as soon as a screen is up.
    notices: Vec<ScreenToOpen>,
    outputs: Vec<Output>,
    has_quit: bool,
}

impl Session {
    /// A session that touches no file.
    pub fn new(launch: Launch, size: Size) -> Self {
        Self::with_settings(launch, size, Settings::default())
    }

    fn with_settings(launch: Launch, size: Size, settings: Settings) -> Self {
        let host = HostInfo {
            rule_choice: launch.rule_choice.clone(),
            is_clock_given: launch.clock.is_some(),
            today: seeds::today(),
            ..HostInfo::default()
        };
        Self {
            app: App::new(settings, launch.display, bounded(size), host),
            launch,
            files: None,
            client: None,
            mailbox: None,
            job_worker: None,
            seating: None,
            held_inputs: VecDeque::new(),
            unfinished: None,
            notices: Vec::new(),
            outputs: Vec::new(),
            has_quit: false,
        }
    }

    pub fn start(&mut self, start: Start) -> Result<()> {
        let earlier_notices = self.notices.len();
        if !matches!(start, Start::Show(_)) {
            self.claim_save();
            self.app.open(ScreenToOpen::Title);
        }
        match start {
            Start::Title => self.rejoin(),
            Start::Show(screen) => self.app.open(*screen),
            Start::New(NewGameKind::Ranked(rank))
                if let Some(refusal) = ranks::refusal(rank, &self.app.host_info().progress) =>
            {
                bail!(refusal)
            }
            Start::New(kind) if self.unfinished.is_some() => self.app.open(ScreenToOpen::Replace(kind)),
            Start::New(kind) => self.new_game(kind),
            // What is wrong with the save is told on the title screen, where any earlier one is offered.
            Start::Continue if self.notices.len() > earlier_notices => {}
            Start::Continue if self.unfinished.is_some() => self.resume(),
            Start::Continue => match &self.app.host_info().warning {
                Some(_) => bail!("another copy of Elements is using the save; quit that one first"),
                None => bail!("there is no saved game to continue; start one with `elements play`"),
            },
        }
        self.update_online_status();
        self.carry_out_all(Vec::new());
        for notice in std::mem::take(&mut self.notices) {
            self.show(notice);
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.has_quit || self.app.is_finished()
    }

    pub fn settings(&self) -> &Settings {
        self.app.settings()
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    pub fn table(&self) -> Option<TableView<'_>> {
        self.seating.as_ref().map(Seating::view)
    }

    pub fn wake_in(&self) -> Option<Millis> {
        self.app.wake_in(self.table())
    }

    pub fn draw(&self, frame: &mut Buffer) {
        self.app.draw(frame, self.table());
    }

    /// Takes one input. While the bots plan, one that could send a command is held until they are done, and so is all
    /// that is typed after it, which keeps the order.
    pub fn handle(&mut self, input: Input) {
        let is_behind_others = !self.held_inputs.is_empty() && keeps_its_turn(&input);
        if is_behind_others || self.must_wait(&input) {
            self.held_inputs.push_back(input);
        } else {
            self.handle_now(input);
            self.release_held_inputs();
        }
    }

    fn waits_for_bots(&self) -> bool {
        self.table().is_some_and(|table| table.waits_for_bots())
    }

    fn must_wait(&self, input: &Input) -> bool {
        self.waits_for_bots() && self.app.could_play(input)
    }

    fn release_held_inputs(&mut self) {
        while !self.is_over()
            && self.held_inputs.front().is_some_and(|input| !self.must_wait(input))
            && let Some(input) = self.held_inputs.pop_front()
        {
            self.handle_now(input);
            if self.is_over() {
                self.held_inputs.clear();
            }
        }
    }

    fn handle_now(&mut self, mut input: Input) {
        if let Input::Resize(size) = &mut input {
            *size = bounded(*size);
        }
        self.app.host_info().today = seeds::today();
        let clock_time = match input {
            Input::Elapsed(elapsed) if !self.app.holds_clock(self.table()) && !self.waits_for_bots() => elapsed,
            _ => 0,
        };
        let requests = self.app.update(input, self.seating.as_ref().map(Seating::view));
        self.run_clock(clock_time);
        self.carry_out_all(requests);
    }

    /// Acts on a message from another thread. Those about the terminal are the event loop's business.
    pub fn take_news(&mut self, message: Message) {
        match message {
            Message::Changed => self.refresh(),
            Message::GameStarted(game, seat) => self.join_shared_game(game, seat),
            Message::ResultRecorded => self.reload_progress(),
            Message::Chat(line) => self.app.hear(line),
            Message::StorageFault(fault) => self.set_storage_fault(fault),
            Message::Open(screen) => self.show(*screen),
            Message::Bytes(_) | Message::Input(_) | Message::Dismiss(_) | Message::Suspend | Message::End => {}
        }
    }

    /// Catches up with what other threads have done: other people, a shared game's clock, or the bots.
    pub fn refresh(&mut self) {
        if let Some(seating) = &mut self.seating
            && seating.table.waits_for_bots()
        {
            seating.poll_bots();
            self.autosave();
        }
        self.update_online_status();
        self.carry_out_all(Vec::new());
        self.release_held_inputs();
    }

    /// Blocks until the bots have planned and every held input is handled. Key scripts call this after each step, so
    /// that their frames do not depend on the speed of the machine.
    pub fn wait_for_bots(&mut self) {
        while !self.is_over() && self.waits_for_bots() && self.seating.as_mut().is_some_and(Seating::wait_for_bots) {
            self.autosave();
            self.refresh();
        }
    }

    /// Shows something over whatever is showing. On a server it never names one of the server's files.
    pub fn show(&mut self, screen: ScreenToOpen) {
        let screen = match screen {
            ScreenToOpen::Fault { title, text } => {
                let on_server = "The server has trouble with your files. Its log has the details.";
                ScreenToOpen::Notice { title, text: self.without_server_paths(text, on_server) }
            }
            other => other,
        };
        self.app.open(screen);
        self.carry_out_all(Vec::new());
    }

    /// Says on the message line why the terminal could not do what was asked.
    pub fn refuse(&mut self, reason: &str) {
        self.app.refuse(reason);
    }

    fn start_job(&mut self, ticket: Ticket, job: Box<Job>) {
        match &self.mailbox {
            Some(mailbox) => {
                self.job_worker.get_or_insert_with(|| JobWorker::start(mailbox.clone())).queue(ticket, job)
            }
            None => self.handle(Input::Answer(ticket, Box::new(unwatched(|on_progress| job.run(on_progress))))),
        }
    }

    /// Gives up the other threads, so that a test need not pass on their answers.
    #[cfg(test)]
    pub fn do_jobs_on_the_spot(&mut self) {
        self.mailbox = None;
    }

    /// Carries out requests and tells the interface what came of them, until it asks for nothing more.
    fn carry_out_all(&mut self, mut requests: Vec<Request>) {
        loop {
            for request in requests {
                self.carry_out(request);
            }
            let events = self.seating.as_mut().map(Seating::catch_up).unwrap_or_default();
            requests = self.app.sync(self.seating.as_ref().map(Seating::view), &events);
            if requests.is_empty() {
                return self.tell_server_of_game();
            }
        }
    }

    fn carry_out(&mut self, request: Request) {
        match request {
            Request::Act(action) => self.act(action),
            Request::KeepPendingUpgrade(pending) => self.keep_pending_upgrade(pending),
            Request::SetClock(clock) => self.set_clock(clock),
            Request::NewGame(kind) => self.new_game(kind),
            Request::TakeBack(moment) => self.take_back(moment),
            Request::Continue => self.resume(),
            Request::Leave => self.go_to_title(),
            Request::Resign => self.resign(),
            Request::Online(request) => self.carry_out_online(request),
            Request::StoreSettings => self.send_to_storage(StorageTask::Settings(self.settings().clone())),
            Request::Record(achievement) => self.record(achievement),
            Request::ShowHistory if self.files.is_none() => self.show(ScreenToOpen::History(History::new(Vec::new()))),
            Request::ShowHistory => self.send_to_storage(StorageTask::ShowHistory),
            Request::ShowReplay(name) => self.send_to_storage(StorageTask::ShowReplay(name)),
            Request::ShowReview(name) => self.send_to_storage(StorageTask::ShowReview(name)),
            Request::Job(ticket, job) => self.start_job(ticket, job),
            Request::Sound(sound) => self.outputs.push(Output::Sound(sound)),
            Request::Copy(text) => self.outputs.push(Output::Copy(text)),
            Request::Repaint => self.outputs.push(Output::Repaint),
            Request::Suspend => self.outputs.push(Output::Suspend),
            Request::Quit => self.has_quit = true,
        }
    }

    /// Leaves any game or lobby, saves, waits for the disk, and returns a fault if one remains.
    pub fn close(&mut self) -> Option<String> {
        if !self.held_inputs.is_empty() {
            // These were typed before the Ctrl-C or the hang-up, so they still count.
            self.has_quit = false;
            self.release_held_inputs();
            self.wait_for_bots();
            self.has_quit = true;
        }
        self.leave_table();
        if let Some(client) = &self.client {
            client.disconnect();
        }
        self.files.take()?.storage.finish()
    }
}

/// Whether an input must stay behind those that were typed before it. Ctrl-C and Ctrl-Z always work at once.
fn keeps_its_turn(input: &Input) -> bool {
    match input {
        Input::Key(key) => ![keymap::INTERRUPT, keymap::SUSPEND].contains(key),
        Input::Mouse(..) | Input::Paste(_) => true,
        Input::Resize(_) | Input::Elapsed(_) | Input::Answer(..) => false,
    }
}

fn bounded(size: Size) -> Size {
    Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height))
}
