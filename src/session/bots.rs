//! Runs the bots' jobs on a pool of threads that every game in the process shares.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, LazyLock};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::background::{self, Priority};
use crate::game::{GameEvent, Phase};
use crate::table::{BotJob, BotJobId, BotPlans, Table};

/// One thread for each core. A job is one round of one game, and jobs start in the order in which they came.
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let builder = ThreadPoolBuilder::new().thread_name(|index| format!("bots-{index}"));
    let builder = builder.start_handler(|_| background::lower_this_threads_priority(Priority::Background));
    // Without a handler, a panic in one game's job would abort the whole process.
    builder.panic_handler(|_| {}).build().expect("threads for the bots can be started")
});

static JOBS_WAITING: AtomicUsize = AtomicUsize::new(0);

/// The rounds whose bots have not begun to plan.
pub fn jobs_waiting() -> usize {
    JOBS_WAITING.load(Ordering::Relaxed)
}

/// A job that the pool has been given. If this is dropped before the job starts, the job is skipped.
struct StartedJob {
    result: Receiver<thread::Result<BotPlans>>,
    _still_wanted: Arc<()>,
}

impl StartedJob {
    fn new(job: BotJob, when_done: impl FnOnce() + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let still_wanted = Arc::new(());
        let wanted = Arc::downgrade(&still_wanted);
        JOBS_WAITING.fetch_add(1, Ordering::Relaxed);
        POOL.spawn(move || {
            JOBS_WAITING.fetch_sub(1, Ordering::Relaxed);
            if wanted.strong_count() == 0 {
                return;
            }
            let result = catch_unwind(AssertUnwindSafe(|| job.run()));
            if sender.send(result).is_ok() {
                when_done();
            }
        });
        Self { result, _still_wanted: still_wanted }
    }
}

/// A bot's panic goes on in the thread that takes its result, so that the game does not wait for it for ever.
fn plans_of(result: thread::Result<BotPlans>) -> BotPlans {
    result.unwrap_or_else(|panic| resume_unwind(panic))
}

/// Keeps the next job of one table running on the pool.
#[derive(Default)]
pub struct BotScheduler {
    started: Option<(BotJobId, StartedJob)>,
}

impl BotScheduler {
    /// Applies the plans that the table waits for if they are ready, and starts its next job. It never blocks. Call it
    /// after every change to the table, and after `when_done` has been called from the pool.
    pub fn poll(&mut self, table: &mut Table, when_done: impl FnOnce() + Send + 'static) -> Vec<GameEvent> {
        let mut events = Vec::new();
        if let Some((id, job)) = &self.started
            && table.waits_for(*id)
            && let Ok(result) = job.result.try_recv()
        {
            self.started = None;
            events = table.apply_bot_plans(plans_of(result));
        }
        let next = table.next_bot_job_id();
        if next != self.started.as_ref().map(|(id, _)| *id) {
            self.started = next.zip(table.next_bot_job().map(|job| StartedJob::new(job, when_done)));
        }
        events
    }
}

/// Plays a game to its end, and waits for that. It is one job for each round, so that other games get their turns.
pub fn play_out_on_the_pool(table: &mut Table) {
    while table.game().phase() != Phase::Over {
        if table.waits_for_bots()
            && let Some(job) = table.next_bot_job()
        {
            let job = StartedJob::new(job, || {});
            let result = job.result.recv().expect("the pool runs every job that is still wanted");
            table.apply_bot_plans(plans_of(result));
        } else {
            table.end_phase();
        }
    }
}
