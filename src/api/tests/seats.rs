//! A caller that holds several seats.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::caller::{Caller, list};

/// The first game is the one that [`Caller::rich`] opens.
const GAME: u64 = 2;

fn with_seats(seats: usize) -> Caller {
    let mut caller = Caller::rich(|_| {});
    caller.accepts(&json!({ "op": "new", "seed": 6, "seats": seats, "difficulty": "easy" }));
    caller
}

fn request(op: &str, seat: usize) -> Value {
    json!({ "op": op, "game": GAME, "seat": seat })
}

fn act(seat: usize, kind: &str) -> Value {
    json!({ "op": "act", "game": GAME, "seat": seat, "action": { "type": kind } })
}

fn field_an_avatar(seat: usize) -> Value {
    let actions =
        json!([{ "type": "buy", "slot": 1, "element": "ice" }, { "type": "move", "from": "bench1", "to": "d4" }]);
    json!({ "op": "act", "game": GAME, "seat": seat, "actions": actions })
}

fn state(caller: &mut Caller, seat: usize) -> Value {
    caller.accepts(&request("state", seat))["state"].take()
}

fn opponent(state: &Value, seat: usize) -> &Value {
    list(&state["opponents"]).iter().find(|opponent| opponent["seat"] == seat).unwrap()
}

#[test]
fn every_player_has_a_name_of_their_own_and_bots_take_the_other_seats() {
    for seats in 1..=8 {
        let last = state(&mut with_seats(seats), seats - 1);
        let opponents = list(&last["opponents"]);
        let names: BTreeSet<_> = opponents.iter().chain([&last]).map(|player| player["name"].as_str()).collect();
        assert_eq!(names.len(), 8);
        assert_eq!(last["seat"], seats - 1);
        assert_eq!(opponents.iter().filter(|opponent| opponent["seat"].is_null()).count(), 8 - seats);
        assert!(opponents.iter().all(|opponent| opponent["seat"].is_null() != opponent["style"].is_null()));
    }
}

#[test]
fn seats_that_the_caller_cannot_have_or_does_not_hold_are_refused() {
    let mut caller = with_seats(2);
    for seats in [json!(0), json!(9), json!(-1), json!("2")] {
        assert_eq!(caller.ask(&json!({ "op": "new", "seats": seats }))["error"]["code"], "bad_request");
    }
    for refused in [request("close", 2), request("state", 2), request("legal", 2), act(2, "fight")] {
        let expected = json!({ "code": "unknown_seat", "message": "You hold seats 0 to 1 in game 2." });
        assert_eq!(caller.ask(&refused)["error"], expected);
    }
    assert_eq!(caller.accepts(&json!({ "op": "state", "game": GAME }))["state"]["seat"], 0);
    assert_eq!(caller.accepts(&request("close", 1))["state"]["seat"], 1);
    assert_eq!(caller.ask(&request("state", 0))["error"]["code"], "unknown_game");
}

#[test]
fn a_seat_sees_another_only_as_it_last_fought() {
    let mut caller = with_seats(2);
    caller.accepts(&field_an_avatar(1));
    let before = caller.accepts(&request("state", 0));
    assert_eq!(before["events"], json!([]));
    assert_eq!(opponent(&before["state"], 1)["board"], json!([]));
    caller.accepts(&act(1, "fight"));
    let after = caller.accepts(&act(0, "fight"));
    assert_eq!(opponent(&after["state"], 1)["board"][0]["at"], "d4");
    assert_eq!(opponent(&after["state"], 1)["board_is_live"], false);
}

#[test]
fn a_seat_that_has_sent_fight_can_do_nothing_until_all_have() {
    let mut caller = with_seats(3);
    let waiting = caller.accepts(&act(1, "fight"))["state"].take();
    assert_eq!(json!([waiting["round"], waiting["waiting_for"]]), json!([1, [0, 2]]));
    assert_eq!(caller.accepts(&request("legal", 1))["actions"], json!([]));
    for kind in ["fight", "freeze", "arrange"] {
        assert_eq!(caller.ask(&act(1, kind))["error"]["code"], "waiting");
    }
    assert_eq!(caller.accepts(&act(2, "fight"))["state"]["round"], 1);
    let fought = caller.accepts(&act(0, "fight"))["state"].take();
    assert_eq!(json!([fought["round"], fought["waiting_for"]]), json!([2, [0, 1, 2]]));
    caller.accepts(&act(1, "freeze"));
}

#[test]
fn each_seat_gets_a_rounds_events_once_and_a_refusal_loses_none() {
    let mut caller = with_seats(2);
    caller.accepts(&act(0, "fight"));
    let last_to_fight = caller.accepts(&act(1, "fight"));
    assert_eq!(caller.ask(&act(0, "undo_sell"))["ok"], false);
    let first_to_fight = caller.accepts(&request("state", 0));
    for (reply, other) in [(first_to_fight, "Seat 1"), (last_to_fight, "Seat 0")] {
        let results = list(&reply["events"]).iter().filter(|event| event["type"] == "round_result");
        let players: Vec<&Value> = results.map(|event| &event["player"]).collect();
        assert_eq!(players.len(), 8);
        assert!(players.contains(&&Value::Null) && players.contains(&&json!(other)));
    }
    assert_eq!(caller.accepts(&request("state", 0))["events"], json!([]));
}

#[test]
fn the_game_goes_on_without_those_who_are_out_until_every_seat_has_a_place() {
    let mut caller = with_seats(8);
    // The seats that field nobody go out before these two.
    caller.accepts(&field_an_avatar(3));
    caller.accepts(&field_an_avatar(4));
    while let Some(next) = state(&mut caller, 0)["waiting_for"][0].as_u64() {
        caller.accepts(&act(next as usize, "fight"));
    }
    let states: Vec<Value> = (0..8).map(|seat| state(&mut caller, seat)).collect();
    let places: BTreeSet<u64> = states.iter().filter_map(|state| state["placement"].as_u64()).collect();
    assert_eq!(places, (1..=8).collect());
    assert!(states.iter().all(|state| state["last_fight"]["code"].is_string()));
    assert_eq!(caller.ask(&act(0, "fight"))["error"]["code"], "game_over");
}
