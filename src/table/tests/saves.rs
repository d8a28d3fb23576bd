//! Saves that are newer, damaged or inconsistent are refused, and none can trip the game later.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::tables::{played, played_under, seat, text_of};
use crate::combat::Fight;
use crate::game::{Phase, SeatId};
use crate::rules::tests::{Mix, patched, pointers, seeded};
use crate::rules::{Rules, document};
use crate::store::chain::Newer;
use crate::store::format::{Unreadable, decode};
use crate::table::{Replay, SeatAction, Table};

/// Round 4, while planning and while fighting.
static SAVES: LazyLock<[Value; 2]> = LazyLock::new(|| {
    let planning = played(0, 3);
    let mut fighting = played(0, 3);
    fighting.act(seat(0), SeatAction::Ready).unwrap();
    [planning, fighting].map(|table| serde_json::from_str(&text_of(&table)).unwrap())
});

/// Round 3 of Augments, with two augments chosen and a third on offer.
static AUGMENTED: LazyLock<Value> = LazyLock::new(|| {
    let mut save: Value = serde_json::from_str(&text_of(&played_under(Mix::Augments(0).rules(), 0, 2))).unwrap();
    // A file leaves these out while they are unused.
    let rare = json!({ "role": "tank", "element": "ice", "rare": { "elements": ["ice", "fire"], "price": 3 } });
    let seat = &mut save["game"]["seats"][0];
    seat["shop"][0] = rare;
    document::merge(seat, json!({ "perks": {}, "redraws": 1, "free_rerolls": 1, "attunements": [2] }));
    save
});

fn decode_with(save: &Value, pointer: &str, value: Value) -> Result<Table, Unreadable> {
    let mut save = save.clone();
    *save.pointer_mut(pointer).unwrap() = value;
    decode(&save.to_string())
}

#[test]
fn a_newer_save_is_refused_as_newer_whatever_else_it_holds() {
    assert_eq!(decode::<Table>(r#"{"format": "elements-save", "version": 99}"#).err(), Some(Newer(99).into()));
}

#[test]
fn a_cut_short_or_foreign_file_is_damaged() {
    let text = SAVES[0].to_string();
    for damaged in ["", "{}", "[1]", "\0\0", &text[..text.len() / 2], &text[..text.len() - 1]] {
        assert!(matches!(decode::<Table>(damaged), Err(Unreadable::Damaged(_))));
    }
    assert!(matches!(decode::<Replay>(&text), Err(Unreadable::Damaged(_))));
}

#[test]
fn an_inconsistent_save_is_refused_with_the_reason() {
    for (pointer, value, reason) in [
        ("/game/pool/fire", json!(500), "the pool does not add up"),
        ("/game/round", json!(0), "round 0 is impossible"),
        ("/game/round", json!(9), "the record does not match"),
        ("/game/phase", json!("over"), "the places do not add up"),
        ("/game/bouts", json!([]), "fights do not match"),
        ("/game/seats/1/gold", json!(-1), "seat 2: gold -1"),
        ("/game/seats/1/life", json!(0), "seat 2: life 0"),
        ("/game/seats/1/level", json!(10), "seat 2: level 10"),
        ("/game/seats/1/opponent", json!({"player": 1}), "pairing is impossible"),
        ("/game/seats/1/pieces/0/at", json!("g8"), "seat 2: "),
        ("/game/rules/game/rounds_per_stage", json!(0), "game.rounds_per_stage"),
        ("/sitters/0/person", Value::Null, "nobody is seated"),
        ("/record/rounds/1/lives/0", json!(i32::MAX), "round 2 holds an impossible number"),
    ] {
        let message = decode_with(&SAVES[1], pointer, value).unwrap_err().to_string();
        assert!(message.starts_with("it is damaged") && message.contains(reason), "{pointer}: {message}");
    }
}

#[test]
fn a_save_with_impossible_augments_or_rare_cards_is_refused_with_the_reason() {
    let seat = &AUGMENTED["game"]["seats"][0];
    let one_more = json!([seat["augments"][0], seat["augments"][1], seat["offer"][0], seat["offer"][1]]);
    let mut too_many = AUGMENTED.clone();
    too_many["game"]["seats"][0]["offer"] = json!([]);
    for (save, key, value, reason) in [
        (&*AUGMENTED, "augments/0", json!("no_such_thing"), "unknown augment \"no_such_thing\""),
        (&*AUGMENTED, "offer/0", seat["augments"][0].clone(), "twice"),
        (&too_many, "augments", one_more, "too many augments"),
        (&*AUGMENTED, "perks", json!({ "income": 999 }), "its perks are not those of its augments"),
        (&*AUGMENTED, "free_rerolls", json!(-1), "its counters are impossible"),
        (&*AUGMENTED, "shop/0/rare/price", json!(0), "its rare card is impossible"),
        (&*AUGMENTED, "shop/0/element", json!("fire"), "its rare card is impossible"),
    ] {
        let message = decode_with(save, &format!("/game/seats/0/{key}"), value).unwrap_err().to_string();
        assert!(message.contains("seat 1: ") && message.contains(reason), "{key}: {message}");
    }
}

#[test]
fn a_game_with_the_largest_perks_can_be_loaded_in_every_round() {
    let perks = json!({
        "income": 1000, "win_gold": 1000, "loss_gold": 1000, "max_interest": 1000, "gold_per_interest": -100,
        "streak_percent": 1000, "life_loss_percent": 1000,
    });
    let augment = json!({ "name": "Gift", "tier": "minor", "text": "Pays.", "perks": perks });
    let list: Value = (1..=6).map(|number| (format!("gift_{number}"), augment.clone())).collect();
    let offer = |round: u32| json!({ "round": round, "tiers": { "minor": 1, "major": 0, "grand": 0 } });
    let patch = json!({
        "game": { "starting_life": 1000, "rounds_per_stage": 6, "base_damage": [1, 100], "damage_per_star": 0 },
        "economy": { "streak_gold": [100] },
        "augments": { "offers": (1..=6).map(offer).collect::<Value>(), "list": list },
    });
    let mut table = played_under(patched(&Rules::shipped(), patch).unwrap().into(), 0, 0);
    while table.game().phase() != Phase::Over {
        table.play_round(Fight::resolve);
        assert_eq!(table.audit(), Ok(()));
    }
    assert!(table.game().round() > 6);
}

#[test]
fn a_save_that_pairs_players_during_the_wilds_is_refused() {
    let save = serde_json::from_str(&text_of(&played(0, 0))).unwrap();
    assert!(decode_with(&save, "/game/seats/1/opponent", json!({"ghost": 2})).is_err());
}

/// The pointers at which a save may be changed, each with its key.
type Targets = Vec<(String, String)>;

/// The rules and the record have checks of their own, and would crowd out the rest.
fn targets_in(save: &Value) -> Targets {
    let is_state = |(pointer, _): &(String, String)| !pointer.contains("/rules/") && !pointer.contains("/record/");
    pointers(save).into_iter().filter(is_state).collect()
}

static TARGETS: LazyLock<[Targets; 2]> = LazyLock::new(|| SAVES.each_ref().map(targets_in));

/// Only what Classic does not have.
static AUGMENTED_TARGETS: LazyLock<Targets> = LazyLock::new(|| {
    let parts = ["/augments", "/offer", "/perks", "/redraws", "/free_rerolls", "/attunements", "/rare"];
    targets_in(&AUGMENTED).into_iter().filter(|(pointer, _)| parts.iter().any(|part| pointer.contains(part))).collect()
});

/// A value of the same kind, which is likely to parse: an extreme, or what the same key holds elsewhere.
fn mutation(value: &Value, namesake: &Value, choice: Index) -> Value {
    const NUMBERS: [i64; 10] = [0, 1, -1, 7, 9, 255, 65_535, 10_000_000, i32::MAX as i64, i32::MIN as i64];
    match value {
        Value::Number(_) => (*choice.get(&NUMBERS)).into(),
        Value::Bool(flag) => (!flag).into(),
        Value::Array(items) if choice.index(2) == 0 => items.iter().skip(1).cloned().collect(),
        _ => namesake.clone(),
    }
}

fn edits() -> impl Strategy<Value = Vec<[Index; 3]>> {
    prop::collection::vec(any::<[Index; 3]>(), 1..4)
}

fn assert_refused_or_playable(original: &Value, targets: &Targets, edits: Vec<[Index; 3]>) {
    let mut save = original.clone();
    for [target, namesake, choice] in edits {
        let (pointer, key) = target.get(targets);
        let namesakes: Vec<_> = targets.iter().filter(|(_, other)| other == key).collect();
        if let Some(value) = save.pointer_mut(pointer) {
            *value = mutation(value, original.pointer(&namesake.get(&namesakes).0).unwrap(), choice);
        }
    }
    let Ok(mut table) = decode::<Table>(&save.to_string()) else { return };
    let round = table.game().round();
    for seat in SeatId::all() {
        if let Some(command) = table.view(seat).legal().pop() {
            assert_eq!(table.act(seat, SeatAction::Play(command)).err(), None);
        }
    }
    (0..3).for_each(|_| table.play_round(Fight::resolve));
    assert!(table.game().round() == round + 3 || table.game().phase() == Phase::Over);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_mutated_save_is_refused_or_plays_on(phase in 0..2_usize, edits in edits()) {
        assert_refused_or_playable(&SAVES[phase], &TARGETS[phase], edits);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_save_with_mutated_augments_is_refused_or_plays_on(edits in edits()) {
        assert_refused_or_playable(&AUGMENTED, &AUGMENTED_TARGETS, edits);
    }
}
