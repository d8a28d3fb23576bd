//! What holds after any commands at all, in Classic and under any mix of augments and twists.

use proptest::prelude::*;
use proptest::sample::select;

use super::positions::{me, rich_game, won_by};
use crate::combat::{Group, Hex};
use crate::game::{Command, Game, Place, Rejection, SeatId};
use crate::rules::augments::Perk;
use crate::rules::tests::{Mix, any_mix, seeded};
use crate::rules::{Element, Gold, Named};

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
        2 => (place(), element()).prop_map(|(at, element)| Command::Attune { at, element }),
        1 => prop_oneof![Just(Command::RedrawAugments), (0..5_usize).prop_map(|slot| Command::ChooseAugment { slot })],
    ]
}

/// A rich game in the round of its last offer, if it has any. The first seat has taken an augment from each before.
fn game_of(mix: Mix) -> Game {
    let mut game = rich_game(mix.rules());
    while game.rules().augments.offers.last().is_some_and(|offer| offer.round > game.round()) {
        game.order(Command::ChooseAugment { slot: 1 }).unwrap();
        game.finish_round(Some(Group::A));
    }
    game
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

/// The most that the rules say a command can pay, after so many upgrades in this round.
fn most_paid_for(game: &Game, command: &Command, upgrades: usize) -> Gold {
    let rules = game.rules();
    let sum_of =
        |perk: Perk, keys| rules.augments_of(keys).filter_map(|augment| augment.perks.get(&perk)).sum::<Gold>();
    match *command {
        Command::Upgrade { .. } if (upgrades as i32) < sum_of(Perk::PaidUpgrades, &game[me()].augments).max(1) => {
            sum_of(Perk::UpgradeGold, &game[me()].augments)
        }
        Command::ChooseAugment { slot } => sum_of(Perk::Gold, &game[me()].offer[slot - 1..slot]),
        _ => 0,
    }
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn the_pool_and_all_tokens_held_keep_their_sum_after_every_command(mix in any_mix(), commands in commands()) {
        let mut game = game_of(mix);
        game.set(|seat| seat.life = 8);
        let usual = if matches!(mix, Mix::Classic) { 100 } else { game.rules().shop.pool_tokens };
        for (index, command) in commands.iter().enumerate() {
            // Refusals are part of the sequence.
            let _ = game.apply(SeatId::wrapping(u64::from(index % 4 == 0)), command);
            if index % 60 == 59 {
                game.finish_round(None);
            }
            for element in Element::all() {
                let all = game.rules().shop.scarce_tokens.get(&element).unwrap_or(&usual);
                prop_assert_eq!(tokens_in_play(&game, element), *all, "after {:?}", command);
            }
            prop_assert_eq!(game.audit(), Ok(()));
        }
    }

    #[test]
    fn no_command_gains_gold_beyond_the_bounded_pay_of_an_augment(mix in any_mix(), commands in commands()) {
        let mut game = game_of(mix);
        for command in commands {
            let before = game.clone();
            if game.order(command.clone()).is_ok() {
                let pay = most_paid_for(&before, &command, before[me()].upgrades.len());
                prop_assert!(cashed_out(&game) <= cashed_out(&before) + pay, "after {command:?}");
            }
        }
    }

    #[test]
    fn upgrading_and_selling_over_and_over_stops_paying(mix in any_mix()) {
        let mut game = game_of(mix);
        let can_upgrade = game[me()].most_stars() > 1;
        prop_assume!(can_upgrade);
        for _ in 0..game[me()].paid_upgrades() {
            game.upgrade_and_sell();
        }
        let gold = game[me()].gold;
        prop_assert_eq!(game.upgrade_and_sell(), (0, 0));
        prop_assert!(game[me()].gold <= gold);
    }

    #[test]
    fn a_refused_command_changes_nothing_and_says_why(mix in any_mix(), commands in commands(), gold in 0..80) {
        let mut game = game_of(mix);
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
    fn every_command_is_refused_in_the_wrong_phase(mix in any_mix(), commands in commands()) {
        let mut fighting = game_of(mix);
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
