//! A faulty rule file is refused with every problem and its path.

use serde_json::{Value, json};

use super::pointers;
use crate::rules::{Rules, SHIPPED_JSON, document::Problem};

fn shipped() -> Value {
    serde_json::from_str(SHIPPED_JSON).unwrap()
}

fn problems(file: &Value) -> Vec<Problem> {
    Rules::from_json(&file.to_string()).unwrap_err().0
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
        ("/version", json!(2), "version"),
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
        assert_eq!(format!("/{}", path.replace(['.', '['], "/").replace(']', "")), pointer);
    }
}

#[test]
fn a_missing_key_a_repeated_key_and_broken_json_are_refused() {
    let mut file = shipped();
    file["shop"].as_object_mut().unwrap().remove("pool_tokens");
    assert_eq!(problems(&file)[0].to_string(), "shop.pool_tokens: this key is missing");
    for (text, reason) in [(r#"{"version": 1, "Version": 1}"#, "appears twice"), ("{\n\n,", "line 3"), ("[]", "object")]
    {
        let message = Rules::from_json(text).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn the_fingerprint_follows_the_numbers_and_not_the_spelling() {
    let respelt = shipped().to_string().replace("\"version\":1", "\" Version\": 1.0");
    assert_eq!(Rules::from_json(&respelt).unwrap().fingerprint(), Rules::shipped().fingerprint());
    assert_ne!(Rules::edited(|set| set.economy.income += 1).fingerprint(), Rules::shipped().fingerprint());
}
