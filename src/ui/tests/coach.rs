//! The verdict after a loss, its move on the board, and the review of a whole game.

use insta::assert_snapshot;

use super::debugger::{copied, looking_at};
use super::player::{PLAIN, Player, equip, me, position};
use super::what_if::{ambush, in_the_background, pass_on_until};
use crate::combat::{Fight, Group, Setup};
use crate::game::SeatId;
use crate::rules::Rules;
use crate::session::Start;
use crate::table::Table;
use crate::ui::ScreenToOpen;

/// Round 3, in which the player's archer stands in front and loses, though it would win from behind the tank.
fn misplaced() -> Table {
    let mut table = position("d4 tank earth+ice, d3 archer fire+wind");
    for _ in 0..2 {
        table.play_round(Fight::resolve);
    }
    let rival: SeatId = table.game()[me()].opponent.owner().unwrap();
    equip(&mut table, rival, "d4 tank earth+ice, d2 archer fire+wind");
    equip(&mut table, me(), "a1 tank earth+ice, d4 archer fire+wind");
    table
}

#[test]
fn a_loss_gets_a_verdict_and_one_key_shows_its_move() {
    let mut player = Player::at(&misplaced(), PLAIN).coached();
    assert_snapshot!("verdict", player.keys("<size 80x23> <Space> <Enter>").shows("Misplaced").screen());
    assert_snapshot!("the_move", player.keys("/").shows("The best single move is").shows("% → ").screen());
    player.shows("The bait draws some away").keys("r").lacks("The bait");
    player.keys("<Esc>").shows("Round 4").keys("m").shows("Round 3   Misplaced: this line-up wins");
}

#[test]
fn a_favourite_that_loses_is_called_unlucky_and_is_shown_the_dice() {
    let rules = Rules::shipped();
    let favourite: Setup = "a: d4 tank fire; b: d5 tank lightning".parse().unwrap();
    let is_lost = |setup: &Setup| Fight::resolve(&rules, setup).winner == Some(Group::B);
    let setup = (0..100).map(|seed| favourite.with_seed(seed)).find(is_lost).unwrap();
    let mut player = looking_at(ScreenToOpen::Fight { rules, setup });
    player.keys("e").shows("Unlucky: this line-up wins").shows("THE DICE");
}

#[test]
fn a_player_is_warned_before_a_last_loss_and_told_of_it_afterwards() {
    let mut table = misplaced();
    table.game_mut().edit(me(), |seat, _| seat.life = 1);
    let mut player = Player::at(&table, PLAIN);
    player.shows("You have 1 life, so a loss could knock you out.");
    player.keys("<Space> <Enter>").shows("out in round 3").keys("t").shows("Codex");
    let last_round = player.table().game()[me()].last_result.unwrap().round;
    player.keys("<Esc> s m").shows(&format!("Round {last_round:<3} You are out, in 8th place."));
}

#[test]
fn those_who_go_out_together_are_all_named() {
    let mut table = position("d4 tank earth+ice, d3 archer fire+wind");
    let doomed: Vec<SeatId> = SeatId::all().filter(|&seat| seat != me()).take(3).collect();
    for &seat in &doomed {
        equip(&mut table, seat, "");
        table.game_mut().edit(seat, |seat, _| (seat.life, seat.gold) = (1, 0));
    }
    let mut player = Player::at(&table, PLAIN);
    player.keys("<Space> <Enter>").shows("Out of the game: ");
    for seat in doomed {
        player.shows(&format!("{} (", table.occupant(seat).name));
    }
}

#[test]
fn a_what_ifs_line_up_can_be_taken_to_the_real_board_only_while_planning() {
    let mut player = Player::at(&misplaced(), PLAIN).coached();
    player.keys("<Space> <Enter> r w <Enter> l <Enter>").shows("% → ").shows("A stands your real squad");
    player.keys("a").shows("now stand as they did on that board").shows("Round 4");
    assert_eq!(player.saved_avatars(), "a1 tank earth+ice, e4 archer fire+wind");
    player.keys("ga1 e ge4 e r a").shows("None of these avatars");
    looking_at(ambush()).keys("w").shows("Only this copy changes").keys("a").shows("while you plan a round");
}

#[test]
fn the_game_goes_on_while_the_verdict_is_awaited() {
    let mut player = Player::at(&misplaced(), PLAIN);
    let messages = in_the_background(&mut player, Start::Continue);
    player.keys("<Space> <Enter>").shows("Lost to").lacks("Misplaced").keys("f").shows("thaw").keys("/");
    pass_on_until(&mut player, &messages, |screen| screen.contains("% → "));
    player.shows("The best single move is");
}

#[test]
fn after_a_win_there_is_no_verdict_and_the_key_says_so() {
    let mut player = Player::with("d4 tank earth+ice, d3 archer fire+wind").coached();
    player.keys("<Space> <Enter>").shows("Won vs").lacks("line-up").keys("/").shows("after a lost fight");
}

#[test]
fn a_what_if_shows_a_typical_fight_and_the_key_bar_offers_the_search() {
    let setup = include_str!("../../../docs/examples/lost.txt").parse().unwrap();
    let mut player = looking_at(ScreenToOpen::Fight { rules: Rules::shipped(), setup });
    let real = copied(player.shows("S best move"));
    let shown = copied(player.keys("s").shows("% → "));
    assert_ne!(shown.seed, real.seed);
    assert_eq!(Fight::resolve(&Rules::shipped(), &shown).winner, Some(Group::A));
    assert_eq!(copied(player.keys("r")), real);
}

#[test]
fn the_debugger_makes_the_coachs_move_from_the_real_line_up() {
    let mut player = looking_at(ambush());
    player.shows("Misplaced").keys("w <Enter> j <Enter> /").shows("The best single move is d2 to").shows("0% → 100%");
}

#[test]
fn a_finished_game_is_reviewed_and_each_line_opens_in_the_debugger() {
    let mut player = Player::with("");
    player.keys("11 w");
    while player.table().game()[me()].is_playing() {
        player.keys("<Space> <Enter>");
    }
    player.session.do_jobs_on_the_spot();
    assert_snapshot!("game_review", player.keys("<size 80x23> g").shows("WHAT COST MOST").screen());
    player.keys("<Enter>").shows("What if").shows("Instead: Spend").shows("Its turn: ").shows("% → ");
    player
        .keys("r")
        .lacks("Its turn")
        .lacks("Instead")
        .keys("<Esc> <End> <Enter>")
        .shows("Debugger")
        .shows("Outmatched");
    player.keys("<Esc> <Esc>").shows("STANDINGS");
}

#[test]
fn a_review_shows_its_progress_and_can_be_left() {
    let mut player = Player::with("");
    let messages = in_the_background(&mut player, Start::Continue);
    player.keys(&"<Space> <Enter>".repeat(30)).keys("g").shows("Fighting every round again").shows(" 0%");
    pass_on_until(&mut player, &messages, |screen| !screen.contains(" 0%") || screen.contains("ROUNDS"));
    player.keys("<Esc>").shows("STANDINGS");
}
