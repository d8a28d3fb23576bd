//! Passing inputs to the interface, and holding back those that must wait for the bots.

use super::seating::Seating;
use super::{Session, bounded, seeds};
use crate::ui::{Input, keymap};

impl Session {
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

    pub(super) fn waits_for_bots(&self) -> bool {
        self.table().is_some_and(|table| table.waits_for_bots())
    }

    fn must_wait(&self, input: &Input) -> bool {
        self.waits_for_bots() && self.app.could_play(input)
    }

    pub(super) fn release_held_inputs(&mut self) {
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

    /// Blocks until the bots have planned and every held input is handled. Key scripts call this after each step, so
    /// that their frames do not depend on the speed of the machine.
    pub fn wait_for_bots(&mut self) {
        while !self.is_over() && self.waits_for_bots() && self.seating.as_mut().is_some_and(Seating::wait_for_bots) {
            self.autosave();
            self.refresh();
        }
    }

    /// Inputs that are still held were typed before the Ctrl-C or the hang-up, so they count.
    pub(super) fn handle_last_inputs(&mut self) {
        if self.held_inputs.is_empty() {
            return;
        }
        self.has_quit = false;
        self.release_held_inputs();
        self.wait_for_bots();
        self.has_quit = true;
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
