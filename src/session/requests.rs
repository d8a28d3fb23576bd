//! Carrying out what the interface asks for.

use super::job_worker::JobWorker;
use super::seating::Seating;
use super::storage::StorageTask;
use super::{Output, Session};
use crate::lab::coach::unwatched;
use crate::lab::history::History;
use crate::lab::jobs::Job;
use crate::ui::{Input, Request, ScreenToOpen, Ticket};

impl Session {
    /// Tells the interface what has happened, and carries out whatever it then asks for.
    pub(super) fn sync_interface(&mut self) {
        self.carry_out_all(Vec::new());
    }

    /// Carries out requests and tells the interface what came of them, until it asks for nothing more.
    pub(super) fn carry_out_all(&mut self, mut requests: Vec<Request>) {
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

    fn start_job(&mut self, ticket: Ticket, job: Box<Job>) {
        if let Some(mailbox) = &self.mailbox {
            let worker = self.job_worker.get_or_insert_with(|| JobWorker::start(mailbox.clone()));
            worker.queue(ticket, job);
        } else {
            let answer = unwatched(|on_progress| job.run(on_progress));
            self.handle(Input::Answer(ticket, Box::new(answer)));
        }
    }
}
