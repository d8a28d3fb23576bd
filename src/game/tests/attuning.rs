//! Paying to change an avatar's main element.

use serde_json::json;

use super::positions::{me, patched_game, place};
use crate::game::{Command, Game, Rejection};
use crate::rules::{Element, Role};

/// With a tank of Fire, Ice and Wind on d4.
fn game_with(per_round: i32) -> Game {
    let mut game = patched_game(json!({ "attuning": { "per_round": per_round, "price": 7, "price_step": 2 } }));
    let at = game.field(Role::Tank, Element::Fire, "d4");
    game.stock(&[Element::Fire; 5]);
    game.promote(at, Element::Ice).unwrap();
    game.stock(&[Element::Ice; 3]);
    game.promote(at, Element::Wind).unwrap();
    game
}

fn attune(element: Element) -> Command {
    Command::Attune { at: place("d4"), element }
}

#[test]
fn attuning_swaps_two_elements_and_leaves_the_tokens_and_the_refund() {
    let mut game = game_with(1);
    let before = game.clone();
    game.order(attune(Element::Wind)).unwrap();
    assert_eq!(game.roster(), ["d4 tank wind+ice+fire"]);
    let [old, new] =
        [&before, &game].map(|game| (game[me()].pieces[0].tokens, game[me()].pieces[0].paid, *game.pool()));
    assert_eq!(old, new);
}

#[test]
fn the_limit_is_for_a_round_and_the_price_rises_for_the_game() {
    let mut game = game_with(2);
    assert_eq!([Element::Ice, Element::Fire].map(|element| game.cost_of(attune(element))), [7, 9]);
    assert_eq!(game.order(attune(Element::Ice)), Err(Rejection::AttunedAlready));
    game.finish_round(None);
    assert_eq!(game.cost_of(attune(Element::Ice)), 11);
}

#[test]
fn attuning_needs_the_rule_the_gold_and_another_of_the_avatars_elements() {
    assert_eq!(game_with(0).order(attune(Element::Ice)), Err(Rejection::NoAttuning));
    let mut game = game_with(1);
    for element in [Element::Fire, Element::Water] {
        assert_eq!(game.order(attune(element)), Err(Rejection::CannotAttuneTo(element)));
    }
    game.set(|seat| seat.gold = 6);
    assert_eq!(game.order(attune(Element::Ice)), Err(Rejection::NotEnoughGold { price: 7, gold: 6 }));
}
