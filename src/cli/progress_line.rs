//! Long work: a progress line on standard error, and Ctrl-C as a request to stop with what there is.

use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::lab::simulation::Watcher;

pub struct ProgressLine {
    bar: ProgressBar,
    is_stopped: Arc<AtomicBool>,
}

impl ProgressLine {
    /// For a known number of `things`, such as games.
    pub fn counting(total: u64, things: &str) -> Result<Self> {
        Self::start(ProgressBar::new(total), &format!("{{wide_bar}} {{pos}}/{{len}} {things}, {{eta}} left"))
    }

    /// For work that goes through named stages.
    pub fn of_stages() -> Result<Self> {
        Self::start(ProgressBar::no_length(), "{elapsed_precise} {msg}: {human_pos}")
    }

    fn start(bar: ProgressBar, template: &str) -> Result<Self> {
        let is_stopped = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_stopped))?;
        }
        Ok(Self { bar: bar.with_style(ProgressStyle::with_template(template)?), is_stopped })
    }

    pub fn was_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Watcher for ProgressLine {
    fn begin(&self, stage: &str) {
        self.bar.set_position(0);
        self.bar.set_message(stage.to_owned());
    }

    fn go_on(&self) -> bool {
        self.bar.inc(1);
        !self.was_stopped()
    }
}

/// Says on standard error that the work was cut short, and what there is of it.
pub fn tell_interrupted(what_is_left: &str) {
    let _ = writeln!(std::io::stderr(), "elements: interrupted {what_is_left}");
}
