//! What holds after any commands at all.

use proptest::prelude::*;
use proptest::sample::select;

use super::positions::{me, rich_game, won_by};
use crate::combat::Hex;
use crate::game::{Command, Game, Place, Rejection, SeatId};
use crate::rules::tests::seeded;
use crate::rules::{Element, Gold, Named, Rules};

/// Few places and mostly two elements, so that swaps and upgrades happen often.
fn command() -> impl Strategy<Value = Command> {
    let hexes = (0..5).map(|row| Place::Board(Hex::new(3, row).unwrap()));
    let place = || select(Place::bench().take(6).chain(hexes.clone()).collect::<Vec<_>>());
    let element = || prop_oneof![9 => select(&Element::ALL[..2]), 1 => select(Element::ALL)];
    let consumed = prop::collection::vec(place(), 0..4).prop_map(|places| places.into_iter().collect());
    prop_oneof![
        8 => (0..7_usize, prop::option::weighted(0.9, element()))
            .prop_map(|(slot, element)| Command::Buy { slot, element }),
        3 => (place(), place()).prop_map(|(from, to)| Command::Move { from, to }),
        1 => place().prop_map(|at| Command::Sell { at }),
        5 => (place(), element(), prop::option::weighted(0.2, consumed))
            .prop_map(|(at, element, consume)| Command::Upgrade { at, element, consume }),
        2 => Just(Command::Reroll),
        2 => select(vec![Command::Freeze, Command::BuyXp, Command::UndoSell, Command::UndoSell]),
    ]
}

fn commands() -> impl Strategy<Value = Vec<Command>> {
    prop::collection::vec(command(), 100..300)
}

fn tokens_in_play(game: &Game, element: Element) -> u16 {
    let pieces = SeatId::all().flat_map(|seat| &game[seat].pieces);
    game.pool()[element] + pieces.map(|piece| piece.tokens[element]).sum::<u16>()
}

/// The gold that the first seat would have after really selling everything.
fn cashed_out(game: &Game) -> Gold {
    let mut game = game.clone();
    while let Some(&piece) = game[me()].pieces.first() {
        game.order(Command::Sell { at: piece.at }).unwrap();
    }
    game[me()].gold
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_pool_and_all_tokens_held_come_to_100_after_every_command(commands in commands()) {
        let mut game = rich_game(Rules::shipped());
        game.set(|seat| seat.life = 8);
        for (index, command) in commands.iter().enumerate() {
            // Refusals are part of the sequence.
            let _ = game.apply(SeatId::wrapping(u64::from(index % 4 == 0)), command);
            if index % 60 == 59 {
                game.finish_round(None);
            }
            prop_assert!(Element::all().all(|element| tokens_in_play(&game, element) == 100), "after {command:?}");
            prop_assert_eq!(game.audit(), Ok(()));
        }
    }

    #[test]
    fn no_sequence_of_buying_upgrading_selling_and_undoing_gains_gold(commands in commands()) {
        let mut game = rich_game(Rules::shipped());
        let mut worth = game[me()].gold;
        for command in commands {
            if game.order(command.clone()).is_ok() {
                prop_assert!(cashed_out(&game) <= worth, "after {command:?}");
                worth = cashed_out(&game);
            }
        }
    }

    #[test]
    fn a_refused_command_changes_nothing_and_says_why(commands in commands(), gold in 0..80) {
        let mut game = rich_game(Rules::shipped());
        game.set(|seat| seat.gold = gold);
        for command in commands {
            let before = game.clone();
            let result = game.order(command.clone());
            prop_assert_eq!(result, before.check(me(), &command));
            if let Err(rejection) = result {
                prop_assert!(game == before, "{command:?}");
                prop_assert!(rejection.to_string().ends_with('.'));
            }
        }
    }

    #[test]
    fn every_command_is_refused_in_the_wrong_phase(commands in commands()) {
        let mut fighting = rich_game(Rules::shipped());
        commands.iter().for_each(|command| _ = fighting.apply(me(), command));
        fighting.fight(won_by(None));
        let mut fallen = fighting.clone();
        fallen.set(|seat| seat.life = 1);
        fallen.settle();
        for (game, rejection) in [(fighting, Rejection::WrongPhase), (fallen, Rejection::GameOver)] {
            let mut after = game.clone();
            prop_assert!(commands.iter().all(|command| after.apply(me(), command) == Err(rejection)));
            prop_assert!(after == game);
        }
    }
}
