//! Upgrades: what they consume, and what they give.

use super::positions::{me, place, rich_game};
use crate::game::{Command, Rejection};
use crate::rules::Element::{Earth, Fire, Ice, Wind};
use crate::rules::{Role, Rules};

#[test]
fn an_upgrade_is_never_automatic() {
    let mut game = rich_game(Rules::shipped());
    game.stock(&[Fire; 9]);
    game.finish_round(None);
    assert_eq!(game[me()].pieces.iter().map(|piece| piece.avatar.stars()).collect::<Vec<_>>(), [1; 9]);
}

#[test]
fn a_second_star_consumes_2_of_any_role_and_adds_a_chosen_element() {
    let mut game = rich_game(Rules::shipped());
    let at = game.field(Role::Archer, Fire, "c2");
    game.stock(&[Fire, Ice]);
    assert_eq!(game.promote(at, Wind), Err(Rejection::NotEnoughCopies { element: Fire, missing: 1 }));
    game.recruit(Role::Healer, Fire);
    assert_eq!(game.promote(at, Fire), Err(Rejection::HasElement(Fire)));
    let gold = game[me()].gold;
    game.promote(at, Wind).unwrap();
    assert_eq!(game.roster(), ["bench2 tank ice", "c2 archer fire+wind"]);
    assert_eq!((game[me()].gold, game[me()].unlocked[Wind]), (gold, true));
}

#[test]
fn a_third_star_consumes_3_of_both_elements_and_is_the_last() {
    let mut game = rich_game(Rules::shipped());
    let at = place("bench1");
    game.stock(&[Fire; 3]);
    game.promote(at, Wind).unwrap();
    game.stock(&[Fire, Fire, Fire, Wind, Wind]);
    assert_eq!(game.promote(at, Ice), Err(Rejection::NotEnoughCopies { element: Wind, missing: 1 }));
    game.stock(&[Wind]);
    game.promote(at, Ice).unwrap();
    assert_eq!(game.roster(), ["bench1 tank fire+wind+ice"]);
    assert_eq!((game.promote(at, Earth), game[me()].unlocked_count()), (Err(Rejection::MaxStars), 0));
}

#[test]
fn the_new_element_takes_a_token_and_every_second_consumed_one_returns() {
    let mut game = rich_game(Rules::edited(|set| set.upgrades.tokens_per_return = 2));
    game.stock(&[Fire; 3]);
    game.edit(me(), |_, pool| pool[Ice] = 0);
    assert_eq!(game.promote(place("bench1"), Ice), Err(Rejection::PoolEmpty(Ice)));
    game.promote(place("bench1"), Wind).unwrap();
    assert_eq!((game.pool()[Fire], game.pool()[Wind]), (98, 99));
}

#[test]
fn the_bench_is_consumed_first_unless_the_player_chooses() {
    let mut game = rich_game(Rules::shipped());
    let at = game.field(Role::Archer, Fire, "a1");
    game.field(Role::Healer, Fire, "b1");
    game.stock(&[Fire, Fire, Ice]);
    let consuming = |places: &[&str]| {
        let mut game = game.clone();
        let consume = Some(places.iter().copied().map(place).collect());
        game.order(Command::Upgrade { at, element: Wind, consume }).map(|()| game.roster())
    };
    assert_eq!(consuming(&["b1", "bench2"]).unwrap(), ["bench1 tank fire", "bench3 tank ice", "a1 archer fire+wind"]);
    for places in [&["b1"][..], &["b1", "b1"], &["a1", "b1"], &["b1", "bench3"], &["b1", "bench1", "bench2"]] {
        assert_eq!(consuming(places), Err(Rejection::BadConsume(2)), "{places:?}");
    }
    game.promote(at, Wind).unwrap();
    assert_eq!(game.roster(), ["bench3 tank ice", "a1 archer fire+wind", "b1 healer fire"]);
}
