//! Gold and levels.

use super::positions::{me, new_game, place, rich_game};
use crate::combat::Group;
use crate::game::{Command, Game, Rejection};
use crate::rules::{Element, Role, Rules};

#[test]
fn income_is_5_plus_1_for_a_win() {
    let incomes = [Some(Group::A), Some(Group::B), None].map(|winner| new_game().income_with(0, winner));
    assert_eq!(incomes, [6, 5, 5]);
}

#[test]
fn interest_is_1_per_10_gold_held_and_at_most_5() {
    let interest = [9, 10, 19, 20, 49, 50, 200].map(|gold| new_game().income_with(gold, None) - 5);
    assert_eq!(interest, [0, 1, 1, 2, 4, 5, 5]);
}

#[test]
fn streaks_of_wins_or_losses_pay_and_the_wilds_do_not_count() {
    for (winner, sign, base) in [(Group::A, 1, 6), (Group::B, -1, 5)] {
        let mut game = Game::new(Rules::edited(|set| set.economy.streak_gold = vec![0, 0, 2, 7]).into(), 1);
        let bonuses = [(); 6].map(|()| game.income_with(0, Some(winner)) - base);
        assert_eq!((bonuses, game[me()].streak), ([0, 0, 0, 2, 7, 7], 4 * sign));
        assert_eq!((game.income_with(0, None), game[me()].streak), (5, 0));
    }
}

#[test]
fn level_starts_at_3_and_ends_at_9() {
    let mut game = rich_game(Rules::shipped());
    assert_eq!(game[me()].level, 3);
    while game.order(Command::BuyXp).is_ok() {}
    assert_eq!((game[me()].level, game.order(Command::BuyXp)), (9, Err(Rejection::MaxLevel)));
}

#[test]
fn a_round_gives_2_xp_and_4_gold_buys_4() {
    let mut game = rich_game(Rules::edited(|set| set.levels.xp_to_next = vec![7, 100]));
    game.order(Command::BuyXp).unwrap();
    assert_eq!((game[me()].gold, game[me()].xp), (996, 4));
    game.finish_round(None);
    assert_eq!((game[me()].level, game[me()].xp), (3, 6));
    game.finish_round(None);
    assert_eq!((game[me()].level, game[me()].xp), (4, 1));
}

#[test]
fn level_is_the_number_of_avatars_on_the_board() {
    let mut game = rich_game(Rules::shipped());
    for hex in ["a1", "b1", "c1"] {
        game.field(Role::Tank, Element::Fire, hex);
    }
    let fourth = Command::Move { from: game.recruit(Role::Tank, Element::Fire), to: place("d1") };
    assert_eq!(game.order(fourth.clone()), Err(Rejection::BoardFull(3)));
    game.set(|seat| seat.level = 4);
    assert_eq!(game.order(fourth), Ok(()));
}
