//! The clock, readiness, several people and their stand-ins.

use super::tables::{seat, table, table_at};
use crate::game::{Command, Phase, Rejection, SeatId};
use crate::rules::{Difficulty, Element, Rules, TICK_MS};
use crate::table::{Clock, Name, SeatAction, Table};

const BUY: SeatAction = SeatAction::Play(Command::Buy { slot: 1, element: Some(Element::Fire) });

fn moment(table: &Table) -> (u32, Phase) {
    (table.game().round(), table.game().phase())
}

#[test]
fn a_solo_game_has_seven_bots_that_have_already_planned() {
    let table = table(1, Clock::Off);
    let bots = SeatId::all().filter(|&seat| table.occupant(seat).person.is_none());
    assert_eq!(bots.filter(|&seat| !table.game()[seat].board().is_empty()).count(), 7);
    assert!(table.game()[seat(0)].pieces.is_empty() && !table.is_shared());
}

#[test]
fn planning_lasts_30_seconds_and_the_clock_restarts_each_round() {
    let mut table = table(1, Clock::Seconds(Rules::shipped().game.planning_seconds));
    assert!(table.advance(29_999).is_none());
    assert!(table.advance(1).is_some());
    assert!(table.advance(u64::MAX).is_none(), "a solo fight waits for its watcher");
    assert_eq!(moment(&table), (1, Phase::Combat));
    table.act(seat(0), SeatAction::Watched).unwrap();
    assert_eq!((moment(&table), table.time_left()), ((2, Phase::Planning), Some(30_000)));
}

#[test]
fn with_the_clock_off_planning_lasts_until_ready() {
    let mut table = table(1, Clock::Seconds(30));
    table.set_clock(Clock::Off);
    assert!(table.advance(u64::MAX).is_none());
    assert_eq!(table.act(seat(0), SeatAction::Watched), Err(Rejection::WrongPhase));
    table.act(seat(0), SeatAction::Ready).unwrap();
    assert_eq!(moment(&table), (1, Phase::Combat));
    for action in [SeatAction::Ready, SeatAction::Arrange, BUY] {
        assert_eq!(table.act(seat(0), action), Err(Rejection::WrongPhase));
    }
}

#[test]
fn a_clock_is_off_or_a_plausible_number_of_seconds() {
    let clocks = [" OFF ", "45", "0", "3601", "soon"].map(|word| word.parse().ok());
    assert_eq!(clocks, [Some(Clock::Off), Some(Clock::Seconds(45)), None, None, None]);
}

#[test]
fn several_people_move_on_when_all_are_done() {
    let mut table = table(3, Clock::Off);
    for (action, next) in [(SeatAction::Ready, (1, Phase::Combat)), (SeatAction::Watched, (2, Phase::Planning))] {
        let now = moment(&table);
        for index in [0, 2, 0] {
            table.act(seat(index), action.clone()).unwrap();
        }
        assert_eq!((moment(&table), table.awaited().collect::<Vec<_>>()), (now, vec![seat(1)]));
        table.act(seat(1), action).unwrap();
        assert_eq!(moment(&table), next);
    }
}

#[test]
fn a_shared_fight_ends_by_itself_after_the_longest_fight() {
    let mut table = table(2, Clock::Seconds(10));
    table.advance(10_000);
    let longest = table.game().fights().iter().map(|fight| fight.outcome.ticks * TICK_MS).max().unwrap();
    assert!(table.advance(longest.into()).is_none());
    assert!(table.advance(10_000).is_some());
    assert_eq!(moment(&table), (2, Phase::Planning));
}

#[test]
fn a_stand_in_plays_for_the_absent_only_when_planning_ends() {
    let mut left = table(2, Clock::Off);
    left.update_person(seat(1), |person| person.present = false);
    let mut returned = left.clone();
    returned.update_person(seat(1), |person| person.present = true);
    returned.act(seat(1), SeatAction::Ready).unwrap();
    for (mut table, played_for) in [(left, true), (returned, false)] {
        table.act(seat(0), SeatAction::Ready).unwrap();
        table.let_bots_plan();
        assert_eq!((moment(&table), !table.game()[seat(1)].pieces.is_empty()), ((1, Phase::Combat), played_for));
    }
}

#[test]
fn the_last_awaited_person_leaving_starts_the_fight() {
    let mut table = table(2, Clock::Off);
    table.act(seat(0), SeatAction::Ready).unwrap();
    table.update_person(seat(1), |person| person.present = false);
    table.let_bots_plan();
    assert_eq!(moment(&table), (1, Phase::Combat));
}

#[test]
fn rounds_pass_by_themselves_once_every_person_is_out() {
    let mut table = table(1, Clock::Off);
    table.game_mut().edit(seat(0), |seat, _| seat.life = 1);
    table.act(seat(0), SeatAction::Ready).unwrap();
    table.act(seat(0), SeatAction::Watched).unwrap();
    assert_eq!(table.act(seat(0), SeatAction::Ready), Err(Rejection::GameOver));
    table.let_bots_plan();
    assert!(table.advance(60_000).is_some());
    assert_eq!(moment(&table), (3, Phase::Planning));
}

#[test]
fn only_easy_and_normal_bots_show_their_boards_as_they_stand() {
    for (difficulty, open) in
        [(Difficulty::Easy, true), (Difficulty::Normal, true), (Difficulty::Hard, false), (Difficulty::Master, false)]
    {
        let mut table = table_at(difficulty, 0, 2, Clock::Off);
        table.act(seat(1), BUY).unwrap();
        table.act(seat(1), SeatAction::Arrange).unwrap();
        let sees = |seer: u64, owner: u64| !table.view(seat(seer)).board_of(seat(owner)).is_empty();
        assert_eq!([sees(0, 5), sees(0, 1), sees(1, 1)], [open, false, true]);
    }
}

#[test]
fn a_name_keeps_only_what_is_safe_and_fits() {
    for (typed, kept) in [("  Zoë\u{1b}\u{202e} ", "Zoë"), ("\n", "You"), ("火火火火火火火火火", "火火火火火火火火")]
    {
        assert_eq!(Name::from(typed.to_owned()).as_str(), kept);
    }
}
