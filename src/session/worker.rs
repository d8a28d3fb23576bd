//! Runs the interface's slow jobs off the drawing path, one at a time for each player.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use crate::lab::what_if::Job;
use crate::session::hall::lock;
use crate::terminal::event_loop::Event;

/// Searches take turns between their reports, so that however many run, they leave the other cores to the keys.
static SEARCHING: Mutex<()> = Mutex::new(());

/// Which job an answer belongs to.
pub type Ticket = u64;

pub struct Worker {
    jobs: Sender<(Ticket, Box<Job>)>,
    /// The only job that is still wanted.
    current: Arc<AtomicU64>,
}

impl Worker {
    pub fn start(events: Sender<Event>) -> Self {
        let (jobs, inbox) = mpsc::channel::<(Ticket, Box<Job>)>();
        let current = Arc::new(AtomicU64::new(0));
        let wanted = Arc::clone(&current);
        std::thread::spawn(move || {
            let is_wanted = |ticket: Ticket| wanted.load(Ordering::Relaxed) == ticket;
            for (ticket, job) in inbox.into_iter().filter(|&(ticket, _)| is_wanted(ticket)) {
                let take_turn = || job.search.then(|| lock(&SEARCHING));
                let mut turn = take_turn();
                let _ = job.run(|answer| {
                    turn.take();
                    let heard = is_wanted(ticket) && events.send(Event::Answer(ticket, answer)).is_ok();
                    std::thread::yield_now();
                    turn = take_turn();
                    if heard { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            }
        });
        Self { jobs, current }
    }

    /// Starts a job in place of any other.
    pub fn run(&self, job: Box<Job>) {
        let _ = self.jobs.send((self.cancel(), job));
    }

    pub fn cancel(&self) -> Ticket {
        self.current.fetch_add(1, Ordering::Relaxed) + 1
    }

    pub fn is_current(&self, ticket: Ticket) -> bool {
        self.current.load(Ordering::Relaxed) == ticket
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}
