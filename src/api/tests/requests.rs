//! The API's requests, actions and state, as the contract has them.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::caller::{Caller, list};
use crate::combat::{Fight, Group, Setup};
use crate::rules::{Named, Rules};
use crate::ui::tests::player::dice;

#[track_caller]
fn assert_has(value: &Value, fields: &str) {
    fields.split(' ').for_each(|field| assert!(value.get(field).is_some(), "no {field} in {value}"));
}

fn opened(seed: u64, difficulty: &str) -> Caller {
    let mut caller = Caller::new();
    caller.accepts(&json!({ "op": "new", "seed": seed, "difficulty": difficulty }));
    caller
}

#[test]
fn the_state_has_every_field_of_the_contract() {
    let mut caller = Caller::rich(|_| {});
    caller.buy(2, "fire");
    let state = caller.act(&json!({ "type": "move", "from": "bench1", "to": "c4" }));
    assert_has(&state, "round gold life level xp streak frozen unlocked pool traits next_opponent opponents");
    assert_eq!([state.get("placement"), state.get("last_fight")], [Some(&Value::Null); 2]);
    assert_has(&state["pool"], "fire water wind lightning earth ice");
    assert_eq!([list(&state["shop"]).len(), list(&state["opponents"]).len()], [5, 7]);
    list(&state["opponents"]).iter().for_each(|opponent| assert_has(opponent, "name life board"));
    assert_has(&state["shop"][1], "role element price upgrade_hint");
    assert!(state["shop"][0].is_null() && state["shop"][1]["element"].is_null());
    ["board", "bench"].iter().for_each(|place| assert_has(&state[place][0], "at role elements can_upgrade"));
    assert_eq!([&state["unlocked"], &state["traits"]["fire"]["count"]], [&json!(["fire"]), &json!(1)]);
    assert_has(&caller.plain("fight")["last_fight"], "result damage_taken enemy_stars_left code");
}

#[test]
fn buying_moving_selling_and_undoing_do_what_they_say() {
    let mut caller = Caller::rich(|_| {});
    let before = caller.state();
    let bought = caller.act(&json!({ "type": "buy", "slot": 2, "element": "ice" }));
    let piece = &bought["bench"][0];
    assert_eq!(
        json!([piece["at"], piece["role"], piece["elements"]]),
        json!(["bench1", before["shop"][1]["role"], ["ice"]])
    );
    assert_eq!(
        (&bought["gold"], bought["pool"]["ice"].as_i64()),
        (&json!(99), before["pool"]["ice"].as_i64().map(|n| n - 1))
    );
    let moved = caller.act(&json!({ "type": "move", "from": "bench1", "to": "c4" }));
    assert_eq!(json!([moved["board"][0]["at"], moved["bench"]]), json!(["c4", []]));
    let sold = caller.act(&json!({ "type": "sell", "at": "c4" }));
    assert_eq!(json!([sold["board"], sold["gold"]]), json!([[], 99 + piece["sell_price"].as_i64().unwrap()]));
    assert_eq!(caller.plain("undo_sell"), moved);
}

#[test]
fn the_actions_without_fields_do_what_they_say() {
    let mut caller = Caller::rich(|_| {});
    caller.act(&json!({ "type": "buy", "slot": 1, "element": "ice" }));
    let rerolled = caller.plain("reroll");
    assert!(rerolled["gold"] == 98 && !rerolled["shop"][0].is_null());
    assert_eq!(json!([caller.plain("buy_xp")["gold"], caller.state()["xp"]]), json!([94, 1]));
    assert_eq!(list(&caller.plain("arrange")["board"]).len(), 1);
    assert_eq!(caller.plain("freeze")["frozen"], true);
    let roles = |state: &Value| list(&state["shop"]).iter().map(|card| card["role"].clone()).collect::<Vec<_>>();
    let next = caller.plain("fight");
    assert_eq!((&next["round"], roles(&next)), (&json!(2), roles(&rerolled)));
}

#[test]
fn an_upgrade_is_hinted_at_and_consumes_what_it_is_told_or_else_the_bench() {
    for (consume, left) in [(None, "bench4"), (Some(["bench3", "bench4"]), "bench2")] {
        let mut caller = Caller::rich(|_| {});
        caller.buy(2, "fire");
        let state = caller.act(&json!({ "type": "move", "from": "bench1", "to": "d4" }));
        let hint = json!({ "at": "d4", "element": "fire", "have": 2, "need": 2, "completes": true });
        assert_eq!(json!([state["shop"][1]["upgrade_hint"], state["board"][0]["can_upgrade"]]), json!([hint, false]));
        caller.buy(1, "ice");
        caller.buy(2, "fire");
        assert_eq!(caller.state()["board"][0]["can_upgrade"], true);
        let state = caller.act(&json!({ "type": "upgrade", "at": "d4", "element": "wind", "consume": consume }));
        let bench: Vec<_> = list(&state["bench"]).iter().map(|piece| &piece["at"]).collect();
        assert_eq!(json!([state["board"][0]["elements"], bench]), json!([["fire", "wind"], ["bench1", left]]));
    }
}

#[test]
fn games_are_independent_ids_are_echoed_and_a_closed_number_is_not_used_again() {
    let mut caller = Caller::new();
    let first = caller.accepts(&json!({ "op": "new", "seed": 4, "id": { "any": ["thing"] } }));
    let second = caller.accepts(&json!({ "op": "new", "seed": 4, "difficulty": "normal" }));
    assert_eq!(json!([first["game"], second["game"], first["id"]]), json!([1, 2, { "any": ["thing"] }]));
    assert!(first["state"] == second["state"] && second.get("id").is_none());
    caller.plain("fight");
    assert_eq!(caller.accepts(&json!({ "op": "close", "game": 2 }))["state"], second["state"]);
    assert_eq!(caller.ask(&json!({ "op": "state", "game": 2, "id": 9 }))["id"], 9);
    let unseeded = caller.accepts(&json!({ "op": "new" }));
    assert_eq!(unseeded["game"], 3);
    assert_eq!(caller.accepts(&json!({ "op": "new", "seed": unseeded["seed"] }))["state"], unseeded["state"]);
}

#[test]
fn every_legal_action_is_accepted_as_it_is_listed() {
    let position = || {
        let mut caller = Caller::rich(|_| {});
        caller.buy(4, "fire");
        caller.act(&json!({ "type": "sell", "at": "bench4" }));
        caller.act(&json!({ "type": "move", "from": "bench1", "to": "d4" }));
        caller
    };
    let legal = position().legal();
    legal.iter().for_each(|action| drop(position().act(action)));
    assert_eq!(legal.iter().map(|action| action["type"].as_str()).collect::<BTreeSet<_>>().len(), 10);
}

#[test]
fn a_game_of_legal_actions_ends_with_a_place_and_each_fights_code_gives_its_result() {
    let mut caller = opened(5, "easy");
    let mut dice = dice(5);
    let rules = Rules::shipped();
    let mut state = caller.state();
    while state["placement"].is_null() {
        for _ in 0..6 {
            let mut legal = caller.legal();
            legal.retain(|action| action["type"] != "fight" && action["type"] != "move");
            caller.act(&legal[dice.below(legal.len())]);
        }
        let life = caller.plain("arrange")["life"].as_i64().unwrap();
        state = caller.plain("fight");
        let last = &state["last_fight"];
        let outcome = Fight::resolve(&rules, &last["code"].as_str().unwrap().parse::<Setup>().unwrap());
        let own = Group::parse(last["group"].as_str().unwrap()).unwrap();
        assert_eq!(last["result"], outcome.winner.map_or("draw", |winner| if winner == own { "win" } else { "loss" }));
        assert_eq!(last["enemy_stars_left"], outcome.stars_left(if own == Group::A { Group::B } else { Group::A }));
        assert_eq!(state["life"].as_i64().unwrap().max(0), (life - last["damage_taken"].as_i64().unwrap()).max(0));
    }
    assert!((1..=8).contains(&state["placement"].as_i64().unwrap()) && caller.legal().is_empty());
}

#[test]
fn hard_bots_show_only_the_boards_that_they_last_fought_with() {
    let fielded = |state: &Value| list(&state["opponents"]).iter().filter(|it| it["board"] != json!([])).count();
    assert!(fielded(&opened(1, "normal").state()) > 0);
    let mut caller = opened(1, "hard");
    assert_eq!(fielded(&caller.state()), 0);
    let mut opponent = json!("wilds");
    let mut state = caller.state();
    while opponent == "wilds" {
        opponent = state["next_opponent"].clone();
        state = caller.plain("fight");
    }
    let shown = list(&state["opponents"]).iter().find(|it| it["name"] == opponent).unwrap();
    let fought: Setup = state["last_fight"]["code"].as_str().unwrap().parse().unwrap();
    let hexes = fought.units.iter().map(|unit| unit.hex.turned_if(unit.group.faces_down()).to_string());
    let shown_hexes = list(&shown["board"]).iter().map(|unit| unit["at"].as_str().unwrap().to_owned());
    assert_eq!(shown_hexes.collect::<BTreeSet<_>>(), hexes.collect());
    assert_eq!(shown["board_is_live"], false);
    assert!(["gold", "bench", "shop", "xp"].iter().all(|secret| shown.get(secret).is_none()));
}

#[test]
fn an_id_comes_back_digit_for_digit_and_the_last_of_two_equal_keys_counts() {
    let mut reply = Vec::new();
    let request = r#"{"id": 1, "op": "fly", "id": [123456789012345678901234567890, 1.10], "op": "rules"}"#;
    crate::api::Api::new(crate::rules::Rules::shipped()).serve(request.as_bytes(), &mut reply).unwrap();
    assert!(reply.starts_with(br#"{"ok":true,"id":[123456789012345678901234567890, 1.10],"rules":{"#));
}
