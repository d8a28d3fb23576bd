//! A faulty rule file is refused with every problem and its path.

use serde_json::{Value, json};

use super::pointers;
use crate::rules::document;
use crate::rules::problems::Problem;
use crate::rules::{GameMode, Rules};

fn shipped() -> Value {
    GameMode::Classic.document().clone()
}

fn problems(file: &Value) -> Vec<Problem> {
    Rules::from_value(file.clone()).unwrap_err().0
}

#[test]
fn every_problem_is_reported_at_once_with_its_path() {
    let mut file = shipped();
    let economy = file["economy"].as_object_mut().unwrap();
    let income = economy.remove("income").unwrap();
    economy.insert("incme".into(), income);
    file["forms"]["water"]["text"] = json!("Gives {manna} mana.");
    file["elements"]["fire"]["beats"] = json!("water");
    file["roles"]["tank"]["body"]["life"] = json!(-5);
    let found: Vec<String> = problems(&file).iter().map(Problem::to_string).collect();
    let expected = [
        "economy.incme: unknown key \"incme\"; did you mean \"income\"?",
        "roles.tank.body.life: -5 is not a whole number from 1 to ",
        "forms.water.text: unknown placeholder \"manna\"; did you mean \"mana\"?",
        "elements.water.beats: the counter ring is broken: fire > water > fire",
    ];
    assert_eq!(found.len(), expected.len(), "{found:?}");
    assert!(found.iter().zip(expected).all(|(problem, start)| problem.starts_with(start)), "{found:?}");
}

#[test]
fn each_kind_of_fault_is_one_problem_at_its_own_path() {
    for (pointer, value, path) in [
        ("/version", json!(0), "version"),
        ("/economy/income", json!("5"), "economy.income"),
        ("/economy/income", json!(1.5), "economy.income"),
        ("/game/base_damage", json!([]), "game.base_damage"),
        ("/game/base_damage/3", json!(0), "game.base_damage[3]"),
        ("/levels/first_level", json!(9), "levels.xp_to_next"),
        ("/combat/overtime_ms", json!(299_000), "combat.overtime_ms"),
        ("/combat/trait_tiers", json!([2, 2, 6]), "combat.trait_tiers"),
        ("/upgrades/star_scale", json!([200, 100, 300]), "upgrades.star_scale"),
        ("/roles/healer/beats", json!("archer"), "roles.healer.beats"),
        ("/roles/archer/body/long_range", json!(1), "roles.archer.body.long_range"),
        ("/roles/tank/body/passives/0/effects/0/kind", json!("luck"), "roles.tank.body.passives[0].effects[0].kind"),
        ("/abilities/tank/texts/1", json!("Shields {"), "abilities.tank.texts[1]"),
        ("/elements/ice/trait/amounts/2", json!(100), "elements.ice.trait.amounts"),
        ("/elements/ice/ability_names/tank", json!("A\u{1b}[2J"), "elements.ice.ability_names.tank"),
        ("/combinations/steam/elements/1", json!("fire"), "combinations.steam.elements"),
        ("/wilds/rounds/0/1", shipped()["wilds"]["rounds"][0][0].clone(), "wilds.rounds[0][1]"),
    ] {
        let mut file = shipped();
        *file.pointer_mut(pointer).unwrap() = value;
        assert_eq!(problems(&file).iter().map(|problem| &problem.path).collect::<Vec<_>>(), [path]);
    }
}

#[test]
fn a_null_anywhere_is_reported_where_it_is() {
    let whole = shipped();
    for (pointer, _) in pointers(&whole) {
        let mut file = whole.clone();
        *file.pointer_mut(&pointer).unwrap() = Value::Null;
        let path = &Rules::from_value(file).unwrap_err().0[0].path;
        let reported = format!("/{}", path.replace(['.', '['], "/").replace(']', ""));
        match pointer.strip_prefix("/wilds/creatures/").filter(|rest| !rest.contains('/')) {
            // A null takes an entry out of a map, so the problem is where that creature is used.
            Some(creature) => assert_eq!(whole.pointer(&reported), Some(&json!(creature))),
            None => assert_eq!(reported, pointer),
        }
    }
}

#[test]
fn a_missing_key_is_named() {
    let mut file = shipped();
    file["shop"].as_object_mut().unwrap().remove("pool_tokens");
    assert_eq!(problems(&file)[0].to_string(), "shop.pool_tokens: this key is missing");
}

#[test]
fn a_fault_in_an_entry_that_the_shipped_rules_lack_is_reported_like_any_other() {
    let mut file = shipped();
    file["wilds"]["creatures"]["boar"]["passives"] = json!([{ "name": "Tusks", "effects": [7] }]);
    let [problem] = problems(&file).try_into().unwrap();
    assert_eq!(problem.to_string(), "wilds.creatures.boar.passives[0].effects[0]: expected an object in { }");
}

#[test]
fn comments_and_trailing_commas_are_allowed() {
    let text = "// Mine\n{ \" Rounds\": [1, 2.0,], /* \"x\": 1, */ \"text\": \"a // b\", }";
    assert_eq!(document::parse(text), Ok(json!({ "rounds": [1, 2], "text": "a // b" })));
    assert_eq!(document::parse("// Nothing yet"), Ok(json!({})));
}

#[test]
fn broken_json_is_refused_with_its_line() {
    let too_deep = format!("\n{}{}", "[".repeat(129), "]".repeat(129));
    for (text, reason) in [
        ("{\"version\": 1,\n /* é */ \"Version\": 1}", "\"Version\" appears twice at line 2 column 10"),
        ("{\n\n,", "line 3"),
        ("{\"a\": 1\n\"b\": 2}", "line "),
        ("{\n'a': 1}", "line 2"),
        ("{}\n/* open", "line 2"),
        ("\n1e400", "too large at line 2"),
        (&too_deep, "limit of 128 at line 2"),
    ] {
        let message = document::parse(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
