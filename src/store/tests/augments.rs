//! The Augments mode in rule files, saves, replays and the archive.

use std::sync::Arc;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::patched_augments;
use crate::combat::Fight;
use crate::game::{Phase, SeatId};
use crate::rules::{Difficulty, GameMode, Rules, document};
use crate::store::archive::Archive;
use crate::store::folder::Folder;
use crate::store::format::{self, Stored};
use crate::store::rule_file::from_document;
use crate::table::{Clock, GameOptions, Name, Person, Table};

/// A game that the player's stand-in plays, and the player's seat.
fn unattended(rules: Arc<Rules>, seed: u64) -> (Table, SeatId) {
    let options = GameOptions::new(Difficulty::Normal, Clock::Off);
    let mut table = Table::new(rules, seed, options, vec![(Name::default(), Person::new(None))]);
    let seat = SeatId::wrapping(seed);
    table.set_present(seat, false);
    (table, seat)
}

fn stored_and_read<T: Stored>(value: &T) -> T {
    format::decode(str::from_utf8(&format::encode(value)).unwrap()).unwrap()
}

/// A patch over Augments that gives one entry a value.
fn patch(part: &str, name: &str, value: Value) -> Value {
    let mut patch = json!({ "base": "augments" });
    let entries = part.split('/').fold(&mut patch, |outer, key| &mut outer[key]);
    entries[name] = value;
    patch
}

#[test]
fn a_patch_adds_an_entry_of_each_kind_and_keeps_the_shipped_ones() {
    let counts = |rules: &Rules| {
        let wilds = &rules.wilds;
        [
            rules.augments.list.len(),
            rules.twists.list.len(),
            wilds.bosses.len(),
            wilds.creatures.len(),
            rules.shop.rare_cards.len(),
        ]
    };
    let [augments, twists, bosses, creatures, cards] = counts(&GameMode::Augments.rules());
    assert_eq!(counts(&patched_augments()), [augments + 2, twists + 1, bosses + 1, creatures + 1, cards + 1]);
}

#[test]
fn null_removes_an_entry_of_each_kind() {
    let mut whole = patched_augments().to_value();
    let added = [
        ("augments/list", "high_seat"),
        ("twists/list", "boulder"),
        ("wilds/bosses", "old_snail"),
        ("wilds/creatures", "snail"),
        ("shop/rare_cards", "twin"),
    ];
    for (part, name) in added {
        *whole.pointer_mut(&format!("/{part}/{name}")).unwrap() = Value::Null;
    }
    let rules = from_document(whole).unwrap().to_value();
    for (part, name) in added {
        assert_eq!(rules.pointer(&format!("/{part}/{name}")), None);
    }
}

#[test]
fn a_patch_may_remove_or_change_a_shipped_entry_under_any_spelling_of_its_name() {
    let shipped = GameMode::Augments.rules();
    let (&key, twist) = shipped.twists.list.iter().find(|(key, _)| key.as_str().contains('_')).unwrap();
    let spelling = key.as_str().replace('_', " ");
    let removed = from_document(patch("twists/list", &spelling, Value::Null)).unwrap();
    assert_eq!(removed.twists.list.len(), shipped.twists.list.len() - 1);
    let renamed = from_document(patch("twists/list", &spelling, json!({ "name": "Other" }))).unwrap();
    assert_eq!((renamed.twists.list[&key].name.as_str(), &renamed.twists.list[&key].text), ("Other", &twist.text));

    let mut twice = patch("twists/list", &spelling, json!({}));
    document::merge(&mut twice, patch("twists/list", key.as_str(), json!({})));
    assert_eq!(from_document(twice).unwrap_err().to_string(), format!("twists.list.{key}: this name is given twice"));
}

#[test]
fn removing_what_is_not_there_or_is_still_used_is_refused() {
    let refusal = |name: &str| from_document(patch("wilds/creatures", name, Value::Null)).unwrap_err().to_string();
    let expected = r#"wilds.creatures.wolff: there is nothing to remove: unknown name "wolff"; did you mean "wolf"?"#;
    assert_eq!(refusal("wolff"), expected);
    let misspelt_base = json!({ "base": "augment", "twists": { "list": { "truce": null } } });
    assert_eq!(from_document(misspelt_base).unwrap_err().0.len(), 1);
    assert!(refusal("wolf").starts_with(r#"wilds.rounds[0][0].creature: unknown creature "wolf""#));
}

#[test]
fn a_game_that_is_saved_in_every_round_has_the_same_future_and_its_replay_verifies() {
    let patched = Arc::clone(patched_augments().with_twist("boulder".parse().ok()));
    for (rules, seed) in [(GameMode::Augments.rules(), 1), (patched, 2)] {
        let (mut table, seat) = unattended(rules, seed);
        let mut resumed = table.clone();
        while table.game().phase() != Phase::Over {
            resumed = stored_and_read(&resumed);
            assert!(resumed == table, "round {}", table.game().round());
            resumed.play_round(Fight::resolve);
            table.play_round(Fight::resolve);
        }
        let replay = stored_and_read(&resumed.replay(seat));
        assert!(replay == table.replay(seat));
        assert_eq!(replay.verify(), Ok(()));
    }
}

#[test]
fn a_played_game_is_archived_with_its_mode_its_twist_and_everybodys_augments_in_order() {
    let home = TempDir::new().unwrap();
    let folder = Folder::at(home.path().into());
    let (mut table, seat) = unattended(GameMode::Augments.rules(), 3);
    table.play_out();
    let replay = table.replay(seat);
    folder.archive(&replay, &folder.store_replay(&replay).unwrap()).unwrap();

    let game = table.game();
    let history = folder.history().unwrap();
    let entry = &history.games[0];
    assert!(entry.twist.is_some() && entry.augments.len() > 1, "{entry:?}");
    assert_eq!((entry.mode, entry.twist), (GameMode::Augments, game.rules().twist_key()));
    assert_eq!(entry.augments, game[seat].augments);
    assert_eq!(
        history.by_mode.iter().map(|mode| (mode.name.as_str(), mode.games)).collect::<Vec<_>>(),
        [("augments", 1)]
    );

    let mut archived = Vec::new();
    let archive = Archive::open(&folder.archive_path()).unwrap();
    archive.each_game(|game| archived.extend(game.seats.iter().map(|seat| seat.augments.clone()))).unwrap();
    assert_eq!(archived, SeatId::each(|seat| game[seat].augments.clone()));
}
