//! The debugger's what-if: moving avatars in a copy of a fight, the odds, and the search.

use std::sync::mpsc::Receiver;
use std::time::Duration;

use insta::assert_snapshot;

use super::debugger::{LOST, copied, debugging, looking_at};
use super::player::{PLAIN, Player, SMALL, launch};
use crate::combat::Setup;
use crate::rules::{Creature, Rules};
use crate::session::message::{Mailbox, Message};
use crate::session::{Session, Start};
use crate::store::folder::Folder;
use crate::ui::ScreenToOpen;

const AMBUSH: &str = "a: d2 boar; b: d5 wolf";

/// The boar all but never moves, and kills with one blow. It loses from afar, and wins from beside the wolf.
pub fn ambush() -> ScreenToOpen {
    let rules = Rules::edited(|set| {
        set.combat.step_ms = 10_000;
        let boar = &mut set.wilds.creatures[&Creature::BOAR];
        boar.life = 300;
        boar.flat_damage = 5000;
        boar.attack_bonus = 20;
        boar.armour_class = 0;
        boar.attack_ms = 100;
        let wolf = &mut set.wilds.creatures[&Creature::WOLF];
        wolf.life = 100;
        wolf.flat_damage = 100;
        wolf.range = 10;
        wolf.attack_ms = 500;
    });
    ScreenToOpen::Fight { rules: rules.into(), setup: setup(AMBUSH) }
}

fn setup(code: &str) -> Setup {
    code.parse().unwrap()
}

/// Gives the player a session whose jobs run on their own thread, and answer only when the test passes them on.
pub fn in_the_background(player: &mut Player, start: Start) -> Receiver<Message> {
    let (mailbox, messages) = Mailbox::open();
    player.session.close();
    player.session = Session::stored(launch(PLAIN), SMALL, Folder::at(player.home().into()), Duration::ZERO, mailbox);
    player.session.start(start).unwrap();
    messages
}

pub fn pass_on_until(player: &mut Player, messages: &Receiver<Message>, is_done: fn(&str) -> bool) {
    while !is_done(&player.keys("").screen()) {
        if let Message::Input(input) = messages.recv_timeout(Duration::from_secs(60)).unwrap() {
            player.session.handle(input);
        }
    }
}

#[test]
fn moving_an_avatar_shows_the_odds_before_and_after_and_r_puts_it_back() {
    let mut player = looking_at(ambush());
    player.lacks("Win ").keys("w").shows("Win 0% over 300 fights");
    player.keys("<Enter> kk <Enter>").shows("Win 0% → 100% over 300 fights");
    assert_eq!(copied(&mut player).with_seed(0), setup("a: d4 boar; b: d5 wolf"));
    player.keys("<Space> <wait 60000>").shows("1 v 0").keys("r").lacks("→");
    assert_eq!(copied(&mut player), setup(AMBUSH));
}

#[test]
fn only_ones_own_avatars_move_and_only_within_ones_half() {
    let mut player = looking_at(ambush());
    player.keys("w <Enter> kkkk <Enter>").shows("cannot start on");
    player.keys("<Esc> kkk <Enter>").shows("Only your own avatars");
    player.session.take_outputs();
    assert_eq!(copied(&mut player), setup(AMBUSH));
}

#[test]
fn an_avatar_is_dragged_with_the_mouse() {
    let mut player = looking_at(ambush());
    let from = player.keys("w").find("[BOAR");
    player.keys(&format!("<drag {0},{1} {0},{2}>", from.x + 2, from.y, from.y - 4)).shows("0% → 100%");
}

#[test]
fn the_search_makes_the_best_move_and_then_finds_no_better() {
    let mut player = looking_at(ambush());
    player.keys("s").shows("The best single move is d2 to ").shows("0% → 100%").lacks("Searching");
    player.keys("s").shows("No single move does better");
}

#[test]
fn keys_work_during_a_search_and_esc_cancels_it_whatever_it_has_found() {
    let mut player = Player::with("");
    let messages = in_the_background(&mut player, Start::Show(Box::new(ambush())));
    player.keys("s").shows("Searching").shows(" 0%").keys("k");
    pass_on_until(&mut player, &messages, |screen| screen.contains(" 50%  Esc"));
    player.shows("Searching").keys("<Esc>").shows("cancelled");
    // The search may have finished already. The odds of a later change come after whatever it has sent.
    player.keys("j <Enter> j <Enter>");
    pass_on_until(&mut player, &messages, |screen| screen.contains("0% → 0%"));
    player.keys("r");
    pass_on_until(&mut player, &messages, |screen| screen.contains("Win 0% over"));
    player.lacks("Searching").lacks("best single");
    assert_eq!(copied(&mut player), setup(AMBUSH));
}

#[test]
fn the_real_game_is_unchanged_and_shows_no_odds() {
    let squad = "d2 tank fire, c1 archer ice";
    let untouched = Player::with(squad).keys("<Space> <Enter>").restart();
    let mut player = Player::with(squad);
    let messages = in_the_background(&mut player, Start::Continue);
    player.keys("<Space> <Enter> r w <Enter> k <Enter>");
    pass_on_until(&mut player, &messages, |screen| screen.contains("% → "));
    player.shows("% → ").keys("<Esc> <Esc> <Esc>").shows("Round 2").lacks("What if");
    for _ in 0..5 {
        player.keys("v").lacks("Win ").lacks("seeds");
    }
    assert_eq!(player.restart(), untouched);
}

#[test]
fn the_what_if_looks_as_it_did() {
    assert_snapshot!(debugging(LOST).keys("w <Enter> j <Enter>").screen());
}
