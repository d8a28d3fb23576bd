//! Each shipped augment, twist and boss does what its text says, and nothing else.
//!
//! An entry has a scenario: a few positions, each with the readings that should change in it. The amounts come from the
//! numbers that the text quotes, so retuning breaks nothing. Every other reading of every unit must stay as it was.

mod augments;
mod bosses;
mod twists;

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::Serialize;
use serde_json::{Value, json};

use crate::combat::tests::readings::{Position, Reading, Readings, changes};
use crate::combat::tests::stage::hex;
use crate::combat::{Group, Hex};
use crate::rules::{Rules, Slug};

/// One of each role, all beside the foe, with no trait.
const TRIO: &str = "c4 tank fire, d4 archer ice, c5 healer wind";
/// In place of a list of hexes: every living unit of the squad.
const ALL: &str = "all";

/// An entry of the rules, from which a scenario may take only what its text quotes.
struct Text(Value);

impl Text {
    fn of(entry: &impl Serialize) -> Self {
        Self(json!(entry))
    }

    fn quotes(&self, path: &str) -> bool {
        self.0["text"].as_str().unwrap().contains(&format!("{{{path}}}"))
    }

    #[track_caller]
    fn value(&self, path: &str) -> &Value {
        assert!(self.quotes(path), "{} does not quote {path}", self.0["name"]);
        self.0.pointer(&format!("/{}", path.replace('.', "/"))).unwrap()
    }

    /// Without its sign, as the text shows it. The scenario says whether it is more or less.
    #[track_caller]
    fn number(&self, path: &str) -> i32 {
        self.value(path).as_i64().unwrap().abs() as i32
    }

    #[track_caller]
    fn amount(&self, effect: usize) -> i32 {
        self.number(&format!("effects.{effect}.amount"))
    }

    #[track_caller]
    fn hexes(&self, path: &str) -> Vec<Hex> {
        serde_json::from_value(self.value(path).clone()).unwrap()
    }
}

/// A position, and for some of its units a reading with its change.
struct Case {
    position: Position,
    changes: Vec<(String, Reading, i32)>,
}

impl Position {
    /// Units are named by their hexes, with spaces between.
    fn changes(self, changes: &[(&str, Reading, i32)]) -> Case {
        Case { position: self, changes: changes.iter().map(|&(who, what, by)| (who.into(), what, by)).collect() }
    }

    fn changes_nothing(self) -> Case {
        self.changes(&[])
    }
}

impl Case {
    fn expected(&self, before: &Readings) -> Readings {
        let mut expected = Readings::new();
        for (who, reading, change) in &self.changes {
            let hexes: Vec<Hex> =
                if who == ALL { before.keys().map(|key| key.0).collect() } else { who.split(' ').map(hex).collect() };
            expected.extend(hexes.into_iter().map(|hex| ((hex, *reading), *change)));
        }
        expected
    }
}

/// Holds each case on both sides of the board against what `with` and `augments` change from `without`. An entry that
/// has no case must change nothing in a fight.
fn assert_cases(key: &str, mut cases: Vec<Case>, [without, with]: [&Rules; 2], augments: &[Slug]) {
    if cases.is_empty() {
        cases.push(Position::of(TRIO).changes_nothing());
    }
    for case in cases {
        for side in [Group::A, Group::B] {
            let before = case.position.readings(without, side, &[]);
            let after = case.position.readings(with, side, augments);
            assert_eq!(
                changes(&before, &after),
                case.expected(&before),
                "{key} for side {side} in {:?}",
                case.position
            );
        }
    }
}

#[track_caller]
fn assert_one_scenario_each<'a, T>(keys: impl Iterator<Item = &'a Slug>, scenarios: &[(&str, T)]) {
    let shipped: BTreeSet<&str> = keys.map(Slug::as_str).collect();
    let covered: BTreeSet<&str> = scenarios.iter().map(|scenario| scenario.0).collect();
    let unmatched: Vec<_> = shipped.symmetric_difference(&covered).collect();
    assert!(unmatched.is_empty(), "shipped without a scenario, or the other way round: {unmatched:?}");
}

fn listed(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The same fighter on each of these hexes, as a fight code lists them.
fn on_each(hexes: impl IntoIterator<Item = Hex>, fighter: &str) -> String {
    listed(hexes.into_iter().map(|hex| format!("{hex} {fighter}")), ", ")
}
