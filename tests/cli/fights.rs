//! `fight`, `heatmap` and `explain`, as text and as JSON.

use serde_json::{Value, json};

use crate::support::{Home, assert_contains};
use crate::tools::{edit_rules, json_of, list, number, words};

const CODE: &str = "seed: 7; a: d4 tank fire+wind, b2 archer water; b: d5 tank earth, f8 healer ice, c6 wolf";
/// Two wolves cannot beat two three-star tanks under any sensible rules.
const FOUR_GROUPS: &str = "a: d4 tank fire+ice+wind; c: c4 tank fire+ice+wind; b: d5 wolf; d: g8 wolf";

/// A command on a code, with options that are separated by spaces.
fn on<'a>(command: &'a str, code: &'a str, options: &'a str) -> Vec<&'a str> {
    [command, code].into_iter().chain(options.split_whitespace()).collect()
}

#[test]
fn a_fight_gives_its_winner_length_and_survivors_on_either_engine() {
    let home = Home::new();
    for options in ["--engine full", "--engine quick"] {
        let command = on("fight", "a: d4 wolf; b: d5 tank fire+ice+wind", options);
        let fight = json_of(&home, &command);
        let survivors = &fight["survivors"];
        assert_eq!(json!([fight["winner"], survivors["a"], survivors["b"][0]["start"]]), json!(["b", [], "d5"]));
        assert_contains(&home.run(&command), &format!("b wins after {} ticks", number(&fight["ticks"])));
    }
}

#[test]
fn a_draw_has_no_winner() {
    let (home, command) = (Home::new(), on("fight", "a: a1 boar; b: g8 boar", "--rules my.json"));
    edit_rules(&home, |rules| {
        (rules["combat"]["limit_ms"], rules["combat"]["overtime_ms"]) = (1000.into(), 1000.into())
    });
    let fight = json_of(&home, &command);
    assert_eq!((fight.get("winner"), &fight["ticks"]), (Some(&Value::Null), &json!(20)));
    assert_contains(&home.run(&command), "A draw");
}

#[test]
fn the_seed_option_replaces_the_codes_own() {
    let home = Home::new();
    let reseeded = home.run(&on("fight", CODE, "--trace --seed 8"));
    assert_eq!(reseeded, home.run(&on("fight", &CODE.replace("seed: 7", "seed: 8"), "--trace")));
    assert_ne!(reseeded, home.run(&on("fight", CODE, "--trace")));
}

#[test]
fn a_trace_has_every_event_as_text_and_as_json() {
    let home = Home::new();
    let (text, fight) = (home.run(&on("fight", CODE, "--trace")), json_of(&home, &on("fight", CODE, "--trace")));
    let events = list(&fight["events"]);
    for (line, event) in text.lines().zip(events) {
        assert!(line.trim().starts_with(&event["tick"].to_string()) && line.ends_with(event["text"].as_str().unwrap()));
    }
    let report = home.run(&["fight", CODE]);
    assert!(text.ends_with(&report) && text.lines().count() == events.len() + report.lines().count());
    let fallen = list(&fight["units"]).iter().filter(|unit| unit["life"] == 0).count();
    assert!(fallen > 0 && events.iter().filter(|event| event["type"] == "death").count() == fallen);
}

#[test]
fn runs_add_up_the_fights_of_consecutive_seeds_with_an_interval() {
    let (home, code) = (Home::new(), "seed: 3; a: d4 tank fire; b: d5 tank fire");
    let odds = json_of(&home, &on("fight", code, "--runs 8"));
    let fights: Vec<_> = (3..11).map(|seed| json_of(&home, &["fight", code, "--seed", &seed.to_string()])).collect();
    let count = |winner: Value| fights.iter().filter(|fight| fight["winner"] == winner).count();
    let wins = json!({ "a": count("a".into()), "b": count("b".into()) });
    assert_eq!(json!([odds["runs"], odds["wins"], odds["draws"]]), json!([8, wins, count(Value::Null)]));
    assert_eq!(odds["mean_ticks"], fights.iter().map(|fight| number(&fight["ticks"])).sum::<f64>() / 8.0);
    let [low, high] = [0, 1].map(|end| number(&odds["win_ci95"]["a"][end]) * 100.0);
    assert_contains(&home.run(&on("fight", code, "--runs 8")), &format!("95% interval {low:.1}% to {high:.1}%"));
}

#[test]
fn allies_win_together_and_without_the_alliance_they_fight_each_other() {
    let (home, allied) = (Home::new(), format!("{FOUR_GROUPS}; allies: a+c"));
    let standing = |fight: &Value| ["a", "b", "c", "d"].map(|group| list(&fight["survivors"][group]).len());
    let together = json_of(&home, &["fight", &allied]);
    assert_eq!((&together["winner"], standing(&together)), (&json!("a"), [1, 0, 1, 0]));
    assert!(standing(&json_of(&home, &["fight", FOUR_GROUPS])).iter().sum::<usize>() <= 1);
    assert_eq!(json_of(&home, &on("fight", &allied, "--runs 5"))["wins"], json!({ "a": 5, "b": 0, "c": 0, "d": 0 }));
    let odds = home.run(&on("fight", &allied, "--runs 5"));
    let labels: Vec<_> = odds.lines().skip(1).filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(labels, ["a+c", "b", "d", "draws"]);
}

#[test]
fn the_quick_estimate_takes_two_sides_and_has_no_events() {
    let home = Home::new();
    assert_contains(&home.fails(1, &on("fight", FOUR_GROUPS, "--engine quick")), "two sides");
    assert_contains(&home.fails(2, &on("fight", CODE, "--engine quick --trace")), "no events");
    let two_sides = format!("{FOUR_GROUPS}; allies: a+c, b+d");
    assert_eq!(json_of(&home, &on("fight", &two_sides, "--engine quick"))["winner"], "a");
}

/// Pins what the expected figures depend on.
fn pinned() -> Home {
    let home = Home::new();
    edit_rules(&home, |rules| {
        let archer = json!({ "attack_bonus": 5, "range": 3, "long_range": 5, "dice_count": 1, "dice_sides": 2, "flat_damage": 99 });
        archer
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(key, value)| rules["roles"]["archer"]["body"][key] = value.clone());
        (rules["roles"]["archer"]["ability_range"], rules["roles"]["healer"]["ability_range"]) = (4.into(), 2.into());
        rules["roles"]["tank"]["body"]["armour_class"] = 16.into();
        for (key, value) in [("crit_faces", 0), ("element_counter_share", 25), ("role_counter_share", 20)] {
            rules["combat"][key] = value.into();
        }
        for element in ["water", "fire"] {
            let profile = &mut rules["elements"][element]["profile"];
            ["damage_percent", "crit_faces", "armour_bonus"].iter().for_each(|key| profile[key] = 0.into());
        }
    });
    home
}

#[test]
fn the_archers_range_map_is_the_documented_one() {
    let expected = "\
8  . . . . . . .
7 o o o o o . .
6  o o o o o . .
5 # # # # o o .
4  # # # # o o .
3 # # # # # o o
2  # S # # # o o
1 # # # # # o o
  a b c d e f g
";
    let text = pinned().run(&on("heatmap", CODE, "--unit b2 --rules my.json"));
    let legend = text.strip_prefix(expected).unwrap_or_else(|| panic!("{text}"));
    ["S  b2 archer", "#  normal range", "o  long range", ".  out of range"]
        .iter()
        .for_each(|entry| assert_contains(legend, entry));
}

#[test]
fn a_range_map_has_every_hex_by_name_for_either_action() {
    let home = pinned();
    for (action, range, normal_range) in [("attack", 5, 3), ("ability", 4, 4)] {
        let map = json_of(&home, &on("heatmap", CODE, &format!("--unit b2 --rules my.json --action {action}")));
        assert_eq!(json!([map["range"], map["normal_range"]]), json!([range, normal_range]));
        let cells = map["cells"].as_object().unwrap();
        assert_eq!(json!([cells.len(), cells["b2"]["distance"], cells["g2"]["distance"]]), json!([56, 0, 5]));
        for cell in cells.values() {
            let within = |limit: i32| number(&cell["distance"]) <= limit.into();
            assert_eq!(
                json!([cell["in_range"], cell["in_normal_range"]]),
                json!([within(range), within(normal_range)])
            );
        }
    }
}

#[test]
fn threat_and_heal_maps_have_values_a_scale_and_their_largest_contributor() {
    let (home, code) = (pinned(), "a: d4 tank fire, d3 healer ice; b: d5 wolf");
    for (layer, source) in [("threat", "d5 wolf"), ("heal", "d3 healer ice")] {
        let options = format!("--unit d4 --rules my.json --layer {layer}");
        let (text, map) = (home.run(&on("heatmap", code, &options)), json_of(&home, &on("heatmap", code, &options)));
        let here = number(&map["cells"]["d4"]["value"]);
        assert!(here > 0.0 && map["cells"]["g8"]["value"] == 0.0 && map["cells"].as_object().unwrap().len() == 56);
        assert_contains(&text, &format!("On d4: {here:.1}. The largest contributor is {source}"));
        assert_contains(&text, &format!("@ to {here:.0}"));
    }
}

#[test]
fn a_later_tick_shows_units_where_they_have_walked_to() {
    let (home, code) = (Home::new(), "a: d1 tank fire; b: d8 wolf");
    let trace = json_of(&home, &on("fight", code, "--trace"));
    let step = list(&trace["events"]).iter().find(|event| event["type"] == "step" && event["unit"] == "d1").unwrap();
    let (to, tick) = (step["to"].as_str().unwrap(), step["tick"].to_string());
    assert_eq!(json_of(&home, &["heatmap", code, "--unit", to, "--tick", &tick])["cells"][to]["distance"], 0);
    assert_contains(&home.fails(1, &["heatmap", code, "--unit", "d1", "--tick", &tick]), &format!("units on {to}"));
    assert_contains(&home.fails(1, &on("heatmap", code, "--unit d1 --tick 99999")), "the fight is over");
}

#[test]
fn explain_gives_every_term_of_an_attack() {
    let (home, code) = (pinned(), "a: b2 archer water; b: b6 tank fire");
    let command = on("explain", code, "--attacker b2 --target b6 --rules my.json");
    let attack = json_of(&home, &command);
    let expected = json!({
        "attack_bonus": 5, "target_ac": 16, "base_hit_chance": 0.5, "roll": "disadvantage", "hit_chance": 0.25,
        "effects": [{ "name": "long_range", "kind": "disadvantage", "amount": 0 }], "counter_multiplier": 1.0,
        "damage_pmf": [[0, 0.75], [100, 0.125], [101, 0.125]], "expected_damage": 25.125,
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&attack[key], value, "{key}"));
    let text = home.run(&command);
    for part in
        ["+5 against AC 16 needs 11: 50%", "Long range disadvantage", "x1.25 element x0.8 role", "25.1 an attack"]
    {
        assert_contains(&text, part);
    }
    let near = json_of(
        &home,
        &on("explain", "a: b2 archer water; b: b4 archer fire", "--attacker b2 --target b4 --rules my.json"),
    );
    assert_eq!(json!([near["roll"], near["effects"], near["counter_multiplier"]]), json!(["normal", [], 1.25]));
}

#[test]
fn a_question_that_has_no_answer_says_why() {
    let home = Home::new();
    home.write("code", CODE);
    for (command, cause) in [
        ("explain code --attacker b2 --target d4", "same side"),
        ("explain code --attacker b2 --target a1", "no unit stands on a1"),
        ("heatmap code --unit c6 --action ability", "has no ability"),
    ] {
        assert_contains(&home.fails(1, &words(command)), cause);
    }
}

#[test]
fn the_worked_example_of_the_manual_still_holds() {
    let (page, lost) = (include_str!("../../docs/debugging.md"), include_str!("../../docs/examples/lost.txt"));
    let home = Home::new();
    home.write("lost.txt", lost);
    home.write("moved.txt", lost.replace("d2 archer", "g3 archer"));
    for (command, in_output, on_page) in [
        ("fight lost.txt", "(12.80 s)", "after 12.8 s"),
        ("fight lost.txt --runs 1000", "a wins          142", "wins 14.2%"),
        ("fight lost.txt --trace", "4.15 s  a's Earth tank falls on d4", "falls at 4.15 s"),
        ("heatmap lost.txt --unit d4 --layer threat", "On d4: 415.0. The largest contributor is e7", "415.0"),
        ("explain lost.txt --attacker e7 --target d4", "(2d10+74) x2 stars x1.2 element", "(2d10+74) x2 stars"),
        ("fight moved.txt --runs 1000", "a wins          954", "win 95.4%"),
    ] {
        assert_contains(&home.run(&words(command)), in_output);
        assert_contains(page, on_page);
    }
}
