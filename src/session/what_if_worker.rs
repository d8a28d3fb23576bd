//! Runs the debugger's what-if jobs on a thread of their own, one at a time for each player.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use super::locking::lock;
use super::message::{Mailbox, Message, WhatIfId};
use crate::lab::what_if::Job;

/// Only one search in the process runs at a time, which leaves the other cores to the keys. A search lets go of this
/// whenever it reports progress, so that several take turns.
static SEARCHING: Mutex<()> = Mutex::new(());

pub struct WhatIfWorker {
    jobs: Sender<(WhatIfId, Box<Job>)>,
    /// The only job that is still wanted.
    current: Arc<AtomicU64>,
}

impl WhatIfWorker {
    pub fn start(mailbox: Mailbox) -> Self {
        let (jobs, queue) = mpsc::channel::<(WhatIfId, Box<Job>)>();
        let current = Arc::new(AtomicU64::new(0));
        let wanted = Arc::clone(&current);
        std::thread::spawn(move || {
            for (id, job) in queue {
                work(id, &job, &wanted, &mailbox);
            }
        });
        Self { jobs, current }
    }

    /// Starts a job in place of any other.
    pub fn run(&self, job: Box<Job>) {
        self.cancel();
        let id = self.current.load(Ordering::Relaxed);
        let _ = self.jobs.send((id, job));
    }

    pub fn cancel(&self) {
        self.current.fetch_add(1, Ordering::Relaxed);
    }

    pub fn is_current(&self, id: WhatIfId) -> bool {
        self.current.load(Ordering::Relaxed) == id
    }
}

impl Drop for WhatIfWorker {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Runs a job until it is done or no longer the `wanted` one.
fn work(id: WhatIfId, job: &Job, wanted: &AtomicU64, mailbox: &Mailbox) {
    let is_wanted = || wanted.load(Ordering::Relaxed) == id;
    if !is_wanted() {
        return;
    }
    let take_turn = || job.search.then(|| lock(&SEARCHING));
    let mut turn = take_turn();
    let _ = job.run(|answer| {
        turn.take();
        let was_heard = is_wanted() && mailbox.try_send(Message::WhatIfAnswer(id, answer));
        std::thread::yield_now();
        turn = take_turn();
        if was_heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
}
