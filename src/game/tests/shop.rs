//! Cards, freezing, unlocking and the pool.

use super::positions::{assert_share, me, new_game, place, rich_game};
use crate::game::{Card, Command, Game, Rejection, SeatId};
use crate::rules::{Element, Named, Role, Rules};

const SAMPLE: usize = 10_000;

fn sample(game: &mut Game) -> Vec<Card> {
    let mut deal = |_| {
        game.set(|seat| seat.gold = 100);
        game.order(Command::Reroll).unwrap();
        game[me()].shop.map(Option::unwrap)
    };
    (0..SAMPLE / 5).flat_map(&mut deal).collect()
}

#[test]
fn a_shop_has_five_cards_and_a_bought_slot_stays_empty() {
    let mut game = new_game();
    let mut shop = game[me()].shop;
    let buy = Command::Buy { slot: 2, element: Some(Element::Ice) };
    assert_eq!(shop.iter().flatten().count(), 5);
    game.order(buy.clone()).unwrap();
    shop[1] = None;
    assert_eq!((game[me()].shop, game.order(buy)), (shop, Err(Rejection::EmptySlot)));
}

#[test]
fn a_frozen_shop_keeps_its_cards_refills_its_gaps_and_thaws() {
    let mut game = rich_game(Rules::shipped());
    // Ice is locked, so no deal could bring this card back.
    let marked = Some(Card::new(Role::Tank, Some(Element::Ice)));
    game.set(|seat| seat.shop = [marked, None, marked, marked, marked]);
    game.order(Command::Freeze).unwrap();
    let mut rerolled = game.clone();
    rerolled.order(Command::Reroll).unwrap();
    assert!(!rerolled[me()].frozen && !rerolled[me()].shop.contains(&marked));
    assert_eq!(rerolled[me()].gold, 1000 - game.rules().shop.reroll_price);

    game.finish_round(None);
    assert_eq!(game[me()].shop.map(|card| card == marked), [true, false, true, true, true]);
    assert!(game[me()].shop[1].is_some() && !game[me()].frozen);
    game.finish_round(None);
    assert!(!game[me()].shop.contains(&marked));
}

#[test]
fn a_neutral_card_costs_1_in_any_element_and_an_element_card_2() {
    let mut game = rich_game(Rules::shipped());
    game.stock(Element::ALL);
    assert_eq!(game[me()].gold, 994);
    assert!(game[me()].pieces.iter().map(|piece| piece.avatar.main()).eq(Element::all()));
    game.set(|seat| seat.shop[0] = Some(Card::new(Role::Healer, Some(Element::Ice))));
    let buy = |slot: usize, element: Option<Element>| Command::Buy { slot, element };
    assert_eq!(game.order(buy(2, None)), Err(Rejection::ElementRequired));
    assert_eq!(game.order(buy(1, Some(Element::Fire))), Err(Rejection::WrongElement(Element::Ice)));
    game.order(buy(1, None)).unwrap();
    assert_eq!((game[me()].gold, game.roster().pop().unwrap()), (992, "bench7 healer ice".into()));
}

#[test]
fn standing_on_the_board_unlocks_an_element_for_good() {
    let mut game = rich_game(Rules::shipped());
    let from = game.recruit(Role::Tank, Element::Wind);
    assert_eq!(game[me()].unlocked_count(), 0);
    game.order(Command::Move { from, to: place("d4") }).unwrap();
    game.order(Command::Sell { at: place("d4") }).unwrap();
    game.finish_round(None);
    assert!(game[me()].unlocked[Element::Wind]);
    assert_eq!((game[me()].unlocked_count(), game[SeatId::wrapping(1)].unlocked_count()), (1, 0));
}

#[test]
fn a_card_is_neutral_with_chance_three_quarters_to_the_n_and_else_unlocked() {
    for unlocked in 0..=6 {
        let mut game = new_game();
        game.set(|seat| Element::all().take(unlocked).for_each(|element| seat.unlocked[element] = true));
        let cards = sample(&mut game);
        assert_share(&cards, |card| card.element.is_none(), 0.75_f64.powi(unlocked as i32));
        assert_share(&cards, |card| card.element.is_some_and(|element| !game[me()].unlocked[element]), 0.0);
        Role::ALL.iter().for_each(|&role| assert_share(&cards, |card| card.role == role, 1.0 / 3.0));
    }
}

#[test]
fn element_cards_are_weighted_by_the_pool_and_neutral_once_it_is_dry() {
    for (fire, ice, chance_of_fire) in [(75, 25, 0.4375 * 0.75), (0, 25, 0.0), (0, 0, 0.0)] {
        let mut game = new_game();
        game.edit(me(), |seat, pool| {
            (seat.unlocked[Element::Fire], seat.unlocked[Element::Ice]) = (true, true);
            (pool[Element::Fire], pool[Element::Ice]) = (fire, ice);
        });
        let cards = sample(&mut game);
        assert_share(&cards, |card| card.element == Some(Element::Fire), chance_of_fire);
        assert_share(&cards, |card| card.element.is_none(), if ice == 0 { 1.0 } else { 0.5625 });
    }
}

#[test]
fn all_players_share_a_pool_of_100_tokens_an_element() {
    let mut game = new_game();
    assert_eq!(game.pool().as_slice(), [100; 6]);
    let buy = Command::Buy { slot: 1, element: Some(Element::Fire) };
    game.edit(me(), |_, pool| pool[Element::Fire] = 1);
    game.apply(SeatId::wrapping(5), &buy).unwrap();
    assert_eq!((game.pool()[Element::Fire], game.order(buy)), (0, Err(Rejection::PoolEmpty(Element::Fire))));
}

#[test]
fn one_players_rerolls_never_change_anothers_cards() {
    let mut busy = new_game();
    let mut calm = new_game();
    let other = SeatId::wrapping(1);
    busy.order(Command::Reroll).unwrap();
    for game in [&mut busy, &mut calm] {
        game.apply(other, &Command::Reroll).unwrap();
    }
    assert_eq!(busy[other].shop, calm[other].shop);
}
