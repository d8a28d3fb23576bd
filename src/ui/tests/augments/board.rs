//! Rocks, marked hexes and bosses.

use insta::assert_snapshot;

use super::stage::{boss_round, holding, player, shipped_game};
use crate::combat::Fight;
use crate::ui::tests::player::{equip, me};

#[test]
fn the_board_shows_rocks_ground_and_both_sides_hexes_without_colour() {
    let mut player = player(&holding(&["beacon"]));
    assert_snapshot!("scouting", player.keys("<Tab>").screen());
    player.keys("<Esc> gb4").shows("b4 Quarry: A rock.").shows("b4 rock");
    player.keys("gf5").shows("f5 Quarry: A rock.");
    player.keys("ga1").shows("a1 Your Beacon: Avatars on c2, a1 deal 60% more.");
}

#[test]
fn no_map_hides_a_rock_and_no_avatar_goes_on_one() {
    let mut player = player(&holding(&[]));
    player.keys("gd4");
    for _ in 0..4 {
        assert_eq!(player.keys("v").screen().matches("▄█▄").count(), 2);
    }
    player.keys("<Enter> gb4 <Enter>").shows("There is a rock on b4.");
}

#[test]
fn arranging_does_not_claim_to_answer_a_boss() {
    player(&boss_round()).keys("a").shows("Answering the boss is up to you.");
}

#[test]
fn a_boss_is_announced_named_and_described_and_a_win_tells_the_reward() {
    let mut player = player(&boss_round());
    assert_snapshot!("boss", player.screen());
    player.keys("<Esc>").lacks("Tip").shows("The Ogre: Hit it hard. A win pays 7 gold.");
    player.keys("ge5 i").shows("Hide. Takes 20% less.").keys("<Esc>");
    player.keys("<Space>").shows("vs The Ogre").keys("<Enter>").shows("your reward is 7 gold");
    player.keys("<Esc> r").shows("Round 3 vs The");
}

#[test]
fn a_rivals_hex_names_its_augment_and_where_to_read_of_it() {
    let mut table = boss_round();
    table.play_round(Fight::resolve);
    player(&table).keys("<Esc> ge7").shows("e7 Their Beacon: It acts on this hex. The codex says how.");
}

#[test]
fn a_name_too_long_for_the_recaps_title_stands_below_it() {
    let mut table = shipped_game();
    equip(&mut table, me(), "d4 tank earth");
    let full_life = table.game().rules().game.starting_life;
    while table.game().round() < 11 {
        table.play_round(Fight::resolve);
        table.game_mut().edit(me(), |seat, _| seat.life = full_life);
    }
    let mut player = player(&table);
    let screen = player.keys("<Space> <Enter>").shows("Round 12").screen();
    let starts: Vec<&str> = screen.lines().skip(1).take(2).collect();
    assert!(starts[0].starts_with("Lost") && starts[1].starts_with("to The "), "{screen}");
}

#[test]
fn an_augment_that_helps_nobody_is_marked_and_says_what_it_lacks() {
    let mut table = holding(&["unity"]);
    equip(&mut table, me(), "c4 tank earth, d2 archer earth, e2 archer fire");
    let warning = "! Unity does nothing in fights now. It needs 1 main element, and you have 2.";
    table.game_mut().edit(me(), |seat, _| seat.gold = 0);
    let mut player = player(&table);
    player.shows(warning).keys("s").shows("! Unity does nothing in fights now. It needs 1");
    player.keys("<Esc> ge2 w").shows("Unity").lacks("! Unity");
}
