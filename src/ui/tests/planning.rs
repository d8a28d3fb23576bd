//! What each key does while planning.

use super::player::{PLAIN, Player, equip, me, position};
use crate::combat::Fight;
use crate::game::SeatId;
use crate::rules::{Element, Rules};
use crate::table::Table;

/// Returns the opponent.
fn play_to_the_first_duel(table: &mut Table) -> SeatId {
    loop {
        table.play_round(Fight::resolve);
        if let Some(rival) = table.game()[me()].opponent.owner() {
            table.let_bots_plan();
            return rival;
        }
    }
}

#[test]
fn a_digit_buys_a_neutral_card_as_the_element_chosen_and_enter_repeats_the_choice() {
    let mut player = Player::with("");
    player.keys("1").shows("Choose an element").keys("5").shows("Bought: Earth").keys("4 <Enter>");
    let seat = player.saved_seat();
    assert_eq!(seat.pieces.iter().map(|piece| piece.avatar.main()).collect::<Vec<_>>(), [Element::Earth; 2]);
    assert_eq!(seat.shop.map(|card| card.is_none()), [true, false, false, true, false]);
    assert_eq!(seat.gold, 20 - 2 * Rules::shipped().shop.neutral_price);
}

#[test]
fn esc_leaves_the_element_dialog_without_buying_and_never_changes_the_game() {
    let before = position("d4 tank fire");
    let mut player = Player::at(&before, PLAIN);
    player.keys("1 <Esc>").lacks("Choose an element").keys("gd4 <Enter> h <Esc> <Esc> <Esc>");
    assert!(!player.session.is_over());
    assert_eq!(player.restart(), before);
}

#[test]
fn d_rerolls_f_freezes_and_x_buys_xp_in_either_case() {
    let rules = Rules::shipped();
    let before = position("").game()[me()].clone();
    for keys in ["dfx", "DFX"] {
        let seat = Player::with("").keys(keys).shows("FROZEN").saved_seat();
        assert_eq!(seat.gold, 20 - rules.shop.reroll_price - rules.levels.xp_price);
        assert_eq!((seat.deals, seat.frozen), (before.deals + 1, true));
        assert!((seat.level, seat.xp) > (before.level, before.xp));
    }
    assert!(!Player::with("").keys("ff").shows("thawed").saved_seat().frozen);
}

#[test]
fn the_smallest_screen_offers_both_upgrading_and_fielding_and_prices_a_reroll() {
    let price = format!("Reroll {}g", Rules::shipped().shop.reroll_price);
    let mut player = Player::with("bench1 tank ice, d4 tank ice");
    player.shows("W field  E sell  U upgrade").shows(&price);
    player.keys("gd4").shows("W bench  E sell  U upgrade").shows(&price);
    player.keys("f").shows("FROZEN").keys("<size 120x36>").shows("FROZEN").shows(&price);
}

#[test]
fn a_refused_key_says_why() {
    let mut broke = position("");
    broke.game_mut().edit(me(), |seat, _| seat.gold = 0);
    let mut player = Player::at(&broke, PLAIN);
    for (key, reason) in [("d", "gold"), ("x", "gold"), ("1", "gold"), ("e", "bench1"), ("a", "nobody"), ("gz", "a1")] {
        let screen = player.keys(key).screen();
        assert!(screen.lines().nth(22).unwrap().contains(reason), "after {key}:\n{screen}");
    }
    assert_eq!(player.restart(), broke);
}

#[test]
fn arrows_and_hjkl_move_the_cursor_over_both_halves() {
    for [left, down, up, right] in [["<Left>", "<Down>", "<Up>", "<Right>"], ["h", "j", "k", "l"]] {
        let mut player = Player::with("");
        player.keys("gd4").keys(left).shows("c4 empty").keys(down).shows("c3 empty").keys(right).shows("d3 empty");
        player.keys(up).keys(up).shows("d5 ").keys("gd1").keys(down).shows("Nobody selected");
    }
}

#[test]
fn enter_picks_up_puts_down_and_swaps_and_g_takes_the_avatar_along() {
    let mut player = Player::with("bench1 tank fire, c2 archer ice");
    assert_eq!(player.keys("<Enter> gc4 <Enter>").saved_avatars(), "c2 archer ice, c4 tank fire");
    assert_eq!(player.keys("gc4 <Enter> jj <Enter>").saved_avatars(), "c2 tank fire, c4 archer ice");
    assert_eq!(player.keys("gc4 <Enter> g9 <Enter>").saved_avatars(), "bench9 archer ice, c2 tank fire");
}

#[test]
fn an_avatar_cannot_be_put_down_in_the_opponents_half() {
    let mut player = Player::with("d4 tank fire");
    assert_eq!(player.keys("gd4 <Enter> ga5 <Enter>").shows("put back").saved_avatars(), "d4 tank fire");
}

#[test]
fn w_fields_an_avatar_and_benches_it_again() {
    let mut player = Player::with("bench1 tank fire");
    player.keys("w").shows("Squad 1/").shows("BENCH 0/9").keys("w").shows("Squad 0/").shows("BENCH 1/9");
}

#[test]
fn after_a_purchase_the_cursor_is_on_the_new_avatar() {
    let mut player = Player::with("bench1 tank fire");
    assert_eq!(player.keys("1 6 e").shows("Sold: Ice").saved_avatars(), "bench1 tank fire");
}

#[test]
fn z_undoes_a_sale_for_five_seconds_and_counts_them_down() {
    let mut player = Player::with("bench1 tank fire");
    player
        .keys("e")
        .shows("Gold 21")
        .shows("Z undoes the sale for 5 s")
        .keys("<wait 4999>")
        .shows("Z undoes the sale for 1 s");
    player.keys("z").shows("Gold 20").shows("BENCH 1/9");
    player.keys("e <wait 5000>").lacks("Z undo").keys("z").shows("too late");
    assert_eq!(player.saved_avatars(), "");
}

#[test]
fn a_fills_the_board_from_the_bench() {
    Player::with("bench1 tank fire, bench2 archer ice").keys("a").shows("Squad 2/").shows("BENCH 0/9");
}

#[test]
fn tab_scouts_each_other_player_in_turn_and_shift_tab_goes_back() {
    let mut player = Player::with("");
    let mut seen: Vec<String> = (0..7).map(|_| player.keys("<Tab>").shows("THEIR TRAITS").screen()).collect();
    player.keys("<Tab>").lacks("THEIR TRAITS");
    assert_eq!(player.keys("<S-Tab>").screen(), seen[6]);
    player.keys("<Esc>").lacks("THEIR TRAITS");
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 7);
}

#[test]
fn v_shows_the_range_overlay_and_esc_clears_it() {
    Player::with("b2 archer ice").keys("gb2 v").shows("Range of b2").keys("<Esc>").lacks("Range of");
}

#[test]
fn i_t_m_p_and_the_question_mark_open_dialogs_that_esc_closes() {
    let mut player = Player::with("bench1 tank fire");
    let before = player.screen();
    for (key, title) in [("i", "Tank ★ on bench1"), ("t", "Codex"), ("m", "Log"), ("p", "Paused"), ("?", "Help")] {
        assert_eq!(player.keys(key).shows(&format!("╭ {title}")).keys("<Esc>").screen(), before);
    }
}

#[test]
fn o_turns_the_board_round_and_that_is_remembered() {
    let mut player = Player::with("a1 tank fire, g4 archer ice");
    let is_upright = |player: &Player| {
        let corner = player.find("■Fi★1");
        let front = player.find("▲Ic★1");
        (corner.x < front.x, corner.y > front.y)
    };
    assert_eq!(is_upright(&player), (true, true));
    player.keys("o").restart();
    assert_eq!(is_upright(&player), (false, false));
}

#[test]
fn q_and_ctrl_c_quit_even_from_a_dialog_or_a_screen_that_is_too_small() {
    for situation in ["", "1", "p", "?", "<Space>", "<size 20x5>", "<size 0x0>"] {
        for key in ["q", "<C-c>"] {
            let mut player = Player::with("d4 tank fire");
            assert!(!player.keys(situation).session.is_over());
            assert!(player.keys(key).session.is_over(), "{situation} {key}");
        }
    }
}

#[test]
fn a_new_game_asks_before_it_replaces_an_unfinished_one() {
    let mut player = Player::with("d4 tank fire");
    player.keys("p kk <Enter>").shows("Continue").keys("j <Enter>").shows("would be lost").keys("<Enter>");
    assert_eq!(player.saved_avatars(), "d4 tank fire");
    player.keys("p kk <Enter> j <Enter> j <Enter>").shows("Round 1");
    assert_eq!(player.saved_avatars(), "");
}

#[test]
fn the_top_bar_gives_the_range_of_what_the_round_pays() {
    let mut table = position("c4 tank earth+fire+ice");
    play_to_the_first_duel(&mut table);
    table.game_mut().edit(me(), |seat, _| (seat.gold, seat.streak) = (0, -6));
    let economy = &table.game().rules().economy;
    let most = economy.income + economy.streak_gold.last().unwrap();
    Player::at(&table, PLAIN).shows(&format!("Gold 0 +{}-{most} next", economy.income));
}

#[test]
fn the_briefing_counts_the_enemies_that_counter_the_squad() {
    let mut table = position("c4 tank earth+fire+ice");
    let rival = play_to_the_first_duel(&mut table);
    equip(&mut table, rival, "c4 tank ice, d4 tank ice, d2 archer wind");
    Player::at(&table, PLAIN).keys("gg1").shows("element Ice").shows("elements: 1");
}
