//! Rocks, marked hexes and bosses.

use insta::assert_snapshot;

use super::stage::{boss_round, holding, player};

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
fn a_boss_is_announced_named_and_described_and_a_win_tells_the_reward() {
    let mut player = player(&boss_round());
    assert_snapshot!("boss", player.screen());
    player.keys("<Esc>").lacks("Tip").shows("The Ogre: Hit it hard. A win pays 7 gold.");
    player.keys("ge5 i").shows("Hide. Takes 20% less.").keys("<Esc>");
    player.keys("<Space>").shows("vs The Ogre").keys("<Enter>").shows("your reward is 7 gold");
    player.keys("<Esc> r").shows("Round 3 vs The");
}
