//! A solo game while its bots plan on the pool.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use ratatui::buffer::Buffer;
use tempfile::TempDir;

use crate::session::message::{Mailbox, Message};
use crate::session::{Session, Start};
use crate::store::folder::Folder;
use crate::table::Table;
use crate::terminal::picture;
use crate::ui::NewGameKind;
use crate::ui::tests::player::{PLAIN, SMALL, launch, me};
use crate::ui::{Input, Key, keymap};

/// Buys two cards, fields them, freezes the shop, and moves the cursor in between.
const TYPED: &str = "11w23klg1wf";

/// A new game whose bots seem to plan until the test lets the session hear from the pool.
struct SlowGame {
    session: Session,
    messages: Receiver<Message>,
    home: TempDir,
}

impl SlowGame {
    fn new() -> Self {
        Self::start(TempDir::new().unwrap(), Start::New(NewGameKind::Ordinary))
    }

    fn start(home: TempDir, start: Start) -> Self {
        let (mailbox, messages) = Mailbox::open();
        let mut session =
            Session::stored(launch(PLAIN), SMALL, Folder::at(home.path().into()), Duration::ZERO, mailbox);
        session.start(start).unwrap();
        Self { session, messages, home }
    }

    fn type_keys(&mut self, keys: &str) {
        for letter in keys.chars() {
            self.session.handle(Input::Key(Key::Char(letter)));
        }
    }

    fn hear_from_the_pool(&mut self) {
        while self.session.waits_for_bots() {
            self.messages.recv_timeout(Duration::from_secs(60)).unwrap();
            self.session.refresh();
        }
    }

    fn screen(&self) -> String {
        let mut frame = Buffer::default();
        self.session.draw(&mut frame);
        picture::text(&frame)
    }

    fn close(&mut self) -> Table {
        assert_eq!(self.session.close(), None);
        Folder::at(self.home.path().into()).find_save().table.unwrap().with_id(0)
    }
}

/// The same game, for a player who waits for the bots before typing.
fn patient_game() -> SlowGame {
    let mut game = SlowGame::new();
    game.hear_from_the_pool();
    game.type_keys(TYPED);
    game
}

#[test]
fn a_long_wait_is_shown_and_stops_the_clock_and_keys_still_work() {
    let mut game = SlowGame::new();
    game.session.handle(Input::Elapsed(100));
    assert!(!game.screen().contains("Bots are thinking"));
    assert_eq!(game.session.wake_in(), Some(200));
    game.session.handle(Input::Elapsed(60_000));
    assert!(game.screen().contains("Bots are thinking"));

    game.type_keys("?");
    assert!(game.screen().contains("next page"));
    game.session.handle(Input::Key(Key::Esc));
    game.hear_from_the_pool();
    assert!(game.screen().contains("Clock waits") && !game.screen().contains("thinking"));
}

#[test]
fn commands_typed_meanwhile_are_carried_out_in_order() {
    let mut game = SlowGame::new();
    game.type_keys(TYPED);
    assert!(game.session.table().unwrap().me().pieces.is_empty());
    game.hear_from_the_pool();

    let mut patient = patient_game();
    assert_eq!(game.screen(), patient.screen());
    let saved = game.close();
    assert!(saved.game()[me()].frozen && saved.game()[me()].pieces.len() == 2);
    assert!(saved == patient.close());
}

#[test]
fn commands_typed_before_an_interrupt_are_saved() {
    let mut game = SlowGame::new();
    game.type_keys(TYPED);
    game.session.handle(Input::Key(keymap::INTERRUPT));
    assert!(game.session.is_over());
    assert!(game.close() == patient_game().close());
}

#[test]
fn a_game_saved_while_the_bots_plan_resumes_as_the_same_game() {
    let mut game = SlowGame::new();
    assert!(game.close().waits_for_bots());
    let mut resumed = SlowGame::start(game.home, Start::Continue);
    resumed.hear_from_the_pool();
    resumed.type_keys(TYPED);
    assert!(resumed.close() == patient_game().close());
}
