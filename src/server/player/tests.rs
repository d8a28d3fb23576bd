//! A player's thread, on links that misbehave.

use std::io;
use std::time::Duration;

use ratatui::layout::Size;
use tempfile::TempDir;

use super::play_in_isolation;
use crate::session::Session;
use crate::session::message::{Mailbox, Message};
use crate::store::folder::Folder;
use crate::terminal::event_loop::Link;
use crate::ui::Sound;
use crate::ui::tests::player::{PLAIN, SMALL, launch};

#[derive(Default)]
struct TestLink {
    sent: String,
    turns: usize,
    /// Sending a frame that holds this panics.
    poison: Option<&'static str>,
    idle_limit: Option<Duration>,
}

impl Link for TestLink {
    type Permit = ();

    fn wait_for_turn(&mut self) {
        self.turns += 1;
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let text = String::from_utf8_lossy(bytes);
        assert!(self.poison.is_none_or(|poison| !text.contains(poison)), "a panic on purpose");
        self.sent += &text;
        Ok(())
    }

    fn idle_limit(&self) -> Option<Duration> {
        self.idle_limit
    }

    fn play(&mut self, _: Sound, _: u8) -> bool {
        false
    }

    fn suspend(&mut self) -> Option<Size> {
        None
    }
}

/// Starts a game, and returns what the player was sent once it has ended, with a save left behind.
fn farewell(mut link: TestLink) -> String {
    let home = TempDir::new().unwrap();
    let folder = Folder::at(home.path().into());
    let (mailbox, messages) = Mailbox::open();
    mailbox.send(Message::Bytes(b"\r".to_vec()));
    let open = || Session::stored(launch(PLAIN), SMALL, folder.clone(), Duration::from_secs(3600), mailbox);
    play_in_isolation(open, false, &messages, &mut link);
    assert!(folder.find_save().table.is_some());
    link.sent
}

#[test]
fn a_panic_goes_no_further_than_its_player_whose_game_is_saved() {
    let sent = farewell(TestLink { poison: Some("PLAYERS"), ..TestLink::default() });
    assert!(sent.ends_with("Something went wrong on the server. Your game is saved.\r\n"), "{sent}");
}

#[test]
fn somebody_who_sends_nothing_is_saved_told_and_let_go() {
    let sent = farewell(TestLink { idle_limit: Some(Duration::from_millis(50)), ..TestLink::default() });
    assert!(sent.ends_with("You were idle for too long. Your game is saved.\r\n"), "{sent}");
}

#[test]
fn a_key_is_answered_at_once_and_a_flood_takes_a_turn_for_each_eight_keys() {
    let turns_for = |keys: usize| {
        let (mailbox, messages) = Mailbox::open();
        mailbox.send(Message::Bytes(b"j".repeat(keys)));
        mailbox.send(Message::End);
        let mut link = TestLink::default();
        play_in_isolation(|| Session::new(launch(PLAIN), SMALL), true, &messages, &mut link);
        link.turns
    };
    assert_eq!([1, 2, 3, 80].map(turns_for), [0, 0, 1, 10]);
}
