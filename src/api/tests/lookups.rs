//! `rules` and `odds`, which need no game.

use serde_json::{Value, json};

use super::caller::Caller;
use crate::rules::Role;

fn odds(code: &str, runs: u64) -> Value {
    json!({ "op": "odds", "code": code, "runs": runs })
}

#[test]
fn both_use_the_rules_that_the_api_was_started_with() {
    let mut caller = Caller::rich(|set| set.roles[Role::Healer].body.life = 1);
    assert_eq!(caller.accepts(&json!({ "op": "rules" }))["rules"]["roles"]["healer"]["body"]["life"], 1);
    let request = odds("a: d4 healer fire; b: d5 tank fire", 20);
    assert_ne!(caller.accepts(&request)["mean_ticks"], Caller::new().accepts(&request)["mean_ticks"]);
}

#[test]
fn odds_refuses_a_bad_code_and_too_few_or_too_many_runs() {
    let mut caller = Caller::new();
    let error = caller.ask(&odds("a: d4 tnak fire; b: d5 wolf", 1))["error"].take();
    assert_eq!(error["code"], "bad_code");
    assert!(error["message"].as_str().unwrap().contains("\"tank\""), "{error}");
    for runs in [0, 100_001] {
        let expected = json!({ "code": "bad_request", "message": "\"runs\" is 1 to 100000." });
        assert_eq!(caller.ask(&odds("a: d4 tank fire; b: d5 wolf", runs))["error"], expected);
    }
}
