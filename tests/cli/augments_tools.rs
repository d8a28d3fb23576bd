//! The Augments mode in the commands that have no screen.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Home, assert_contains, succeeds};
use crate::tools::{json_of, list, number, words};

/// A folder with `my.json`, a rule file that adds entries of its own, and with a fight code in `code`.
fn home_with(code: &str) -> Home {
    let home = Home::new();
    home.write("my.json", include_str!("../fixtures/augments.json"));
    home.write("code", code);
    home
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    list(rows).iter().map(|row| row[key].clone()).collect()
}

#[test]
fn sim_has_tables_by_augment_and_by_twist_only_where_the_rules_have_them() {
    let home = home_with("");
    let command = words("sim --games 2 --against easy --rules my.json --twist Boulder");
    let report = json_of(&home, &command);
    assert_eq!(json!([report["batch"]["twist"], column(&report["twists"], "name")]), json!(["boulder", ["boulder"]]));
    assert_eq!(report["twists"][0]["mean_placement"], report["mean_placement"]);
    assert_eq!(column(&report["augments"], "boards").iter().map(number).sum::<f64>(), 2.0 * 8.0 * 2.0);
    let text = home.run(&command);
    assert_contains(&text, "  boulder ");
    assert_contains(&text, &format!("  {} ", report["augments"][0]["name"].as_str().unwrap()));

    let plain = json_of(&home, &words("sim --games 1 --against easy --mode augments --twist none"));
    assert_eq!(column(&plain["twists"], "name"), ["none"]);
    let classic = json_of(&home, &words("sim --games 1 --against easy --twist none"));
    assert_eq!([classic.get("augments"), classic.get("twists")], [None, None]);
}

#[test]
fn sim_refuses_a_twist_that_the_rules_lack() {
    let home = home_with("");
    assert_contains(&home.fails(2, &words("sim --rules my.json --twist bouldr")), "\"boulder\"");
    assert_contains(&home.fails(2, &words("sim --twist boulder")), "--mode augments");
}

#[test]
fn an_augment_that_a_rule_file_makes_overpowered_comes_first_and_reaches_the_bots_opinions() {
    let home = Home::new();
    let augment = |perk: &str| json!({ "name": "Small", "tier": "minor", "text": "Little.", "perks": { perk: 1 } });
    let effects = json!([{ "kind": "life", "amount": 200 }, { "kind": "damage", "amount": 200 }]);
    let augments = json!({
        "offers": [{ "round": 2, "tiers": { "minor": 1, "major": 0, "grand": 0 } }],
        "list": {
            "coin": augment("gold"), "lesson": augment("xp"), "plaster": augment("life"),
            "titan": { "name": "Titan", "tier": "minor", "text": "Much.", "effects": effects },
        },
    });
    home.write("my.json", json!({ "base": "classic", "augments": augments }).to_string());
    home.write("plan.json", r#"{ "mistakes": { "augment_choice": "random" } }"#);
    home.run(&words("sim --games 20 --policy plan:plan.json --against plan:plan.json --rules my.json --db games.db"));
    let learned = json_of(&home, &words("learn --rules my.json"));
    assert_eq!(learned["strengths"]["augments"][0]["name"], "titan");
    assert_contains(&home.run(&words("learn --rules my.json")), "S titan");
    assert!(number(&learned["opinions"]["ratings"]["titan"]) > 50.0, "{}", learned["opinions"]);

    let mut expected = json_of(&home, &words("rules --rules my.json"));
    expected["bots"]["opinions"]["ratings"] = learned["opinions"]["ratings"].clone();
    assert_eq!(home.run(&words("learn --rules my.json --into-rules")), format!("{expected:#}\n"));
}

#[test]
fn learn_keeps_the_modes_of_one_archive_apart() {
    let home = Home::new();
    home.run(&words("sim --games 1 --against easy --db games.db"));
    let report = json_of(&home, &words("sim --games 2 --against easy --mode augments --db games.db"));
    let augments = json_of(&home, &words("learn --mode augments"));
    assert_eq!(json!([augments["boards"], augments["drift"]["other_rules"]]), json!([16, 8]));
    for row in list(&report["twists"]) {
        let entry = list(&augments["strengths"]["twists"]).iter().find(|entry| entry["name"] == row["name"]).unwrap();
        assert_eq!(entry["mean_placement"], row["mean_placement"]);
    }
    let classic = json_of(&home, &["learn"]);
    assert_eq!([classic.get("opinions"), classic["strengths"].get("augments")], [None, None]);
}

#[test]
fn history_shows_a_games_mode_twist_and_augments() {
    let home = home_with("");
    home.run(&words("sim --games 1 --against easy --rules my.json --twist boulder --db games.db"));
    let as_played = "UPDATE games SET finished_at = '2026-01-31T12:00:00Z', difficulty = 'easy'";
    Connection::open(home.path("games.db")).unwrap().execute_batch(as_played).unwrap();
    let game = json_of(&home, &["history"])["games"][0].take();
    assert_eq!(json!([game["mode"], game["twist"]]), json!(["augments", "boulder"]));
    let augments: Vec<&str> = list(&game["augments"]).iter().filter_map(Value::as_str).collect();
    assert_eq!(augments.len(), 2);
    assert_contains(&home.run(&["history"]), &format!("twist: boulder; augments: {}", augments.join(", ")));
}

#[test]
fn a_code_from_a_game_reproduces_with_no_flag() {
    let home = Home::new();
    let mut requests = vec![json!({ "op": "new", "seed": 3, "mode": "augments" })];
    requests.push(json!({ "op": "act", "game": 1, "action": { "type": "buy", "slot": 1, "element": "ice" } }));
    requests.extend(vec![json!({ "op": "act", "game": 1, "action": { "type": "fight" } }); 5]);
    home.write("requests", requests.iter().map(|request| format!("{request}\n")).collect::<String>());
    let mut api = home.command(&["api"]);
    api.stdin(std::fs::File::open(home.path("requests")).unwrap());
    let reply: Value = serde_json::from_str(succeeds(&mut api).lines().last().unwrap()).unwrap();
    let last = &reply["state"]["last_fight"];
    let code = last["code"].as_str().unwrap();
    assert!(code.starts_with("mode: augments; twist: ") && code.contains("augments a: "), "{code}");
    let enemy = if last["group"] == "a" { "b" } else { "a" };
    let stars = column(&json_of(&home, &["fight", code])["survivors"][enemy], "stars");
    assert_eq!(stars.iter().map(number).sum::<f64>(), number(&last["enemy_stars_left"]));
}

#[test]
fn an_augment_is_named_in_the_log_and_among_the_terms_of_a_roll() {
    let home = home_with("a: c4 archer fire; b: c5 wolf; augments a: High Seat");
    let term = json!([{ "name": "high_seat", "kind": "damage_bonus", "amount": -50 }]);
    let trace = words("fight code --rules my.json --trace");
    assert_contains(&home.run(&trace), "High Seat");
    let events = json_of(&home, &trace)["events"].take();
    let first =
        |kind: &str, unit: &str| list(&events).iter().find(|it| it["type"] == kind && it["unit"] == unit).unwrap();
    assert_eq!([&first("power", "c4")["name"], &first("attack", "c5")["effects"]], [&json!("high_seat"), &term]);

    let explain = words("explain code --rules my.json --attacker c5 --target c4");
    assert_contains(&home.run(&explain), "High Seat -50% damage");
    assert_eq!(json_of(&home, &explain)["effects"], term);
}

#[test]
fn a_unit_that_nothing_hurts_ends_with_the_life_that_its_augment_gave_it() {
    let home = home_with("");
    for engine in ["full", "quick"] {
        let life = |augments: &str| {
            let code = format!("mode: augments; a: d4 tank fire, d1 archer ice; b: d5 snail; {augments}");
            let fight = json_of(&home, &["fight", &code, "--rules", "my.json", "--engine", engine]);
            number(&list(&fight["units"]).iter().find(|unit| unit["start"] == "d1").unwrap()["life"])
        };
        assert_eq!(life("augments a: big_bones"), 2.0 * life(""), "{engine}");
    }
}

#[test]
fn a_threat_map_shows_rocks_marked_hexes_and_what_a_marked_hex_saves() {
    let home = home_with("twist: boulder; a: a1 tank fire; b: d5 wolf; augments a: high_seat");
    let command = words("heatmap code --rules my.json --unit a1 --layer threat");
    let map = json_of(&home, &command);
    assert_eq!(json!([map["rocks"], map["marked"]]), json!([["e4", "c5"], { "high_seat": ["c4"] }]));
    let value = |hex: &str| number(&map["cells"][hex]["value"]);
    assert!((value("c4") / value("d4") - 0.5).abs() < 0.02 && value("c5") == 0.0, "{map}");
    let text = home.run(&command);
    for part in ["5 . . R . @ . .", "4  . .>* @ R . .", "R  a rock", ">  marked by High Seat: c4"] {
        assert_contains(&text, part);
    }
    let enemys = json_of(&home, &words("heatmap code --rules my.json --unit d5"));
    assert_eq!(enemys["marked"], json!({}));
}
