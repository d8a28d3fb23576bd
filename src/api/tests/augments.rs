//! The Augments mode through the API.

use serde_json::{Value, json};

use super::caller::{Caller, list};
use crate::rules::GameMode;
use crate::store::tests::patched_augments;

/// Game 1, in which round 1 has an offer, every shop has a rare card, and a snail is the boss of round 3.
fn opened() -> Caller {
    let mut caller = Caller::with_rules(patched_augments());
    caller.accepts(&json!({ "op": "new", "seed": 1, "twist": "Boulder" }));
    caller
}

fn act(action: Value) -> Value {
    json!({ "op": "act", "game": 1, "action": action })
}

fn pick(value: &Value, fields: &str) -> Value {
    fields.split(' ').map(|field| value.get(field).unwrap_or_else(|| panic!("no {field} in {value}")).clone()).collect()
}

fn buy_rare_card(caller: &mut Caller) -> Value {
    caller.act(&json!({ "type": "buy", "slot": 5 }))
}

#[test]
fn classic_is_the_default_and_has_the_new_fields_empty() {
    let state = Caller::rich(|_| {}).state();
    let fields = "mode twist rocks augments augment_offer redraws_left attunements_left boss next_boss places prices";
    let prices = json!({ "reroll": 1, "buy_xp": 4, "attune": null });
    assert_eq!(pick(&state, fields), json!(["classic", null, [], [], null, 0, 0, null, null, 3, prices]));
    assert_eq!([&state["opponents"][0]["augments"], &state["shop"][0]["elements"]], [&json!([]); 2]);
}

#[test]
fn the_seed_picks_a_twist_unless_one_is_named() {
    let mut caller = Caller::new();
    let mut state = |twist: Value| {
        caller.accepts(&json!({ "op": "new", "seed": 1, "mode": "augments", "twist": twist }))["state"].take()
    };
    let seeded = state(Value::Null);
    assert!(seeded["mode"] == "augments" && seeded["twist"].is_string());
    assert_eq!(state(seeded["twist"].clone()), seeded);
    assert_eq!(state("none".into())["twist"], Value::Null);

    let state = opened().state();
    assert_eq!(json!([state["twist"], state["rocks"], state["prices"]["buy_xp"]]), json!(["boulder", ["e4", "c5"], 7]));
}

#[test]
fn an_unknown_mode_or_twist_is_refused_and_opens_no_game() {
    let mut caller = Caller::with_rules(patched_augments());
    for (request, hint) in [
        (json!({ "op": "new", "mode": "augment" }), "\"augments\""),
        (json!({ "op": "new", "twist": "bouldr" }), "\"boulder\""),
        (json!({ "op": "new", "mode": "classic", "twist": "boulder" }), "no twists"),
    ] {
        let error = caller.ask(&request)["error"].take();
        assert!(error["code"] == "bad_request" && error["message"].as_str().unwrap().contains(hint), "{error}");
    }
    assert_eq!(caller.accepts(&json!({ "op": "new" }))["game"], 1);
}

#[test]
fn an_offer_is_redrawn_once_and_chosen_from() {
    let mut caller = opened();
    let first = caller.state();
    assert_eq!(json!([list(&first["augment_offer"]).len(), first["redraws_left"]]), json!([3, 1]));
    for offered in list(&first["augment_offer"]) {
        assert!(offered["tier"] == "minor" && !offered["text"].as_str().unwrap().contains('{'), "{offered}");
    }
    assert!(list(&first["opponents"]).iter().all(|opponent| list(&opponent["augments"]).len() == 1));
    assert!(caller.legal().contains(&json!({ "type": "redraw_augments" })));

    let redrawn = caller.accepts(&act(json!({ "type": "redraw_augments" })));
    assert_eq!(redrawn["events"], json!([{ "type": "augments_redrawn", "player": null }]));
    let offer = &redrawn["state"]["augment_offer"];
    assert!(*offer != first["augment_offer"] && redrawn["state"]["redraws_left"] == 0);
    assert_eq!(caller.ask(&act(json!({ "type": "redraw_augments" })))["error"]["code"], "no_redraw");

    let name = &offer[1]["name"];
    let chosen = caller.accepts(&act(json!({ "type": "choose_augment", "slot": 2 })));
    assert_eq!(
        chosen["events"][0],
        json!({ "type": "augment_chosen", "name": name, "by_default": false, "player": null })
    );
    assert_eq!(pick(&chosen["state"], "augments augment_offer"), json!([[name], null]));
    assert_eq!(caller.ask(&act(json!({ "type": "choose_augment", "slot": 1 })))["error"]["code"], "no_offer");
}

#[test]
fn a_fight_without_a_choice_takes_one_of_the_offer_and_says_so() {
    let mut caller = opened();
    let offer = caller.state()["augment_offer"].take();
    let reply = caller.accepts(&act(json!({ "type": "fight" })));
    let name = &reply["state"]["augments"][0];
    assert!(list(&offer).iter().any(|offered| offered["name"] == *name));
    let event = json!({ "type": "augment_chosen", "name": name, "by_default": true, "player": null });
    assert!(list(&reply["events"]).contains(&event));
}

#[test]
fn a_list_cannot_test_an_unseen_offer() {
    let mut caller = opened();
    let before = caller.state();
    let actions = json!([{ "type": "redraw_augments" }, { "type": "freeze" }, { "type": "choose_augment", "slot": 1 }]);
    let error = caller.ask(&json!({ "op": "act", "game": 1, "actions": actions }))["error"].take();
    assert_eq!(pick(&error, "code index"), json!(["bad_order", 2]));
    assert_eq!(caller.state(), before);
    assert_eq!(caller.ask(&act(json!({ "type": "redraw_augments", "slot": 1 })))["error"]["code"], "bad_action");
}

#[test]
fn a_rare_card_shows_its_elements_and_attuning_turns_them_round_for_a_rising_price() {
    let mut caller = opened();
    let card = caller.state()["shop"][4].take();
    let [main, other] = list(&card["elements"]) else { panic!("{card}") };
    let bought = buy_rare_card(&mut caller);
    assert_eq!(
        json!([bought["bench"][0]["elements"], bought["gold"], card["element"]]),
        json!([[main, other], 55, main])
    );
    assert_eq!(json!([bought["prices"]["attune"], bought["attunements_left"]]), json!([3, 1]));

    let attuned = caller.accepts(&act(json!({ "type": "attune", "at": "bench1", "element": other })));
    assert_eq!(pick(&attuned["events"][0], "type at elements price"), json!(["attuned", "bench1", [other, main], 3]));
    let state = &attuned["state"];
    assert_eq!(json!([state["gold"], state["prices"]["attune"], state["attunements_left"]]), json!([52, 5, 0]));
    let again = act(json!({ "type": "attune", "at": "bench1", "element": main }));
    assert_eq!(caller.ask(&again)["error"]["code"], "no_attunement");
    assert_eq!(caller.ask(&act(json!({ "type": "move", "from": "bench1", "to": "e4" })))["error"]["code"], "rock");
}

#[test]
fn the_boss_is_known_ahead_and_pays_when_it_is_beaten() {
    let mut caller = opened();
    let boss = json!({ "name": "old_snail", "round": 3, "text": "It pays 9 gold.", "reward_gold": 9, "reward_xp": 1 });
    assert_eq!(pick(&buy_rare_card(&mut caller), "boss next_boss"), json!([null, boss]));
    caller.plain("fight");
    let state = caller.plain("fight");
    assert_eq!(
        json!([state["boss"], state["next_opponent"], state["next_board"][0]["role"]]),
        json!([boss, "wilds", "snail"])
    );
    let events = caller.accepts(&act(json!({ "type": "fight" })))["events"].take();
    assert!(list(&events).contains(&json!({ "type": "boss_beaten", "gold": 9, "xp": 1, "player": null })), "{events}");
}

#[test]
fn the_code_of_each_fight_gives_its_result_as_odds() {
    let mut caller = Caller::new();
    let mut state = caller.accepts(&json!({ "op": "new", "seed": 2, "mode": "augments" }))["state"].take();
    while state["placement"].is_null() {
        if let Some(purchase) = caller.legal().iter().find(|action| action["type"] == "buy") {
            caller.act(purchase);
        }
        state = caller.plain("fight");
        let last = &state["last_fight"];
        let odds = caller.accepts(&json!({ "op": "odds", "code": last["code"], "runs": 1 }));
        assert_eq!(odds["wins"][last["group"].as_str().unwrap()] == 1, last["result"] == "win", "{last}");
    }
    assert!(state["last_fight"]["code"].as_str().unwrap().contains("augments a: "));
}

#[test]
fn a_rule_file_serves_its_own_mode_and_the_other_mode_has_its_shipped_rules() {
    let mut caller = Caller::with_rules(patched_augments());
    let mut rules = |request: Value| caller.accepts(&request)["rules"].take();
    assert_eq!(rules(json!({ "op": "rules" })), patched_augments().to_value());
    assert_eq!(rules(json!({ "op": "rules", "mode": "augments" })), patched_augments().to_value());
    assert_eq!(rules(json!({ "op": "rules", "mode": "classic" })), GameMode::Classic.rules().to_value());
    assert_eq!(rules(json!({ "op": "rules", "twist": "boulder" }))["levels"]["xp_price"], 7);

    let odds = json!({ "op": "odds", "code": "a: d4 tank fire; b: d5 tank fire; augments b: big_bones", "runs": 9 });
    assert_eq!(caller.accepts(&odds)["wins"]["b"], 9);
    assert_eq!(Caller::new().ask(&odds)["error"]["code"], "bad_code");
}
