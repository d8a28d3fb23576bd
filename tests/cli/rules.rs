//! `elements rules`, and rule files on the way in.

use serde_json::Value;

use crate::support::{Home, as_people_save, assert_contains};

fn write_edited(home: &Home, edit: impl FnOnce(&mut Value)) {
    let mut rules: Value = serde_json::from_str(&home.run(&["rules", "--json"])).unwrap();
    edit(&mut rules);
    home.write("my.json", rules.to_string());
}

#[test]
fn the_json_that_is_printed_is_accepted_unchanged_however_it_was_saved() {
    let home = Home::new();
    let printed = home.run(&["rules", "--json"]);
    let untidy = printed.replace("\"starting_life\"", "\" Starting_Life\"").replace("\"archer\"", "\"ARCHER\"");
    for file in as_people_save(&printed).into_iter().chain([printed.clone().into(), untidy.into()]) {
        home.write("my.json", file);
        assert_eq!(home.run(&["rules", "--json", "--rules", "my.json"]), printed);
        assert_contains(&home.run(&["rules", "--check", "my.json"]), "my.json is valid");
    }
}

#[test]
fn an_edited_rule_file_changes_the_game() {
    let home = Home::new();
    write_edited(&home, |rules| rules["economy"]["starting_gold"] = 42.into());
    assert_contains(&home.run(&["frames", "--seed", "7", "--rules", "my.json"]), "Gold 42");
}

#[test]
fn check_names_the_file_and_every_problem() {
    let home = Home::new();
    write_edited(&home, |rules| {
        rules["game"]["starting_life"] = 0.into();
        rules["shop"]["neutral_share"] = 500.into();
    });
    let message = home.fails(1, &["rules", "--check", "my.json"]);
    ["my.json has 2 problems", "game.starting_life", "shop.neutral_share"]
        .iter()
        .for_each(|part| assert_contains(&message, part));
}

#[test]
fn a_file_that_is_broken_too_deep_or_too_large_is_refused() {
    let home = Home::new();
    for (file, cause) in
        [("{\n,".into(), "line 2"), ("[".repeat(100_000), "recursion limit"), (" ".repeat(2 << 20), "limit of 1 MiB")]
    {
        home.write("my.json", file);
        let message = home.fails(1, &["rules", "--check", "my.json"]);
        assert_contains(&message, "my.json");
        assert_contains(&message, cause);
    }
}

#[test]
fn the_tables_are_plain_text_that_names_every_element_and_role() {
    let tables = Home::new().run(&["rules"]);
    assert!(tables.is_ascii() && !tables.contains('\x1b'));
    for name in ["Fire", "Water", "Wind", "Lightning", "Earth", "Ice", "Tank", "Archer", "Healer"] {
        assert_contains(&tables, name);
    }
}
