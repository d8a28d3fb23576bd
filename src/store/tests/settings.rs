//! The game changes a settings file without spoiling it, and never takes a player's key.

use std::fs;

use tempfile::TempDir;

use super::fixture;
use crate::store::folder::Folder;
use crate::store::settings::from_json;
use crate::ui::Key;
use crate::ui::keymap::{Act, Keymap, Mode};

/// The file after the game has set the volume to 40 and turned the board.
fn after_changes(text: &str) -> String {
    let home = TempDir::new().unwrap();
    let folder = Folder::at(home.path().into());
    fs::write(folder.settings_path(), text).unwrap();
    let before = folder.load_settings().unwrap();
    let mut after = before.clone();
    after.volume = 40;
    after.turned = true;
    folder.store_settings(&before, &after).unwrap();
    assert_eq!(folder.load_settings().unwrap(), after, "{text}");
    fs::read_to_string(folder.settings_path()).unwrap()
}

#[test]
fn comments_and_spelling_survive_a_change() {
    let before = "// Mine\n{\n  \"Volume\": 5, // quiet\n  /* keys */ \"keys\": { \"sell\": 7 },\n}\n";
    let after =
        "// Mine\n{\n  \"Volume\": 40, // quiet\n  /* keys */ \"keys\": { \"sell\": 7 },\n  \"turned\": true,\n}\n";
    assert_eq!(after_changes(before), after);
}

#[test]
fn a_comment_survives_wherever_it_is() {
    for text in
        ["// note", "/* note */", "{ // note\n}", "{\"mouse\": false // note\n}", "{\"volume\": /* note */ null}"]
    {
        assert!(after_changes(text).contains("note"), "{text}");
    }
}

#[test]
fn a_new_file_lists_every_setting() {
    assert!(after_changes("").contains("\"reduced_motion\": false"));
}

#[test]
fn a_later_default_key_gives_way_to_the_players_own() {
    let own_keys = from_json(&fixture("settings.json")).unwrap().keys;
    let f5 = Key::Function(5);
    let keymap = Keymap::with_later_default(Act::Arrange, &[f5], &own_keys).unwrap();
    assert_eq!(keymap.act(Mode::Planning, f5), Some(Act::Reroll));
    assert_eq!(keymap.all_labels(&[Act::Arrange]), "(no key)");

    let keymap = Keymap::with_later_default(Act::Arrange, &[f5, Key::Char('a')], &own_keys).unwrap();
    assert_eq!(keymap.all_labels(&[Act::Arrange]), "A");
    let keymap = Keymap::with_later_default(Act::Search, &[f5], &own_keys).unwrap();
    assert_eq!(keymap.act(Mode::Debugger, f5), Some(Act::Search), "in another mode there is no clash");
}

#[test]
fn an_action_that_has_spread_to_another_screen_gives_way_only_there() {
    for (key, spread) in [('a', Act::Arrange), ('t', Act::Codex)] {
        let keymap = Keymap::with(&[(Act::NextDeath, vec![Key::Char(key)])].into()).unwrap();
        assert_eq!(keymap.act(Mode::Debugger, Key::Char(key)), Some(Act::NextDeath));
        assert_eq!(keymap.act(Mode::Planning, Key::Char(key)), Some(spread));
        assert!(keymap.has_key_in(Mode::Planning, spread) && !keymap.has_key_in(Mode::Debugger, spread));
    }
    let keymap = Keymap::with(&[(Act::Search, vec![Key::Char('g')])].into()).unwrap();
    assert_eq!(
        keymap.act(Mode::Sandbox, Key::Char('g')),
        Some(Act::Search),
        "the player's own key wins on a new screen"
    );
}

#[test]
fn two_of_the_players_own_keys_still_clash() {
    let problems = from_json(r#"{"keys": {"reroll": "F5", "sell": "F5"}}"#).unwrap_err();
    assert_eq!(problems.to_string(), r#"keys.reroll: F5 would mean both "reroll" and "sell""#);
}
