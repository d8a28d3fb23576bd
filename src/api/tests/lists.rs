//! Lists of actions, which are applied whole or not at all.

use serde_json::{Value, json};

use super::caller::{Caller, list};

fn act_all(actions: &[&Value]) -> Value {
    json!({ "op": "act", "game": 1, "actions": actions })
}

fn buy(slot: usize) -> Value {
    json!({ "type": "buy", "slot": slot, "element": "fire" })
}

fn plain(kind: &str) -> Value {
    json!({ "type": kind })
}

/// The code and the index of a refusal, which must have changed nothing.
#[track_caller]
fn refusal(request: &Value) -> Value {
    let mut caller = Caller::rich(|_| {});
    let mut untouched = Caller::rich(|_| {});
    let error = caller.ask(request)["error"].take();
    let next = act_all(&[&plain("reroll")]);
    assert_eq!(caller.accepts(&next), untouched.accepts(&next));
    json!([error["code"], error["index"]])
}

#[test]
fn a_list_does_what_its_actions_do_one_by_one() {
    let actions = [&buy(1), &buy(2), &plain("reroll"), &plain("reroll"), &plain("arrange"), &plain("fight")];
    let mut stepwise = Caller::rich(|_| {});
    let mut events = Vec::new();
    for action in actions {
        let reply = stepwise.accepts(&json!({ "op": "act", "game": 1, "action": action }));
        events.extend_from_slice(list(&reply["events"]));
    }
    let reply = Caller::rich(|_| {}).accepts(&act_all(&actions));
    assert_eq!(reply["state"], stepwise.state());
    assert_eq!(list(&reply["events"]), events);
}

#[test]
fn a_refused_list_changes_nothing_and_names_the_action() {
    assert_eq!(refusal(&act_all(&[&buy(1), &buy(2), &buy(1)])), json!(["empty_slot", 2]));
    assert_eq!(refusal(&act_all(&[&plain("reroll"), &plain("undo_sell")])), json!(["nothing_to_undo", 1]));
    assert_eq!(refusal(&act_all(&[&buy(1), &plain("figth")])), json!(["bad_action", 1]));
}

#[test]
fn a_list_cannot_test_an_unseen_shop_or_result() {
    assert_eq!(refusal(&act_all(&[&plain("reroll"), &plain("freeze"), &buy(1)])), json!(["bad_order", 2]));
    assert_eq!(refusal(&act_all(&[&plain("fight"), &plain("buy_xp")])), json!(["bad_order", 1]));
}

#[test]
fn a_list_has_0_to_256_actions() {
    let mut caller = Caller::rich(|_| {});
    assert_eq!(caller.accepts(&act_all(&[]))["state"], caller.state());
    assert_eq!(list(&caller.accepts(&act_all(&[&plain("freeze"); 256]))["events"]).len(), 256);
    assert_eq!(refusal(&act_all(&[&plain("freeze"); 257])), json!(["too_many_actions", null]));
}

#[test]
fn act_takes_either_an_action_or_a_list() {
    for request in [
        json!({ "op": "act", "game": 1 }),
        json!({ "op": "act", "game": 1, "action": buy(1), "actions": [] }),
        json!({ "op": "act", "game": 1, "actions": buy(1) }),
    ] {
        assert_eq!(refusal(&request), json!(["bad_request", null]));
    }
    assert_eq!(refusal(&json!({ "op": "act", "game": 1, "action": null })), json!(["bad_action", null]));
}
