//! A late game with everything on the screen at once.

use super::player::{PLAIN, Player, equip, me, new_table};
use crate::combat::Fight;
use crate::game::SeatId;
use crate::rules::Element;
use crate::table::Table;

const NAME: &str = "元素使いの大魔王";
const SIZES: [&str; 3] = ["80x23", "120x36", "200x60"];
const ARMY: &str = "
    b4 tank fire+wind+earth, c4 tank earth+lightning+water, d4 tank ice+water+fire, e4 tank lightning+wind+ice,
    c3 healer water+ice+earth, d3 healer wind+fire+lightning,
    a1 archer lightning+earth+fire, d2 archer fire+water+wind, g1 archer ice+wind+lightning,
    bench1 tank fire, bench2 archer water, bench3 healer wind, bench4 tank lightning, bench5 archer earth,
    bench6 healer ice, bench7 tank fire+ice, bench8 archer wind+earth, bench9 healer water+lightning";

pub fn late_game() -> Table {
    let mut table = new_table(NAME);
    let full = table.game().rules().game.starting_life;
    while table.game().round() < 20 {
        table.play_round(Fight::resolve);
        for seat in SeatId::all() {
            // Nobody may fall, whatever the rules, and the pool must have enough left for two armies.
            table.game_mut().edit(seat, |edited, _| edited.life = full - 4 * seat.index() as i32);
            equip(&mut table, seat, "");
        }
    }
    for seat in [me(), table.game()[me()].opponent.owner().unwrap()] {
        equip(&mut table, seat, ARMY);
    }
    table.game_mut().edit(me(), |seat, _| (seat.gold, seat.xp, seat.streak) = (123, 0, 12));
    table
}

fn starts_with_a_time(row: &str) -> bool {
    row.split_whitespace().next().is_some_and(|word| word.contains('.') && word.parse::<f64>().is_ok())
}

/// Whatever was cut short or drawn over would be missing here.
fn assert_whole(player: &mut Player, table: &Table) {
    let screen = player.screen();
    for (before, after) in screen.match_indices('…').map(|(at, _)| screen.split_at(at)) {
        // The side columns end where the fight's log begins.
        let is_above_the_log = after.lines().nth(1).is_some_and(starts_with_a_time);
        let marks_more_lines = before.ends_with(' ') && is_above_the_log;
        let ends_the_long_name = before.trim_end().ends_with(|last| NAME.contains(last));
        assert!(marks_more_lines || ends_the_long_name, "something is clipped in\n{screen}");
    }
    for seat in SeatId::all().filter(|&seat| seat != me()) {
        player.shows(table.occupant(seat).name.as_str());
    }
    player.shows("» 元素").shows("? help");
}

#[test]
fn crowded_planning_fits_at_every_size() {
    let table = late_game();
    for size in SIZES {
        let mut player = Player::at(&table, PLAIN);
        assert_whole(player.keys(&format!("<size {size}> gd4")), &table);
        player.shows("BENCH 9/9").shows("123").shows("d4 Tank ★★★");
        for element in Element::all() {
            player.shows(&format!("{element} "));
        }
        let stars = player.screen().matches("★3").count() + player.screen().matches("★★★").count();
        assert!(stars > 18, "both armies and the unit panel show three stars:\n{}", player.screen());
        insta::assert_snapshot!(format!("planning_{size}"), player.screen());
    }
}

#[test]
fn a_crowded_fight_fits_at_every_size() {
    let table = late_game();
    for size in SIZES {
        let mut player = Player::at(&table, PLAIN);
        player.keys(&format!("<size {size}> <Space> k")).shows("9 v 9");
        for _ in 0..8 {
            assert_whole(player.keys("<wait 500>"), &table);
        }
        insta::assert_snapshot!(format!("fight_{size}"), player.screen());
    }
}

#[test]
fn no_page_of_a_crowded_game_is_clipped() {
    let table = late_game();
    let mut player = Player::at(&table, PLAIN);
    for place in ARMY.split(',').filter_map(|entry| entry.split_whitespace().next()) {
        assert_whole(player.keys(&format!("g{}", place.trim_start_matches("bench"))), &table);
    }
    for _ in 0..8 {
        assert_whole(player.keys("<Tab>"), &table);
    }
    assert_whole(player.keys("<Space> <Enter>"), &table);
}
