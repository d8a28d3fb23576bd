//! The clock, readiness, several people and their stand-ins.

use super::tables::{lobby, lobby_at, seat};
use crate::game::{Command, Phase, Rejection, SeatId};
use crate::lobby::{Action, Clock, Lobby, Name};
use crate::rules::{Difficulty, Element, Rules, TICK_MS};

const BUY: Action = Action::Play(Command::Buy { slot: 1, element: Some(Element::Fire) });

fn moment(lobby: &Lobby) -> (u32, Phase) {
    (lobby.game().round(), lobby.game().phase())
}

#[test]
fn a_solo_game_has_seven_bots_that_have_already_planned() {
    let lobby = lobby(1, Clock::Off);
    let bots = SeatId::all().filter(|&seat| lobby.sitter(seat).person.is_none());
    assert_eq!(bots.filter(|&seat| !lobby.game()[seat].board().is_empty()).count(), 7);
    assert!(lobby.game()[seat(0)].pieces.is_empty() && !lobby.is_shared());
}

#[test]
fn planning_lasts_30_seconds_and_the_clock_restarts_each_round() {
    let mut lobby = lobby(1, Clock::Seconds(Rules::shipped().game.planning_seconds));
    assert!(!lobby.advance(29_999));
    assert!(lobby.advance(1));
    assert!(!lobby.advance(u64::MAX), "a solo fight waits for its watcher");
    assert_eq!(moment(&lobby), (1, Phase::Combat));
    lobby.act(seat(0), Action::Watched).unwrap();
    assert_eq!((moment(&lobby), lobby.time_left()), ((2, Phase::Planning), Some(30_000)));
}

#[test]
fn with_the_clock_off_planning_lasts_until_ready() {
    let mut lobby = lobby(1, Clock::Seconds(30));
    lobby.set_clock(Clock::Off);
    assert!(!lobby.advance(u64::MAX));
    assert_eq!(lobby.act(seat(0), Action::Watched), Err(Rejection::WrongPhase));
    lobby.act(seat(0), Action::Ready).unwrap();
    assert_eq!(moment(&lobby), (1, Phase::Combat));
    for action in [Action::Ready, Action::Arrange, BUY] {
        assert_eq!(lobby.act(seat(0), action), Err(Rejection::WrongPhase));
    }
}

#[test]
fn a_clock_is_off_or_a_plausible_number_of_seconds() {
    let clocks = [" OFF ", "45", "0", "3601", "soon"].map(|word| word.parse().ok());
    assert_eq!(clocks, [Some(Clock::Off), Some(Clock::Seconds(45)), None, None, None]);
}

#[test]
fn several_people_move_on_when_all_are_done() {
    let mut lobby = lobby(3, Clock::Off);
    for (action, next) in [(Action::Ready, (1, Phase::Combat)), (Action::Watched, (2, Phase::Planning))] {
        let now = moment(&lobby);
        for index in [0, 2, 0] {
            lobby.act(seat(index), action.clone()).unwrap();
        }
        assert_eq!((moment(&lobby), lobby.awaited().collect::<Vec<_>>()), (now, vec![seat(1)]));
        lobby.act(seat(1), action).unwrap();
        assert_eq!(moment(&lobby), next);
    }
}

#[test]
fn a_shared_fight_ends_by_itself_after_the_longest_bout() {
    let mut lobby = lobby(2, Clock::Seconds(10));
    lobby.advance(10_000);
    let longest = lobby.game().bouts().iter().map(|bout| bout.outcome.ticks * TICK_MS).max().unwrap();
    assert!(!lobby.advance(longest.into()));
    assert!(lobby.advance(10_000));
    assert_eq!(moment(&lobby), (2, Phase::Planning));
}

#[test]
fn a_stand_in_plays_for_the_absent_only_when_planning_ends() {
    let mut left = lobby(2, Clock::Off);
    left.update_person(seat(1), |person| person.present = false);
    let mut returned = left.clone();
    returned.update_person(seat(1), |person| person.present = true);
    returned.act(seat(1), Action::Ready).unwrap();
    for (mut lobby, played_for) in [(left, true), (returned, false)] {
        lobby.act(seat(0), Action::Ready).unwrap();
        assert_eq!((moment(&lobby), !lobby.game()[seat(1)].pieces.is_empty()), ((1, Phase::Combat), played_for));
    }
}

#[test]
fn the_last_awaited_person_leaving_starts_the_fight() {
    let mut lobby = lobby(2, Clock::Off);
    lobby.act(seat(0), Action::Ready).unwrap();
    lobby.update_person(seat(1), |person| person.present = false);
    assert_eq!(moment(&lobby), (1, Phase::Combat));
}

#[test]
fn rounds_pass_by_themselves_once_every_person_is_out() {
    let mut lobby = lobby(1, Clock::Off);
    lobby.game_mut().edit(seat(0), |seat, _| seat.life = 1);
    lobby.act(seat(0), Action::Ready).unwrap();
    lobby.act(seat(0), Action::Watched).unwrap();
    assert_eq!(lobby.act(seat(0), Action::Ready), Err(Rejection::GameOver));
    assert!(lobby.advance(60_000));
    assert_eq!(moment(&lobby), (3, Phase::Planning));
}

#[test]
fn only_easy_and_normal_bots_show_their_boards_as_they_stand() {
    for (difficulty, open) in [(Difficulty::Easy, true), (Difficulty::Normal, true), (Difficulty::Hard, false)] {
        let mut lobby = lobby_at(difficulty, 0, 2, Clock::Off);
        lobby.act(seat(1), BUY).unwrap();
        lobby.act(seat(1), Action::Arrange).unwrap();
        let sees = |seer: u64, owner: u64| !lobby.view(seat(seer)).board_of(seat(owner)).is_empty();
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
