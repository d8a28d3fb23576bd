//! Runs the interface's jobs on a thread of their own, one after another for each player.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};

use super::background::{self, Priority};
use super::locking::lock;
use super::message::{Mailbox, Message};
use crate::lab::jobs::{Answer, Job};
use crate::ui::{Input, Ticket};

/// Only one long job and one short job in the process run at a time. Hundreds at once would outweigh the keys, however
/// low the priority of each. Jobs with a progress bar, which take seconds, take turns. The others keep their lock to the
/// end, since a low priority holds back only a thread that has run for a while.
static LONG_JOB: Mutex<()> = Mutex::new(());
static SHORT_JOB: Mutex<()> = Mutex::new(());

struct QueuedJob {
    ticket: Ticket,
    job: Box<Job>,
}

pub struct JobWorker {
    jobs: Sender<QueuedJob>,
}

impl JobWorker {
    pub fn start(mailbox: Mailbox) -> Self {
        let (jobs, queue) = mpsc::channel::<QueuedJob>();
        std::thread::spawn(move || {
            background::lower_this_threads_priority(Priority::Background);
            for QueuedJob { ticket, job } in queue.iter().filter(|queued| queued.ticket.is_wanted()) {
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&ticket, &job, &mailbox))) {
                    mailbox.send(Message::Panic(panic));
                }
            }
        });
        Self { jobs }
    }

    pub fn queue(&self, ticket: Ticket, job: Box<Job>) {
        let _ = self.jobs.send(QueuedJob { ticket, job });
    }
}

/// Runs a job until it is done or no longer wanted.
fn work(ticket: &Ticket, job: &Job, mailbox: &Mailbox) {
    let send = |answer: Answer| mailbox.send(Message::Input(Input::Answer(ticket.clone(), Box::new(answer))));
    let take_turn = || Some(lock(if job.is_long() { &LONG_JOB } else { &SHORT_JOB }));
    let mut turn = take_turn();
    if !ticket.is_wanted() {
        return;
    }
    let mut reported_percent = 0;
    let ending = job.run(&mut |share| {
        if job.shows_progress() {
            drop(turn.take());
            let percent = (share * 100.0) as usize;
            if percent > reported_percent {
                reported_percent = percent;
                send(Answer::Progress { percent });
            }
            std::thread::yield_now();
            turn = take_turn();
        }
        if ticket.is_wanted() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    if let ControlFlow::Continue(answer) = ending {
        send(answer);
    }
}
