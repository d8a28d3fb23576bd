//! The `events` of a reply.

use serde_json::{Value, json};

use super::caller::{Caller, list};

fn events(caller: &mut Caller, action: &Value) -> Value {
    caller.accepts(&json!({ "op": "act", "game": 1, "action": action }))["events"].take()
}

#[test]
fn an_action_says_what_it_did_and_a_look_at_the_state_says_nothing() {
    let mut caller = Caller::rich(|_| {});
    let role = caller.state()["shop"][0]["role"].take();
    assert_eq!(
        events(&mut caller, &json!({ "type": "buy", "slot": 1, "element": "ice" })),
        json!([{ "type": "bought", "at": "bench1", "role": role, "elements": ["ice"], "price": 1, "player": null }])
    );
    assert_eq!(
        events(&mut caller, &json!({ "type": "move", "from": "bench1", "to": "c4" })),
        json!([
            { "type": "moved", "from": "bench1", "to": "c4", "player": null },
            { "type": "unlocked", "element": "ice", "player": null },
        ])
    );
    assert_eq!(caller.accepts(&json!({ "op": "state", "game": 1 }))["events"], json!([]));
}

#[test]
fn of_other_players_only_results_and_places_are_told() {
    let mut caller = Caller::rich(|_| {});
    let mut told = Vec::new();
    while caller.state()["placement"].is_null() {
        told.extend_from_slice(list(&events(&mut caller, &json!({ "type": "fight" }))));
    }
    let first_results = told.iter().filter(|event| event["type"] == "round_result" && event["round"] == 1);
    assert_eq!(first_results.count(), 8);
    for event in told.iter().filter(|event| !event["player"].is_null()) {
        let keys: Vec<&String> = event.as_object().unwrap().keys().collect();
        let is_result = keys == ["type", "round", "result", "damage_taken", "player"];
        assert!(is_result || event["type"] == "eliminated", "{event}");
    }
    let placement = caller.state()["placement"].take();
    assert!(told.contains(&json!({ "type": "eliminated", "placement": placement, "player": null })));
}
