//! A terminal emulator that one thread feeds and a test reads.

use std::sync::{Arc, Mutex};

use super::waiting::eventually;

/// Its clones share one screen.
#[derive(Clone, Default)]
pub struct Emulator(Arc<Mutex<vt100::Parser>>);

impl Emulator {
    pub fn process(&self, bytes: &[u8]) {
        self.0.lock().unwrap().process(bytes);
    }

    pub fn resize(&self, columns: u16, rows: u16) {
        self.0.lock().unwrap().screen_mut().set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
    }

    pub fn screen(&self) -> vt100::Screen {
        self.0.lock().unwrap().screen().clone()
    }

    pub fn text(&self) -> String {
        self.0.lock().unwrap().screen().contents()
    }

    /// If `holds` never does, the test fails and shows the screen.
    #[track_caller]
    pub fn wait_until(&self, what: &str, holds: impl Fn() -> bool) {
        let held = eventually(|| holds().then_some(()));
        assert!(held.is_some(), "waited in vain for {what}:\n{}", self.text());
    }
}
