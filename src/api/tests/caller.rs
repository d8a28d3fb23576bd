//! A program at the other end of the API, which sends lines and reads replies.

use serde_json::{Value, json};

use crate::api::Api;
use crate::rules::{RuleSet, Rules};

pub struct Caller(Api);

impl Caller {
    pub fn new() -> Self {
        Self(Api::new(Rules::shipped()))
    }

    pub fn with_rules(rules: Rules) -> Self {
        Self(Api::new(rules.into()))
    }

    /// Game 1, with 100 gold, level 3, only neutral cards at 1 gold, and two copies to an upgrade.
    pub fn rich(edit: impl FnOnce(&mut RuleSet)) -> Self {
        let rules = Rules::edited(|set| {
            set.economy.starting_gold = 100;
            set.levels.first_level = 3;
            set.upgrades.copies = [2, 3];
            set.shop.neutral_price = 1;
            set.shop.reroll_price = 1;
            set.shop.neutral_share = 100;
            set.shop.pool_tokens = 1000;
            set.levels.xp_price = 4;
            set.levels.xp_bought = 1;
            edit(set);
        });
        let mut caller = Self::with_rules(rules);
        caller.accepts(&json!({ "op": "new", "seed": 1 }));
        caller
    }

    pub fn send(&mut self, bytes: &[u8]) -> Vec<Value> {
        let mut output = Vec::new();
        self.0.serve(bytes, &mut output).unwrap();
        String::from_utf8(output).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn ask(&mut self, request: &Value) -> Value {
        let [reply] = self.send(format!("{request}\n").as_bytes()).try_into().unwrap();
        reply
    }

    #[track_caller]
    pub fn accepts(&mut self, request: &Value) -> Value {
        let reply = self.ask(request);
        assert_eq!(reply["ok"], true, "{request}: {reply}");
        reply
    }

    #[track_caller]
    pub fn state(&mut self) -> Value {
        self.accepts(&json!({ "op": "state", "game": 1 }))["state"].take()
    }

    #[track_caller]
    pub fn legal(&mut self) -> Vec<Value> {
        list(&self.accepts(&json!({ "op": "legal", "game": 1 }))["actions"]).to_vec()
    }

    /// The state after an action that must be accepted.
    #[track_caller]
    pub fn act(&mut self, action: &Value) -> Value {
        self.accepts(&json!({ "op": "act", "game": 1, "action": action }))["state"].take()
    }

    /// An action that has nothing but its type.
    #[track_caller]
    pub fn plain(&mut self, kind: &str) -> Value {
        self.act(&json!({ "type": kind }))
    }

    /// Buys so many avatars, each from a fresh shop.
    #[track_caller]
    pub fn buy(&mut self, count: usize, element: &str) {
        for _ in 0..count {
            self.plain("reroll");
            self.act(&json!({ "type": "buy", "slot": 1, "element": element }));
        }
    }

    pub fn play_to_the_end(&mut self) -> Value {
        std::iter::repeat_with(|| self.plain("fight")).find(|state| !state["placement"].is_null()).unwrap()
    }
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}
