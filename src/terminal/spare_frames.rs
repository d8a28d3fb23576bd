//! Frames to draw on, which all players share. Making one for each picture is slow, and keeping one for each player
//! would add a quarter to a server's memory.

use std::sync::Mutex;

use ratatui::buffer::Buffer;

use crate::session::locking::lock;

const MOST_KEPT: usize = 16;

static SPARE: Mutex<Vec<Buffer>> = Mutex::new(Vec::new());

/// Lends a frame of any size, which may still hold somebody else's picture. Drawing sizes and clears it.
pub fn with_frame(draw: impl FnOnce(&mut Buffer)) {
    let mut frame = lock(&SPARE).pop().unwrap_or_default();
    draw(&mut frame);
    let mut spare = lock(&SPARE);
    if spare.len() < MOST_KEPT {
        spare.push(frame);
    }
}
