//! What a master would do.

use super::games::{me, new_table};
use crate::combat::Fight;
use crate::game::Command;
use crate::lab::coach::{Advice, AdvisedMove, Reason};
use crate::table::SeatAction;

#[test]
fn advice_can_be_followed_and_ends_as_it_says() {
    let mut table = new_table();
    for _ in 0..6 {
        let advice = Advice::for_seat(&table, me());
        assert!(!advice.commands.contains(&Command::Reroll));
        for command in advice.commands {
            table.act(me(), SeatAction::Play(command)).unwrap();
        }
        let seat = &table.game()[me()];
        assert_eq!((seat.lineup(), seat.gold), (advice.board, advice.gold_left));
        table.play_round(Fight::resolve);
    }
    assert!(table.game()[me()].board().len() >= 3);
}

#[test]
fn an_empty_squad_is_filled_and_the_advice_says_what_that_gains() {
    let advice = Advice::for_seat(&new_table(), me());
    assert!(
        advice.steps.iter().any(|step| matches!(step, AdvisedMove::Buy { reason: Reason::Squad, .. })),
        "{advice:?}"
    );
    assert!(advice.chances[0].wins == 0 && advice.chances[1].share() > 0.5, "{advice:?}");
}
