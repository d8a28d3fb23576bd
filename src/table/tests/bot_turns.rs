//! A game is the same wherever and whenever its bots plan.

use super::tables::{seat, table, table_at, text_of};
use crate::game::{Command, Phase, Rejection};
use crate::rules::Difficulty;
use crate::store::format::decode;
use crate::table::{BotJob, BotPlans, Clock, SeatAction, Table};

/// Plays a game with one idle person and one stand-in. `schedule` is called after every phase, and must not return
/// while the table waits for bots.
fn play(mut schedule: impl FnMut(&mut Table)) -> String {
    let mut table = table_at(Difficulty::Normal, 0, 2, Clock::Off);
    table.set_present(seat(1), false);
    while table.game().phase() != Phase::Over {
        table.end_phase();
        schedule(&mut table);
    }
    text_of(&table)
}

fn plan_on_another_thread(table: &Table) -> BotPlans {
    let job = table.next_bot_job().unwrap();
    std::thread::spawn(move || job.run()).join().unwrap()
}

#[test]
fn a_game_is_the_same_however_its_bots_are_scheduled() {
    let mut played_out = table_at(Difficulty::Normal, 0, 2, Clock::Off);
    played_out.set_present(seat(1), false);
    played_out.play_out();
    let expected = text_of(&played_out);

    let on_the_spot = play(|table| {
        table.let_bots_plan();
    });
    assert!(on_the_spot == expected);

    let mut planned_early = None;
    let mut early_plans_used = 0;
    let during_the_fight = play(|table| {
        if let Some(plans) = planned_early.take() {
            table.apply_bot_plans(plans);
            assert!(!table.waits_for_bots());
            early_plans_used += 1;
        }
        while table.waits_for_bots() {
            table.apply_bot_plans(plan_on_another_thread(table));
        }
        planned_early = table.next_bot_job().map(BotJob::run);
    });
    assert!(during_the_fight == expected && early_plans_used > 0);

    let saved_and_loaded_meanwhile = play(|table| {
        while table.waits_for_bots() {
            *table = decode(&text_of(table)).unwrap();
            table.apply_bot_plans(plan_on_another_thread(table));
        }
    });
    assert!(saved_and_loaded_meanwhile == expected);
}

#[test]
fn a_table_that_waits_for_bots_takes_no_action_and_no_time() {
    let mut table = table(1, Clock::Seconds(30));
    table.end_phase();
    table.end_phase();
    let waiting = table.clone();
    assert!(waiting.waits_for_bots());
    assert_eq!(table.act(seat(0), SeatAction::Play(Command::Freeze)), Err(Rejection::WrongPhase));
    assert_eq!(table.advance(60_000), None);
    assert!(table == waiting);
}

#[test]
fn plans_are_applied_only_in_their_own_round_and_only_once() {
    let mut table = table(1, Clock::Off);
    table.end_phase();
    let [too_early, in_time, too_late] = [(); 3].map(|()| plan_on_another_thread(&table));
    let fighting = table.clone();
    table.apply_bot_plans(too_early);
    assert!(table == fighting);

    table.end_phase();
    table.apply_bot_plans(in_time);
    assert!(!table.waits_for_bots());
    table.end_phase();
    table.end_phase();
    let a_round_later = table.clone();
    table.apply_bot_plans(too_late);
    assert!(table == a_round_later);
}
