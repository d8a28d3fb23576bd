//! A panic on another thread leaves nobody waiting.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::test_server::{TestServer, eventually, play_until};
use crate::lab::jobs::Job;
use crate::session::job_worker::JobWorker;
use crate::session::message::Mailbox;
use crate::ui::Claim;
use crate::ui::tests::player::Player;

#[test]
fn a_jobs_panic_goes_on_in_the_players_thread() {
    let mut player = Player::with("");
    let (mailbox, messages) = Mailbox::open();
    let claim = Claim::default();
    JobWorker::start(mailbox).queue(claim.ticket(), Box::new(Job::Panic));
    let message = messages.recv().unwrap();
    let panic = catch_unwind(AssertUnwindSafe(|| player.session.take_news(message))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"on purpose"));
}

#[test]
fn a_shared_game_that_breaks_off_sends_its_players_away_and_goes_on_after_a_restart() {
    let mut server = TestServer::new();
    let [ann, bo] = server.game(["ann", "bo"]);
    let game = ann.shared_game();
    play_until(&game, |table| table.game().round() == 2);
    eventually(|| !server.multiplayer.files.unfinished_games().is_empty());
    game.break_off_on_panic(|| panic!("on purpose"));
    assert!(ann.is_dismissed() && bo.is_dismissed());
    drop((ann, bo));
    server.visit("ann").shows("Play together");

    server.restart();
    server.visit("ann").wait_for("Round ");
}
