//! The event loop on a link that is slow or silent.

use std::io;
use std::time::Duration;

use ratatui::layout::Size;

use crate::session::message::{Mailbox, Message};
use crate::session::{Session, Start};
use crate::terminal::event_loop::{self, Link};
use crate::ui::tests::player::{PLAIN, SMALL, launch};
use crate::ui::{NewGameKind, Sound};

/// Takes one frame and is then congested for good.
#[derive(Default)]
struct Stalled {
    frames: usize,
}

impl Link for Stalled {
    type Permit = ();

    fn wait_for_turn(&mut self) {}

    fn send(&mut self, _: &[u8]) -> io::Result<()> {
        self.frames += 1;
        Ok(())
    }

    fn is_congested(&self) -> bool {
        self.frames > 0
    }

    fn idle_limit(&self) -> Option<Duration> {
        Some(Duration::from_millis(200))
    }

    fn play(&mut self, _: Sound, _: u8) -> bool {
        false
    }

    fn suspend(&mut self) -> Option<Size> {
        None
    }
}

#[test]
fn nothing_is_drawn_for_a_stalled_link_and_a_silent_player_is_sent_away() {
    let mut session = Session::new(launch(PLAIN), SMALL);
    let mut link = Stalled::default();
    session.start(Start::New(NewGameKind::Ordinary)).unwrap();
    let (mailbox, messages) = Mailbox::open();
    (0..500).for_each(|_| mailbox.send(Message::Bytes(b"k".to_vec())));
    assert_eq!(event_loop::run(&mut session, &messages, &mut link), Some("You were idle for too long."));
    assert_eq!(link.frames, 1);
}
