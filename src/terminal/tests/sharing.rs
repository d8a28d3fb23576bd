//! The clock of a shared game, which belongs to its room and to none of its players.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use tempfile::TempDir;

use super::player::{PLAIN, Player, SMALL, equip, launch};
use crate::game::{Phase, SeatId};
use crate::rules::{Difficulty, Rules};
use crate::session::Session;
use crate::session::Start;
use crate::session::hall::{Hall, Room};
use crate::table::{Clock, GameOptions, Name, Table};
use crate::terminal::event_loop::Event;

/// Ann and Bo in round 1, with an hour on the clock.
struct Pair {
    ann: Player,
    bo: Player,
    room: Arc<Room>,
    anns_seat: SeatId,
    _home: TempDir,
}

impl Pair {
    fn new() -> Self {
        let home = TempDir::new().unwrap();
        let hall = Hall::open(home.path(), Rules::shipped()).unwrap();
        let name = |name: &str| Name::from(name.to_owned());
        let [ann, bo] = ["Ann", "Bo"].map(|login| {
            let (events, inbox) = mpsc::channel();
            (hall.visit(None, name(login), events), inbox)
        });
        let terms = GameOptions { difficulty: Difficulty::Normal, clock: Clock::Seconds(3600), daily: None };
        ann.0.create(name("Ann"), true, terms);
        bo.0.join(name("Bo"), &bo.0.lounge().listed[0].code).unwrap();
        ann.0.start().unwrap();
        let [(ann, room, anns_seat), (bo, ..)] = [ann, bo].map(|(visit, inbox)| {
            let Ok(Event::Seat(room, seat)) = inbox.try_recv() else { panic!("no seat was offered") };
            room.change(|lobby| equip(lobby, seat, "bench1 tank fire, bench2 healer fire, d2 archer fire"));
            let mut player = Player::with("");
            player.session = Session::visiting(launch(PLAIN), SMALL, visit, Duration::ZERO);
            player.session.start(Start::Title).unwrap();
            player.session.sit_with_others(Arc::clone(&room), seat);
            (player, room, seat)
        });
        Self { ann, bo, room, anns_seat, _home: home }
    }

    /// Lets the phase's time run out.
    fn expire(&mut self) -> &mut Player {
        self.room.change(|lobby| lobby.advance(lobby.time_left().unwrap()));
        self.bo.session.refresh();
        self.ann.session.refresh();
        self.ann.keys("")
    }
}

#[test]
fn the_clock_can_be_neither_paused_nor_changed_and_its_end_closes_every_dialog() {
    let mut pair = Pair::new();
    pair.ann.keys("p j <Right>").shows("the game goes on").shows("cannot be changed");
    pair.bo.keys("?").shows("next page");
    assert_eq!(pair.room.look(|lobby| lobby.options().clock), Clock::Seconds(3600));
    pair.expire().shows("Enter skip").lacks("the game goes on");
    pair.bo.keys("").shows("Enter skip").lacks("next page");
}

#[test]
fn an_avatar_in_hand_goes_back_when_the_clock_ends() {
    let mut pair = Pair::new();
    pair.ann.keys("gd2 <Enter> ga1").shows("put back");
    pair.expire();
    pair.expire().shows("Round 2").lacks("put back");
    let seat = pair.room.look(|lobby| lobby.game()[pair.anns_seat].clone());
    assert!(seat.at("d2".parse().unwrap()).is_some() && seat.at("a1".parse().unwrap()).is_none());
}

#[test]
fn a_draft_that_the_clock_interrupts_is_offered_in_the_next_round() {
    let mut pair = Pair::new();
    pair.ann.keys("gd2 u 3").shows("[2 Review]");
    pair.expire().lacks("Review");
    pair.expire().shows("An unfinished upgrade").keys("<Enter>").shows("[2 Review]");
}

#[test]
fn somebody_who_pauses_the_fight_holds_up_the_rest_only_until_its_time_is_over() {
    let mut pair = Pair::new();
    pair.expire();
    pair.bo.keys("p");
    pair.ann.keys("<Enter>").shows("Waiting for Bo.");
    assert!(pair.room.look(Table::time_left).is_some());
    pair.expire().shows("Round 2");
    pair.bo.keys("").shows("Round 2");
}

#[test]
fn somebody_who_drops_out_is_waited_for_and_then_played_by_a_bot() {
    let mut pair = Pair::new();
    pair.bo.keys("<Space>");
    pair.room.attend(pair.anns_seat, None);
    assert_eq!(pair.room.look(|lobby| lobby.game().phase()), Phase::Planning);
    pair.room.change(Table::end_phase_if_ready);
    assert_eq!(pair.room.look(|lobby| lobby.game().phase()), Phase::Combat);
}

#[test]
fn the_standings_stay_up_for_the_fallen_until_they_choose_to_spectate() {
    let mut pair = Pair::new();
    let (ann, bo) = (pair.anns_seat, SeatId::wrapping(pair.anns_seat.index() as u64 + 1));
    pair.room.change(|lobby| {
        lobby.game_mut().edit(ann, |seat, pool| {
            seat.life = 1;
            seat.pieces.drain(..).for_each(|piece| pool[piece.avatar.main()] += 1);
        });
        assert!(lobby.occupant(bo).person.is_some());
    });
    pair.expire();
    pair.expire().shows("You placed 8th");
    pair.expire().shows("You placed 8th");
    pair.expire().shows("You placed 8th").keys("s <wait 1>").shows("Spectating");
    pair.expire().lacks("You placed 8th").shows("pause");
}
