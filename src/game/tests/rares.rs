//! Cards whose avatars come with their stars.

use serde_json::{Value, json};

use super::positions::{assert_share, me, patched_game, place};
use crate::game::{Card, Command, Game, Rejection};
use crate::rules::{Avatar, Element};

fn kind(stars: usize, unlocked_elements: usize, share: i32, price: i32) -> Value {
    json!({
        "name": "Rare", "text": "Rare.", "first_round": 2,
        "stars": stars, "unlocked_elements": unlocked_elements, "share": share, "price": price,
    })
}

/// Round 2, with Fire, Water and Wind unlocked.
fn game_with(kinds: Value) -> Game {
    let mut game = patched_game(json!({ "shop": { "sale_loss_per_star": 1, "rare_cards": kinds } }));
    game.set(|seat| seat.unlocked.values_mut().take(3).for_each(|unlocked| *unlocked = true));
    game.finish_round(None);
    game
}

/// Every shop has a rare card in its last slot.
fn game_of_rares(stars: usize, unlocked_elements: usize) -> Game {
    game_with(json!({ "rare": kind(stars, unlocked_elements, 100, 12) }))
}

fn rare_avatars(game: &mut Game) -> Vec<Avatar> {
    game.shops(50).into_iter().flatten().filter_map(Card::rare_avatar).collect()
}

#[test]
fn each_kind_comes_in_its_share_of_shops_or_in_proportion_if_the_shares_pass_100() {
    for (shares, chances) in [([40, 30], [0.4, 0.3]), ([90, 60], [0.6, 0.4])] {
        let mut game = game_with(json!({ "one": kind(2, 0, shares[0], 1), "two": kind(2, 0, shares[1], 2) }));
        let stated_chance = f64::from(game[me()].rare_percent(game.rules(), game.round())) / 100.0;
        let shops = game.shops(4000);
        assert_share(&shops, |shop| shop.iter().any(|card| card.rare.is_some()), stated_chance);
        for (price, chance) in (1..).zip(chances) {
            assert_share(&shops, |shop| shop.iter().any(|card| card.rare.is_some_and(|it| it.price == price)), chance);
        }
        assert!(shops.iter().all(|shop| shop.iter().filter(|card| card.rare.is_some()).count() <= 1));
    }
}

#[test]
fn no_rare_card_comes_before_its_first_round() {
    let mut game = patched_game(json!({ "shop": { "rare_cards": { "rare": kind(2, 0, 100, 1) } } }));
    assert_eq!(rare_avatars(&mut game), []);
    game.finish_round(None);
    assert_eq!(rare_avatars(&mut game).len(), 50);
}

#[test]
fn its_first_elements_are_unlocked_ones_and_the_rest_are_locked() {
    for (unlocked, expected) in [(0, vec![false, false]), (1, vec![true, false, false]), (3, vec![true; 3])] {
        let mut game = game_of_rares(expected.len(), unlocked);
        let avatars = rare_avatars(&mut game);
        assert_eq!(avatars.len(), 50);
        for avatar in avatars {
            assert_eq!(avatar.elements().map(|element| game[me()].unlocked[element]).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn it_has_only_elements_that_the_pool_has_and_does_not_come_if_those_are_too_few() {
    let mut game = game_of_rares(3, 3);
    game.edit(me(), |_, pool| pool.values_mut().take(3).for_each(|tokens| *tokens = 0));
    let avatars = rare_avatars(&mut game);
    assert_eq!(avatars.len(), 50);
    assert!(avatars.iter().flat_map(|avatar| avatar.elements()).all(|element| game.pool()[element] > 0));
    game.edit(me(), |_, pool| pool[Element::Ice] = 0);
    assert_eq!(rare_avatars(&mut game), []);
}

#[test]
fn it_holds_one_token_of_each_of_its_elements_until_it_is_sold() {
    let mut game = game_of_rares(3, 1);
    let avatar = game[me()].shop[4].and_then(Card::rare_avatar).unwrap();
    assert_eq!(game.cost_of(Command::Buy { slot: 5, element: None }), 12);
    assert_eq!(game[me()].pieces[0].avatar, avatar);
    assert!(Element::all().all(|element| game.pool()[element] == 100 - u16::from(avatar.has(element))));
    assert_eq!(game.cost_of(Command::Sell { at: place("bench1") }), -10);
    assert!(game.pool().values().all(|&tokens| tokens == 100));
}

#[test]
fn it_cannot_be_bought_once_any_of_its_elements_has_run_out() {
    let mut game = game_of_rares(3, 1);
    let last = game[me()].shop[4].and_then(Card::rare_avatar).unwrap().elements().last().unwrap();
    game.edit(me(), |_, pool| pool[last] = 0);
    assert_eq!(game.order(Command::Buy { slot: 5, element: None }), Err(Rejection::PoolEmpty(last)));
}

#[test]
fn it_never_takes_the_place_of_a_frozen_card() {
    let mut game = game_of_rares(2, 0);
    game.set(|seat| seat.shop[1] = None);
    let frozen = game[me()].shop;
    game.order(Command::Freeze).unwrap();
    game.finish_round(None);
    assert!(game[me()].shop[1].is_some_and(|card| card.rare.is_some()));
    assert!([0, 2, 3, 4].iter().all(|&slot| game[me()].shop[slot] == frozen[slot]));
}
