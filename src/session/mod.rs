//! One player's sitting: the interface, the game that they are in, and their files. A local terminal, an SSH connection
//! and a key script each drive one [`Session`].

pub mod allowance;
pub mod background;
pub mod bots;
mod files;
mod games;
mod inputs;
mod job_worker;
mod launch;
pub mod locking;
pub mod log;
pub mod message;
pub mod multiplayer;
mod new_games;
mod online;
mod requests;
mod save_pause;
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

pub use launch::{Launch, Start};

use crate::table::{Millis, Table};
use crate::ui::settings::Settings;
use crate::ui::{App, HostInfo, Input, NewGameKind, ScreenToOpen, Sound, TableView, ranks};
use files::Files;
use job_worker::JobWorker;
use message::{Mailbox, Message};
use multiplayer::Client;
use seating::Seating;

/// A larger terminal gets a picture of this size.
pub const LARGEST: Size = Size::new(500, 200);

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
        if let Start::New(NewGameKind::Ranked(rank)) = start
            && let Some(refusal) = ranks::refusal(rank, &self.app.host_info().progress)
        {
            bail!(refusal);
        }
        match start {
            Start::Title => self.rejoin(),
            Start::Show(screen) => self.app.open(*screen),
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
        self.sync_interface();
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

    /// Acts on a message from another thread. Those about the terminal are the event loop's business.
    pub fn take_news(&mut self, message: Message) {
        match message {
            Message::Changed => self.refresh(),
            Message::GameStarted(game, seat) => self.join_shared_game(game, seat),
            Message::ResultRecorded => self.reload_progress(),
            Message::Chat(line) => self.app.hear(line),
            Message::StorageFault(fault) => self.set_storage_fault(fault),
            Message::SharedGameFault(warning) => self.set_warning(warning),
            Message::Open(screen) => self.show(*screen),
            Message::Panic(panic) => std::panic::resume_unwind(panic),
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
        self.sync_interface();
        self.release_held_inputs();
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
        self.sync_interface();
    }

    /// Says on the message line why the terminal could not do what was asked.
    pub fn refuse(&mut self, reason: &str) {
        self.app.refuse(reason);
    }

    /// Gives up the other threads, so that a test need not pass on their answers.
    #[cfg(test)]
    pub fn do_jobs_on_the_spot(&mut self) {
        self.mailbox = None;
    }

    /// Leaves any game or lobby, saves, waits for the disk, and returns a fault if one remains.
    pub fn close(&mut self) -> Option<String> {
        self.handle_last_inputs();
        self.leave_table();
        if let Some(client) = &self.client {
            client.disconnect();
        }
        self.files.take()?.storage.finish()
    }
}

fn bounded(size: Size) -> Size {
    Size::new(size.width.min(LARGEST.width), size.height.min(LARGEST.height))
}
