//! Seeded random input from several people at one server. It may do anything but panic.

use ratatui::buffer::Buffer;

use super::test_server::{TestServer, Visit};
use crate::terminal::picture;
use crate::ui::Input;
use crate::ui::tests::monkey::random_input;
use crate::ui::tests::player::{SMALL, dice};

/// The visitors take turns. Returns the text of every frame.
fn monkeys(visits: &mut [Visit], seed: u64) -> String {
    let mut dice = dice(seed);
    let mut frame = Buffer::default();
    let mut seen = String::new();
    for _ in 0..150 {
        for visit in visits.iter_mut().filter(|visit| !visit.session.is_over()) {
            visit.take_messages();
            visit.session.draw(&mut frame);
            seen += &picture::text(&frame);
            let input = random_input(&mut dice, SMALL);
            let is_resize = matches!(input, Input::Resize(_));
            visit.session.handle(input);
            if is_resize {
                visit.session.draw(&mut frame);
                visit.session.handle(Input::Resize(SMALL));
            }
        }
    }
    seen
}

#[test]
fn random_input_reaches_lobbies_chat_onlookers_the_leaderboard_and_linking() {
    let mut seen = String::new();
    for seed in 0..3 {
        let server = TestServer::new();
        let [mut ann, mut bo] = server.game(["ann", "bo"]);
        for player in [&mut ann, &mut bo] {
            player.keys("p");
            player.choose("Onlookers").keys("<Esc>");
        }
        ann.keys(";");
        let [cy, di] = server.lobby(["cy", "di"]);
        let [mut ed, mut flo, mut gus] = ["ed", "flo", "gus"].map(|login| server.visit(login));
        ed.choose("Play together").choose("Watch ");
        flo.choose("Leaderboard");
        gus.choose("More").choose("See it").choose("Enter a code");
        let mut visits = [ann, bo, cy, di, ed, flo, gus];
        let game = visits[0].shared_game();
        seen += &monkeys(&mut visits, seed);
        assert_eq!(game.snapshot().audit(), Ok(()), "seed {seed}");
    }
    for text in ["Open lobby", "mute somebody", "Watching", "Leaderboard", "link code"] {
        assert!(seen.contains(text), "{text:?} was never reached");
    }
}
