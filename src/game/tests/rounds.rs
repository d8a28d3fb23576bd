//! The Wilds, damage to players, and places.

use super::positions::{me, new_game, place, rich_game, won_by};
use crate::combat::{Fight, Group};
use crate::game::{Game, Opponent, Phase, SeatId};
use crate::rules::Element::{Fire, Ice, Wind};
use crate::rules::{Role, Rules};

#[test]
fn eight_players_start_with_100_life() {
    let game = new_game();
    assert_eq!(game.living().map(|seat| game[seat].life).collect::<Vec<_>>(), [100; 8]);
}

#[test]
fn in_rounds_1_and_2_each_player_fights_a_copy_of_the_wilds() {
    let mut game = new_game();
    for round in 0..2 {
        game.fight(Fight::resolve);
        let creatures = game.rules().wilds.rounds[round].len();
        assert_eq!(game.fights().len(), 8);
        assert!(
            game.fights().iter().all(|fight| fight.away == Opponent::Wilds && fight.setup.units.len() == creatures)
        );
        game.settle();
        assert_eq!(game[me()].last_result.unwrap().damage_taken, 2 + creatures as i32);
    }
    assert!(game.living().all(|seat| matches!(game[seat].opponent, Opponent::Player(_))));
}

#[test]
fn a_draw_costs_base_damage_which_is_2_and_rises_by_1_every_four_rounds() {
    let mut game = new_game();
    for expected in [2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5] {
        let life = game[me()].life;
        game.finish_round(None);
        assert!(SeatId::all().all(|seat| game[seat].life == life - expected));
    }
    assert_eq!(game.rules().base_damage(9999), *game.rules().game.base_damage.last().unwrap());
}

#[test]
fn the_loser_takes_base_damage_plus_the_winners_surviving_stars() {
    let mut game = rich_game(Rules::shipped());
    game.pass_the_wilds();
    for hex in ["a1", "b1", "c1"] {
        game.field(Role::Tank, Fire, hex);
    }
    game.stock(&[Fire, Fire]);
    game.promote(place("a1"), Wind).unwrap();
    let loser = game[me()].opponent.owner().unwrap();
    game.fight(|rules, setup| {
        let mut outcome = won_by(Some(Group::A))(rules, setup);
        outcome.units.iter_mut().filter(|unit| unit.start.column() == 2).for_each(|unit| unit.life = 0);
        outcome
    });
    game.settle();
    assert_eq!((game[me()].life, game[loser].life), (100, 100 - 2 - 3));
}

#[test]
fn players_who_fall_together_rank_by_life_then_by_life_before() {
    let mut game = new_game();
    for (seat, life) in SeatId::all().zip([2, 1, 3, 50, 50, 50, 50, 50]) {
        game.edit(seat, |seat, _| seat.life = life);
    }
    game.fight(won_by(None));
    // The third seat loses to the Wilds outright, and so ends below the first although it began above.
    game.fights[2].outcome.winner = Some(Group::B);
    game.fights[2].outcome.units.truncate(2);
    game.settle();
    let fallen: Vec<_> = SeatId::all().take(4).map(|seat| (game[seat].life, game[seat].placement)).collect();
    assert_eq!(fallen, [(0, Some(6)), (-1, Some(8)), (-1, Some(7)), (48, None)]);
}

#[test]
fn the_last_one_alive_wins_and_so_does_the_best_of_the_last_to_fall() {
    for life in [50, 2] {
        let mut game: Game = new_game();
        SeatId::all().for_each(|seat| game.edit(seat, |seat, _| seat.life = 1));
        game.set(|seat| seat.life = life);
        game.finish_round(None);
        assert_eq!((game.phase(), game[me()].placement, game.audit()), (Phase::Over, Some(1), Ok(())));
    }
}

#[test]
fn elimination_returns_a_players_tokens() {
    let mut game = rich_game(Rules::shipped());
    game.stock(&[Fire, Fire, Fire, Ice]);
    game.promote(place("bench1"), Wind).unwrap();
    game.set(|seat| seat.life = 1);
    game.finish_round(None);
    assert_eq!((game[me()].placement, game.pool().as_slice()), (Some(8), &[100; 6][..]));
}
