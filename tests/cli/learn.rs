//! `elements learn`, on archives that `sim` made.

use serde_json::json;

use crate::support::{Home, assert_contains};
use crate::tools::{edit_rules, json_of, list, number, tables, words};

#[test]
fn an_element_that_a_rule_file_makes_much_stronger_ends_on_top() {
    let home = Home::new();
    for element in ["wind", "ice"] {
        edit_rules(&home, |rules| {
            let profile = &mut rules["elements"][element]["profile"];
            (profile["damage_percent"], profile["life_percent"]) = (200.into(), 200.into());
        });
        home.run(&words("sim --games 100 --policy easy --against easy --rules my.json --db my.db"));
        let learned = json_of(&home, &words("learn --rules my.json --db my.db"));
        let best = &learned["strengths"]["elements"][0];
        assert!(best["name"] == element && number(&best["multiplier"]) > 1.1, "{best}");
    }
}

#[test]
fn a_batch_split_by_seed_range_gives_the_same_archive_and_the_same_result() {
    let home = Home::new();
    for part in ["--games 20 --db whole.db", "--games 7 --db first.db", "--seed 8 --games 13 --db second.db"] {
        home.run(&words(&format!("sim {part}")));
    }
    let learn = |archives: &str| home.run(&words(&format!("learn --json --db {archives}")));
    let whole = learn("whole.db");
    assert!(learn("second.db --db first.db") == whole && learn("first.db") != whole);
    assert!(learn("first.db --db whole.db --db second.db") == whole, "a game in two archives counts once");
    home.run(&words("sim --games 7 --db second.db"));
    assert!(tables(&home, "second.db") == tables(&home, "whole.db"));
}

#[test]
fn it_prints_tiers_and_writes_an_artefact_named_by_its_rules_with_a_pointer() {
    let home = Home::new();
    let fingerprint = json_of(&home, &words("sim --games 10 --db games.db"))["batch"]["fingerprint"].take();
    let (text, name) = (home.run(&["learn"]), format!("strengths-{}.json", fingerprint.as_str().unwrap()));
    let artefact = home.json(&format!("learned/{name}"));
    assert_eq!(home.json("learned/latest.json")["file"], name);
    assert_eq!(json!([artefact["version"], artefact["fingerprint"], artefact["boards"]]), json!([1, fingerprint, 80]));
    for category in ["avatars", "traits", "combinations", "pairs"] {
        let best = &list(&artefact["strengths"][category])[0];
        let row = format!(" {:<20}{:>11.3}", best["name"].as_str().unwrap(), number(&best["multiplier"]));
        assert!(
            number(&best["samples"]) > 0.0 && ["S", "A", "B"].iter().any(|tier| text.contains(&format!("{tier}{row}")))
        );
    }
    assert_eq!(json_of(&home, &words("learn --out there")), artefact);
    assert_eq!(home.json(&format!("there/{name}")), artefact);
}

#[test]
fn boards_of_other_rules_or_with_unknown_names_are_reported_as_drift() {
    let home = Home::new();
    edit_rules(&home, |rules| rules["game"]["starting_life"] = 7.into());
    home.run(&words("sim --games 2 --db games.db --rules my.json"));
    assert_contains(&home.fails(1, &["learn"]), "16 from other rules");
    home.run(&words("sim --games 3 --db games.db"));
    let archive = rusqlite::Connection::open(home.path("games.db")).unwrap();
    archive.execute_batch("UPDATE seats SET board = 'd4 bard fire' WHERE seat = 0").unwrap();
    let learned = json_of(&home, &["learn"]);
    assert_eq!(json!([learned["boards"], learned["drift"]]), json!([21, { "other_rules": 16, "unknown_names": 3 }]));
    assert_contains(&home.run(&["learn"]), "16 from other rules, 3 with unknown names");
    let latest = json_of(&home, &words("learn --rules my.json"))["fingerprint"].take();
    assert!(latest != learned["fingerprint"] && home.json("learned/latest.json")["fingerprint"] == latest);
}

#[test]
fn without_an_archive_it_says_how_to_make_one() {
    assert_contains(&Home::new().fails(1, &["learn"]), "elements sim --db");
}
