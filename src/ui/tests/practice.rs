//! Practice games: live odds, a master's advice, going back, and no record.

use insta::assert_snapshot;

use super::player::{PLAIN, Player, SEED, me};
use crate::rules::{Difficulty, Rules};
use crate::store::folder::Folder;
use crate::table::{Clock, GameOptions, Name, Person, Table};

pub fn table() -> Table {
    let options = GameOptions { practice: true, ..GameOptions::new(Difficulty::Normal, Clock::Off) };
    let mut table = Table::new(Rules::shipped(), SEED, options, vec![(Name::default(), Person::new(None))]);
    table.let_bots_plan();
    table
}

fn practising() -> Player {
    Player::at(&table(), PLAIN).coached()
}

#[test]
fn the_title_starts_one_and_it_never_gets_a_clock() {
    let mut player = Player::with("");
    player.keys("p kk <Enter> kkk <Enter> <Enter> j <Enter>").shows("Practice Round 1").shows("asks a master");
    player.keys("11 p j l").shows("cannot be changed");
    let options = player.restart().options().clone();
    assert_eq!((options.practice, options.clock), (true, Clock::Off));
}

#[test]
fn the_odds_follow_the_board() {
    let mut player = practising();
    player.keys("11 w").shows("Win 100%").keys("e").shows("Win 0%");
}

#[test]
fn a_master_says_what_it_would_do_and_enter_does_it() {
    let mut player = practising();
    player.keys("! <Enter> <Space> <Enter> ! <Enter> <Space> <Enter> <size 80x23>");
    let before = player.table();
    assert_snapshot!("advice", player.keys("!").shows("Your chance against").screen());
    assert_eq!(player.keys("<Esc>").table(), before);
    assert_ne!(player.keys("! <Enter>").table().game()[me()].lineup(), before.game()[me()].lineup());
}

#[test]
fn a_round_is_taken_back_to_its_fight_or_to_its_start() {
    let mut player = practising();
    let start = player.table();
    let planned = player.keys("11 w").table();
    assert_snapshot!("go_back", player.keys("<Space> <Enter> 21 <Backspace>").screen());
    assert_eq!(player.keys("<Enter>").shows("Round 1").table(), planned);
    assert_eq!(player.keys("<Space> <Enter> <Backspace> j <Enter>").table(), start);
    assert_eq!(player.keys("11 <Backspace> <Enter>").restart(), start);
}

#[test]
fn it_leaves_no_record_and_its_last_round_can_be_taken_back() {
    let mut player = Player::at(&table(), PLAIN);
    player.keys(&"<Space> <Enter>".repeat(30)).shows("Practice, ").keys("<Backspace> <Enter>").shows("Gold");
    assert!(player.restart().game()[me()].is_playing());
    player.keys("<Space> <Enter>").shows("STANDINGS").session.close();
    let folder = Folder::at(player.home().into());
    assert!(folder.replays().is_empty() && !folder.archive_path().exists() && folder.find_save().table.is_none());
}

#[test]
fn a_real_game_has_none_of_it() {
    let mut player = Player::with("d4 tank fire").coached();
    player
        .keys("j")
        .lacks("Win ")
        .keys("!")
        .shows("for practice games")
        .keys("<Backspace>")
        .shows("for practice games");
}
