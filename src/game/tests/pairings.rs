//! Who meets whom, with any number alive.

use proptest::prelude::*;

use super::positions::won_by;
use crate::combat::{Group, Setup};
use crate::game::{Command, Game, Opponent, SeatId};
use crate::rules::tests::seeded;
use crate::rules::{Element, Rules};

/// A game in round 3 with so many seats left, each with an avatar and life enough for many draws.
fn game_of(alive: usize, seed: u64) -> Game {
    let mut game = Game::new(Rules::shipped(), seed);
    for offset in 0..8 {
        let seat = SeatId::wrapping(seed % 8 + offset as u64 * 3);
        game.apply(seat, &Command::Buy { slot: 1, element: Element::all().nth(offset % 6) }).unwrap();
        game.edit(seat, |seat, _| seat.life = if offset < alive { 1000 } else { 1 });
    }
    (0..2).for_each(|_| game.finish_round(None));
    assert_eq!(game.living().count(), alive);
    game
}

#[test]
fn eight_players_meet_everybody_about_equally_often() {
    let mut game = game_of(8, 1);
    (0..27).for_each(|_| game.finish_round(None));
    for (seat, other) in SeatId::all().flat_map(|seat| SeatId::all().map(move |other| (seat, other))) {
        assert!(seat == other || (3..=5).contains(&game[seat].meetings[other]), "{:?}", game[seat].meetings);
    }
}

#[test]
fn a_ghost_is_a_full_copy_of_a_board_and_has_no_effect_on_its_owner() {
    let mut game = game_of(3, 1);
    game.fight(won_by(Some(Group::A)));
    let index = game.fights().iter().position(|fight| matches!(fight.away, Opponent::Ghost(_))).unwrap();
    let fight = game.fights()[index].clone();
    let mut reversed = game.clone();
    let owner = fight.away.owner().unwrap();
    assert_eq!(fight.setup, Setup::duel(fight.setup.seed, game[fight.home].lineup(), game[owner].lineup()));
    reversed.fights[index].outcome.winner = Some(Group::B);
    game.settle();
    reversed.settle();
    assert_eq!(game[owner], reversed[owner]);
    assert!(game[fight.home].life > reversed[fight.home].life);
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn every_living_player_gets_exactly_one_result_against_the_announced_opponent(seed: u64) {
        for alive in 2..=8 {
            let mut game = game_of(alive, seed);
            for round in 3..12 {
                let before = game.clone();
                game.fight(won_by(None));
                prop_assert_eq!(game.fights().len(), alive.div_ceil(2));
                game.settle();
                for seat in SeatId::all() {
                    let fights = game.fights().iter().filter(|fight| fight.group_of(seat).is_some()).count();
                    let result = game[seat].last_result.filter(|result| result.round == round);
                    let playing = before[seat].is_playing();
                    prop_assert_eq!(fights, usize::from(playing));
                    prop_assert_eq!(result.map(|result| result.opponent), playing.then_some(before[seat].opponent));
                    let damage = fights as i32 * game.rules().base_damage(round);
                    prop_assert_eq!(before[seat].life - game[seat].life, damage);
                }
            }
        }
    }

    #[test]
    fn nobody_meets_the_same_opponent_twice_running_if_another_pairing_exists(seed: u64) {
        for alive in 3..=8 {
            let mut game = game_of(alive, seed);
            for _ in 0..20 {
                let before = game.clone();
                game.finish_round(None);
                prop_assert!(game.living().all(|seat| game[seat].opponent.owner() != before[seat].opponent.owner()));
            }
        }
    }
}
