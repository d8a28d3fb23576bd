//! What the API refuses: each refusal has its code, changes nothing, and the next line is still answered.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::caller::{Caller, list};
use crate::rules::tests::seeded;
use crate::store::text::MIB;

/// The message of a line that must be refused with `code`.
#[track_caller]
fn refuses_line(caller: &mut Caller, line: &[u8], code: &str) -> String {
    let before = caller.state();
    let [refusal, after] = caller.send(&[line, b"\n{\"op\":\"state\",\"game\":1}"].concat()).try_into().unwrap();
    assert_eq!(json!([refusal["ok"], refusal["error"]["code"]]), json!([false, code]), "{refusal}");
    assert_eq!(after["state"], before);
    refusal["error"]["message"].as_str().unwrap().into()
}

#[track_caller]
fn refuses(caller: &mut Caller, action: Value, code: &str) -> String {
    refuses_line(caller, json!({ "op": "act", "game": 1, "action": action }).to_string().as_bytes(), code)
}

#[test]
fn malformed_and_unknown_requests_have_their_codes() {
    let mut caller = Caller::rich(|_| {});
    let deep = "[".repeat(100_000);
    let lines: [(&[u8], &str); 11] = [
        (b"", "bad_json"),
        (b"{\"op\":", "bad_json"),
        (b"\"\xff\"", "bad_json"),
        (deep.as_bytes(), "bad_json"),
        (b"[1]", "bad_request"),
        (b"{}", "bad_request"),
        (br#"{"op":"new","seed":-1}"#, "bad_request"),
        (br#"{"op":"new","difficulty":"brutal"}"#, "bad_request"),
        (br#"{"op":"close","game":1,"force":true}"#, "bad_request"),
        (br#"{"op":"quit"}"#, "unknown_op"),
        (br#"{"op":"close","game":2}"#, "unknown_game"),
    ];
    lines.into_iter().for_each(|(line, code)| drop(refuses_line(&mut caller, line, code)));
}

#[test]
fn a_malformed_action_is_refused_and_a_misspelt_one_gets_the_nearest() {
    let mut caller = Caller::rich(|_| {});
    for action in [
        json!("fight"),
        json!({}),
        json!({ "type": "fight", "twice": true }),
        json!({ "type": "reroll", "slot": 1 }),
        json!({ "type": "buy" }),
        json!({ "type": "buy", "slot": 1, "element": "mud" }),
        json!({ "type": "sell", "at": "bench10" }),
        json!({ "type": "upgrade", "at": "a1", "element": "ice", "consume": vec!["a1"; 99] }),
    ] {
        refuses(&mut caller, action, "bad_action");
    }
    assert!(refuses(&mut caller, json!({ "type": "figth" }), "bad_action").contains("\"fight\""));
}

#[test]
fn a_line_may_have_1_mib_and_no_more() {
    let mut caller = Caller::rich(|_| {});
    let padded = |length: usize| {
        let request = r#"{"op":"act","game":1,"action":{"type":"reroll"}}"#;
        " ".repeat(length - request.len()) + request
    };
    refuses_line(&mut caller, padded(MIB + 1).as_bytes(), "line_too_long");
    refuses_line(&mut caller, padded(3 * MIB).as_bytes(), "line_too_long");
    assert_eq!(caller.send((padded(MIB) + "\n").as_bytes())[0]["state"]["gold"], 99);
}

#[test]
fn a_byte_order_mark_and_crlf_make_no_difference() {
    let mut caller = Caller::rich(|_| {});
    assert_eq!(caller.send("\u{feff}{\"op\":\"state\",\"game\":1}\r\n".as_bytes())[0]["state"], caller.state());
}

#[test]
fn at_most_256_games_are_open_and_closing_one_makes_room() {
    let mut caller = Caller::rich(|_| {});
    let new = json!({ "op": "new", "seed": 1, "difficulty": "easy" });
    (1..256).for_each(|_| drop(caller.accepts(&new)));
    assert!(refuses_line(&mut caller, new.to_string().as_bytes(), "too_many_games").contains("256"));
    caller.accepts(&json!({ "op": "close", "game": 2 }));
    caller.accepts(&new);
}

#[test]
fn the_shops_refusals_have_their_codes() {
    let buy = |slot: usize, element: Option<&str>| json!({ "type": "buy", "slot": slot, "element": element });
    let mut caller = Caller::rich(|set| set.levels.xp_price = 100);
    refuses(&mut caller, buy(0, None), "no_such_slot");
    refuses(&mut caller, buy(6, None), "no_such_slot");
    refuses(&mut caller, buy(1, None), "element_required");
    refuses(&mut caller, json!({ "type": "undo_sell" }), "nothing_to_undo");
    caller.buy(9, "fire");
    refuses(&mut caller, buy(1, Some("fire")), "empty_slot");
    refuses(&mut caller, buy(2, Some("fire")), "bench_full");
    refuses(&mut caller, json!({ "type": "buy_xp" }), "not_enough_gold");

    let mut caller = Caller::rich(|set| (set.shop.neutral_share, set.levels.xp_to_next) = (0, Vec::new()));
    refuses(&mut caller, json!({ "type": "buy_xp" }), "max_level");
    caller.act(&buy(1, Some("fire")));
    caller.plain("arrange");
    let slot = list(&caller.plain("reroll")["shop"]).iter().position(|card| card["element"] == "fire").unwrap();
    refuses(&mut caller, buy(slot + 1, Some("ice")), "wrong_element");

    // The bots take what little there is before the caller's first turn.
    let mut caller = Caller::rich(|set| set.shop.pool_tokens = 1);
    let pool = caller.state()["pool"].take();
    let (dry, _) = pool.as_object().unwrap().iter().find(|(_, tokens)| **tokens == 0).unwrap();
    refuses(&mut caller, buy(1, Some(dry)), "pool_empty");
}

#[test]
fn the_boards_refusals_have_their_codes() {
    let shift = |from: &str, to: &str| json!({ "type": "move", "from": from, "to": to });
    let mut caller = Caller::rich(|set| set.levels.first_level = 1);
    caller.buy(2, "fire");
    caller.act(&shift("bench1", "d4"));
    refuses(&mut caller, shift("bench2", "c4"), "board_full");
    refuses(&mut caller, shift("a1", "c4"), "no_avatar");
    refuses(&mut caller, shift("d4", "d5"), "not_your_half");
    refuses(&mut caller, shift("d4", "d4"), "same_place");
}

#[test]
fn an_upgrades_refusals_have_their_codes() {
    let upgrade = |element: &str| json!({ "type": "upgrade", "at": "bench1", "element": element });
    let mut caller = Caller::rich(|set| set.upgrades.copies = [1, 1]);
    caller.buy(1, "fire");
    refuses(&mut caller, upgrade("ice"), "not_enough_copies");
    caller.buy(2, "fire");
    caller.buy(1, "ice");
    refuses(&mut caller, upgrade("fire"), "has_element");
    let wrong_meal = json!({ "type": "upgrade", "at": "bench1", "element": "ice", "consume": ["bench4"] });
    refuses(&mut caller, wrong_meal, "bad_consume");
    caller.act(&upgrade("ice"));
    caller.act(&upgrade("wind"));
    refuses(&mut caller, upgrade("earth"), "max_stars");
}

#[test]
fn nothing_can_be_done_once_the_seat_has_its_place() {
    let mut caller = Caller::rich(|_| {});
    assert!(caller.play_to_the_end()["next_opponent"].is_null());
    for kind in ["fight", "arrange", "freeze"] {
        refuses(&mut caller, json!({ "type": kind }), "game_over");
    }
}

/// Requests that are mostly well formed, with any value in any field, and plain noise.
fn line() -> impl Strategy<Value = Vec<u8>> {
    let word = |words: &'static str| prop::sample::select(words.split(' ').collect::<Vec<_>>()).prop_map(Value::from);
    let value = prop_oneof![
        4 => word("fire ice bench1 bench2 bench0 d4 d9"),
        3 => (0..7).prop_map(Value::from),
        1 => any::<i64>().prop_map(Value::from),
        1 => ".{0,9}".prop_map(Value::from),
        1 => prop::collection::vec(word("bench1 bench2 d4"), 0..12).prop_map(Value::from),
    ];
    let shapes =
        "buy,slot,element move,from,to sell,at upgrade,at,element,consume reroll undo_sell arrange fight buy_xp,at";
    let request = (word("act act act act legal state new"), word(shapes), prop::collection::vec(value, 3));
    let request = request.prop_map(|(op, shape, values)| {
        let mut names = shape.as_str().unwrap().split(',');
        let mut action = json!({ "type": names.next() });
        names.zip(values).for_each(|(name, value)| action[name] = value);
        json!({ "op": op, "game": 1, "action": action }).to_string().into_bytes()
    });
    prop_oneof![5 => request, 1 => prop::collection::vec(11..=u8::MAX, 0..40)]
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_line_gets_one_reply_and_a_refused_one_changes_nothing(lines in prop::collection::vec(line(), 60)) {
        let mut caller = Caller::rich(|_| {});
        caller.buy(3, "fire");
        for line in lines {
            let before = caller.state();
            let [reply] = caller.send(&[&line[..], b"\n"].concat()).try_into().unwrap();
            if reply["ok"] != true {
                prop_assert!(reply["error"]["code"].is_string() && reply["error"]["message"].is_string());
                prop_assert_eq!(caller.state(), before);
            }
        }
    }
}
