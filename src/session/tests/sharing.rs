//! The clock of a shared game, which belongs to the game and to none of its players.

use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use tempfile::TempDir;

use crate::game::{Phase, SeatId};
use crate::rules::{Difficulty, Rules};
use crate::session::message::{Mailbox, Message};
use crate::session::multiplayer::{Client, GameLimits, Multiplayer, SharedGame, Visitor};
use crate::session::{Session, Start};
use crate::table::{Clock, GameOptions, Name, Table};
use crate::ui::online::LobbyTerms;
use crate::ui::tests::augments::stage;
use crate::ui::tests::player::{PLAIN, Player, SMALL, equip, launch};

/// Somebody who has connected, and has no session yet.
struct Guest {
    client: Client,
    messages: Receiver<Message>,
}

impl Guest {
    fn connect(multiplayer: &Arc<Multiplayer>, login: &str) -> Self {
        let (mailbox, messages) = Mailbox::open();
        let visitor = Visitor { login: login.to_owned().into(), ..Visitor::default() };
        Self { client: Client::connect(multiplayer, visitor, None, mailbox), messages }
    }

    fn name(&self) -> Name {
        self.client.visitor.login.clone()
    }

    /// Joins the game that has just started, with three avatars.
    fn take_seat(self) -> Player {
        let Ok(Message::GameStarted(id, seat)) = self.messages.try_recv() else { panic!("no seat was offered") };
        let game = self.client.multiplayer.game(id).unwrap();
        edit(&game, |table| equip(table, seat, "bench1 tank fire, bench2 healer fire, d2 archer fire"));
        let mut player = Player::with("");
        player.session = Session::on_server(launch(PLAIN), SMALL, self.client, Duration::ZERO);
        player.session.start(Start::Title).unwrap();
        player.session.join_shared_game(id, seat);
        player
    }
}

/// Ann and Bo in round 1, with an hour on the clock.
struct Pair {
    ann: Player,
    bo: Player,
    game: Arc<SharedGame>,
    anns_seat: SeatId,
    _home: TempDir,
}

impl Pair {
    fn new() -> Self {
        Self::under(Rules::shipped())
    }

    fn under(rules: Arc<Rules>) -> Self {
        let home = TempDir::new().unwrap();
        let multiplayer = Multiplayer::open(home.path(), GameLimits::USUAL).unwrap();
        let ann = Guest::connect(&multiplayer, "Ann");
        let bo = Guest::connect(&multiplayer, "Bo");
        let options = GameOptions::new(Difficulty::Normal, Clock::Seconds(3600));
        ann.client.create_lobby(ann.name(), true, LobbyTerms { rules, options }).unwrap();
        let (lobby, _) = ann.client.status().joined.unwrap();
        bo.client.join_lobby(bo.name(), &lobby.code).unwrap();
        ann.client.start_game().unwrap();
        let ann = ann.take_seat();
        let bo = bo.take_seat();
        let seating = ann.session.seating.as_ref().unwrap();
        let game = Arc::clone(seating.shared_game().unwrap());
        let anns_seat = seating.seat;
        Self { ann, bo, game, anns_seat, _home: home }
    }

    /// Lets the phase's time run out.
    fn expire(&mut self) -> &mut Player {
        self.game.change(|table| Ok(table.advance(table.time_left().unwrap()).unwrap())).unwrap();
        self.game.wait_for_bots();
        self.bo.session.refresh();
        self.ann.session.refresh();
        self.ann.keys("")
    }
}

/// Makes a change that no action could make, once the bots have planned.
fn edit(game: &Arc<SharedGame>, edit: impl FnOnce(&mut Table)) {
    game.wait_for_bots();
    let change = |table: &mut Table| {
        edit(table);
        Ok(Vec::new())
    };
    game.change(change).unwrap();
}

#[test]
fn one_player_can_neither_pause_nor_change_the_clock_and_its_end_closes_every_dialog() {
    let mut pair = Pair::new();
    pair.ann.keys("p j <Right>").shows("the game goes on").shows("cannot be changed");
    pair.bo.keys("?").shows("next page");
    assert_eq!(pair.game.snapshot().options().clock, Clock::Seconds(3600));
    pair.expire().shows("Enter skip").lacks("the game goes on");
    pair.bo.keys("").shows("Enter skip").lacks("next page");
}

#[test]
fn an_avatar_in_hand_goes_back_when_the_clock_ends() {
    let mut pair = Pair::new();
    pair.ann.keys("gd2 <Enter> ga1").shows("put back");
    pair.expire();
    pair.expire().shows("Round 2").lacks("put back");
    let seat = pair.game.snapshot().game()[pair.anns_seat].clone();
    assert!(seat.at("d2".parse().unwrap()).is_some() && seat.at("a1".parse().unwrap()).is_none());
}

#[test]
fn an_upgrade_that_the_clock_interrupts_is_offered_in_the_next_round() {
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
    assert!(pair.game.snapshot().time_left().is_some());
    pair.expire().shows("Round 2");
    pair.bo.keys("").shows("Round 2");
}

#[test]
fn somebody_who_drops_out_is_waited_for_and_then_played_by_a_bot() {
    let mut pair = Pair::new();
    pair.bo.keys("<Space>");
    pair.ann.session.close();
    assert_eq!(pair.game.snapshot().game().phase(), Phase::Planning);
    pair.game.change(|table| Ok(table.end_phase_if_ready())).unwrap();
    pair.game.wait_for_bots();
    assert_eq!(pair.game.snapshot().game().phase(), Phase::Combat);
}

#[test]
fn the_standings_stay_up_for_the_eliminated_until_they_choose_to_spectate() {
    let mut pair = Pair::new();
    let ann = pair.anns_seat;
    let bo = SeatId::wrapping(pair.anns_seat.index() as u64 + 1);
    edit(&pair.game, |table| {
        table.game_mut().edit(ann, |seat, pool| {
            seat.life = 1;
            seat.pieces.drain(..).for_each(|piece| pool[piece.avatar.main()] += 1);
        });
        assert!(table.occupant(bo).person.is_some());
    });
    pair.expire();
    pair.expire().shows("You placed 8th");
    pair.expire().shows("You placed 8th");
    pair.expire().shows("You placed 8th").keys("s <wait 1>").shows("Spectating");
    pair.expire().lacks("You placed 8th").shows("pause");
}

#[test]
fn the_clock_runs_under_an_offer_and_whoever_has_not_chosen_is_told_what_they_got() {
    let mut pair = Pair::under(stage::rules(Some("quarry")));
    pair.ann.keys("").shows("Choose an augment");
    pair.bo.keys("<wait 600> 1").shows("You took").shows("Twist: Quarry");
    pair.expire().lacks("Choose an augment");
    let game = pair.game.snapshot();
    let given = &game.game().rules().augments.list[&game.game()[pair.anns_seat].augments[0]].name;
    pair.ann.shows(&format!("You chose no augment, so you got {given}."));
    pair.bo.keys("").lacks("You chose no augment");
    pair.expire().shows("Round 2").shows(&format!("so you got {given}."));
}
