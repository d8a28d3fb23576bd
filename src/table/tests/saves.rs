//! Saves that are newer, damaged or inconsistent are refused, and none can trip the game later.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use super::tables::{played, seat, text_of};
use crate::combat::Fight;
use crate::game::{Phase, SeatId};
use crate::rules::tests::{pointers, seeded};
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
fn a_save_that_pairs_players_during_the_wilds_is_refused() {
    let save = serde_json::from_str(&text_of(&played(0, 0))).unwrap();
    assert!(decode_with(&save, "/game/seats/1/opponent", json!({"ghost": 2})).is_err());
}

/// Where a save may be changed. The rules and the record have checks of their own, and would crowd out the rest.
static TARGETS: LazyLock<[Vec<(String, String)>; 2]> = LazyLock::new(|| {
    let is_state = |(pointer, _): &(String, String)| !pointer.contains("/rules/") && !pointer.contains("/record/");
    SAVES.each_ref().map(|save| pointers(save).into_iter().filter(is_state).collect())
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

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_mutated_save_is_refused_or_plays_on(
        phase in 0..2_usize,
        edits in prop::collection::vec(any::<[Index; 3]>(), 1..4),
    ) {
        let mut save = SAVES[phase].clone();
        let targets = &TARGETS[phase];
        for [target, namesake, choice] in edits {
            let (pointer, key) = target.get(targets);
            let namesakes: Vec<_> = targets.iter().filter(|(_, other)| other == key).collect();
            if let Some(value) = save.pointer_mut(pointer) {
                *value = mutation(value, SAVES[phase].pointer(&namesake.get(&namesakes).0).unwrap(), choice);
            }
        }
        if let Ok(mut table) = decode::<Table>(&save.to_string()) {
            let round = table.game().round();
            for seat in SeatId::all() {
                if let Some(command) = table.view(seat).legal().pop() {
                    prop_assert_eq!(table.act(seat, SeatAction::Play(command)).err(), None);
                }
            }
            (0..3).for_each(|_| table.play_round(Fight::resolve));
            prop_assert!(table.game().round() == round + 3 || table.game().phase() == Phase::Over);
        }
    }
}
