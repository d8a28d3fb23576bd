//! The bench, moves, sales and filling the squad before a fight.

use super::positions::{me, place, rich_game, won_by};
use crate::game::{Command, Rejection};
use crate::rules::Element::{Fire, Ice, Wind};
use crate::rules::{Role, Rules};

#[test]
fn the_bench_has_nine_places() {
    let mut game = rich_game(Rules::shipped());
    game.stock(&[Fire; 9]);
    assert_eq!(game.order(Command::Buy { slot: 2, element: Some(Fire) }), Err(Rejection::BenchFull));
}

#[test]
fn moving_onto_an_occupied_place_swaps_even_on_a_full_board() {
    let mut game = rich_game(Rules::shipped());
    for (role, hex) in [(Role::Tank, "a1"), (Role::Archer, "b1"), (Role::Healer, "c1")] {
        game.field(role, Fire, hex);
    }
    game.stock(&[Ice]);
    for (from, to) in [("a1", "b1"), ("c1", "bench1")] {
        game.order(Command::Move { from: place(from), to: place(to) }).unwrap();
    }
    assert_eq!(game.roster(), ["bench1 healer fire", "a1 archer fire", "b1 tank fire", "c1 tank ice"]);
    assert!(game[me()].unlocked[Ice]);
    let trespass = Command::Move { from: place("a1"), to: place("a5") };
    assert_eq!(game.order(trespass), Err(Rejection::NotYourHalf(place("a5"))));
}

#[test]
fn a_sale_refunds_all_that_was_paid_less_a_loss_for_each_extra_star() {
    let mut game = rich_game(Rules::edited(|set| (set.shop.neutral_price, set.shop.sale_loss_per_star) = (10, 3)));
    game.stock(&[Fire, Fire, Fire, Ice]);
    game.promote(place("bench1"), Wind).unwrap();
    for (at, gold) in [("bench4", 970), ("bench1", 997)] {
        game.order(Command::Sell { at: place(at) }).unwrap();
        assert_eq!(game[me()].gold, gold);
    }
    assert_eq!(game.pool().as_slice(), [100; 6]);
}

#[test]
fn the_last_sale_can_be_undone_once_and_is_offered_for_5_seconds() {
    let mut game = rich_game(Rules::shipped());
    let at = game.field(Role::Tank, Fire, "d4");
    let before = game.clone();
    game.order(Command::Sell { at }).unwrap();
    game.order(Command::UndoSell).unwrap();
    assert!(game == before);
    assert_eq!((game.order(Command::UndoSell), game.rules().game.undo_seconds), (Err(Rejection::NothingToUndo), 5));
}

#[test]
fn an_undo_needs_the_gold_the_tokens_room_and_the_same_planning_phase() {
    let mut sold = rich_game(Rules::shipped());
    let at = sold.recruit(Role::Tank, Fire);
    sold.order(Command::Sell { at }).unwrap();
    let mut games = [(); 4].map(|()| sold.clone());
    games[0].set(|seat| seat.gold = 0);
    games[1].edit(me(), |_, pool| pool[Fire] = 0);
    games[2].stock(&[Ice; 9]);
    games[3].finish_round(None);
    let codes = games.map(|mut game| game.order(Command::UndoSell).unwrap_err().code());
    assert_eq!(codes, ["not_enough_gold", "pool_empty", "bench_full", "nothing_to_undo"]);
}

#[test]
fn free_squad_places_are_filled_strongest_first_without_unlocking() {
    let mut game = rich_game(Rules::shipped());
    game.field(Role::Tank, Fire, "a1");
    game.field(Role::Tank, Wind, "b1");
    game.stock(&[Ice, Ice, Ice, Fire, Fire, Fire, Fire]);
    game.promote(place("bench1"), Wind).unwrap();
    game.promote(place("bench7"), Wind).unwrap();
    game.fight(won_by(None));
    let auto_fielded: Vec<String> = game[me()].auto_fielded.iter().map(|(_, fighter)| fighter.to_string()).collect();
    assert_eq!(auto_fielded, ["tank fire+wind"]);
    assert_eq!((game[me()].last_board.len(), game[me()].unlocked[Ice]), (3, false));
}

#[test]
fn an_empty_board_is_filled_even_with_locked_elements() {
    let mut game = rich_game(Rules::shipped());
    game.stock(&[Fire, Ice, Wind, Wind]);
    game.fight(won_by(None));
    assert_eq!((game[me()].board().len(), game[me()].unlocked_count()), (3, 3));
}
