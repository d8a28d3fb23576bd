//! Other layouts, chords, and keys that come at the wrong moment.

use super::player::Player;

#[test]
fn keys_of_other_layouts_act_as_the_key_in_their_place() {
    let expected = Player::with("").keys("2 1 gc4 d x").restart();
    for keys in ["é & пс' в ч", "é & ПС' В Ч", "ě 1 γψč δ χ", "２ １ ㅎㅊ４ ㅇ ㅌ"] {
        let mut player = Player::with("");
        assert_eq!(player.keys(keys).shows("c4 empty").restart(), expected, "{keys}");
    }
}

#[test]
fn a_name_keeps_its_own_letters() {
    let mut player = Player::with("");
    player.keys("p kk <Enter> jjjj <Enter> <Enter> Вé <Enter>");
    assert_eq!(player.session.settings().name.as_str(), "Вé");
}

#[test]
fn a_typed_code_keeps_the_signs_that_are_digits_on_a_french_keyboard() {
    let more = "p kk <Enter> <End> kk <Enter>";
    Player::with("").keys(more).keys("jj <Enter> ab-cd").shows("challenge code").shows("ab-cd");
    Player::with("").keys(more).keys("j <Enter> p a_b-c").shows("fight code").shows("a_b-c");
}

#[test]
fn a_chord_does_not_do_what_its_letter_does() {
    let mut player = Player::with("bench1 tank fire");
    player.keys("<M-e> <M-x>").shows("M-x does nothing here").shows("Gold 20").shows("BENCH 1/9");
}

fn at_the_end_of_a_fight() -> Player {
    let mut player = Player::with("d4 tank fire, c2 archer ice");
    player.keys("gc2 <Space>");
    while !player.screen().contains("Round 2") {
        player.keys("<wait 80>");
    }
    player
}

#[test]
fn a_key_meant_for_a_fight_that_has_just_ended_does_nothing() {
    let mut player = at_the_end_of_a_fight();
    player.keys("<wait 300> <Enter>").shows("had just ended").lacks("put back").shows("Left standing");
    player.keys("<Space>").lacks("Enter skip").keys("<wait 700> <Space>").shows("Enter skip");
}

#[test]
fn other_keys_work_at_once_and_so_does_every_key_after_a_skip() {
    at_the_end_of_a_fight().keys("f <Enter>").shows("FROZEN").shows("put back");
    Player::with("d4 tank fire").keys("<Space> <Enter> <Space>").shows("Round 2").shows("Enter skip");
}
