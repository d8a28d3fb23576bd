//! A panic on another thread leaves nobody waiting.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::test_server::{TestServer, eventually, play_until};
use crate::session::background;
use crate::session::message::{Mailbox, Message};
use crate::ui::tests::player::Player;

#[test]
fn a_panic_in_the_background_goes_on_in_the_players_thread_and_the_game_is_kept() {
    let mut player = Player::with("d4 tank fire");
    player.keys("x");
    let (mailbox, messages) = Mailbox::open();
    background::spawn(|| panic!("on purpose"), move |panic| mailbox.send(Message::Panic(panic)));
    let message = messages.recv().unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| player.session.take_news(message))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"on purpose"));
    assert_eq!(player.saved_seat().level, 4);
}

#[test]
fn a_shared_game_that_breaks_off_sends_its_players_away_and_goes_on_after_a_restart() {
    let mut server = TestServer::new();
    let [ann, bo] = server.game(["ann", "bo"]);
    let game = ann.shared_game();
    play_until(&game, |table| table.game().round() == 2);
    eventually(|| !server.multiplayer.files.unfinished_games().is_empty());
    game.break_off();
    assert!(ann.is_dismissed() && bo.is_dismissed());
    drop((ann, bo));
    server.visit("ann").shows("Play together");

    server.restart();
    server.visit("ann").wait_for("Round ");
}
