//! A rule file that adds augments, twists, bosses and rare cards: what it may say, and how it is told of mistakes.

use serde_json::{Value, json};

use super::{patched, slug};
use crate::rules::{Rules, document};

/// A patch over Classic with one of each.
fn file() -> Value {
    let effect = json!({ "kind": "damage", "amount": -15, "when": { "on_hexes": [1, 2] }, "hexes": ["b2", "E2"] });
    let gift =
        json!({ "name": "Gift", "tier": "minor", "text": "Acts.", "perks": { "income": -2 }, "effects": [effect] });
    let storm = json!({
        "name": "Storm", "text": "Acts.", "rocks": ["a4"], "rules": { "combat": { "overtime_ms": 1500 } },
    });
    let creatures = json!([{ "creature": "boar", "column": 4, "row": 4 }]);
    let tusker = json!({ "name": "Tusker", "text": "Big.", "round": 5, "creatures": creatures, "reward_gold": 3 });
    let star = json!({
        "name": "Star", "text": "Rare.", "stars": 2, "price": 3, "first_round": 1, "share": 5, "unlocked_elements": 1,
    });
    json!({
        "augments": { "list": { "gift": gift } },
        "twists": { "list": { "storm": storm } },
        "wilds": { "bosses": { "tusker": tusker } },
        "shop": { "rare_cards": { "star": star } },
    })
}

/// [`file`] with changes to the value at a pointer.
fn changed(pointer: &str, changes: Value) -> Result<Rules, String> {
    let mut file = file();
    document::merge(file.pointer_mut(pointer).unwrap(), changes);
    patched(&Rules::shipped(), file).map_err(|problems| problems.to_string())
}

/// Each change must cause one problem, whose message starts so after the path of the pointer.
#[track_caller]
fn assert_refused(pointer: &str, cases: &[(Value, &str)]) {
    let path = pointer[1..].replace("/0", "[0]").replace('/', ".");
    for (changes, expected) in cases {
        let message = changed(pointer, changes.clone()).unwrap_err();
        assert!(message.starts_with(&format!("{path}{expected}")) && !message.contains('\n'), "{changes}: {message}");
    }
}

#[test]
fn a_text_quotes_numbers_by_their_paths_and_without_their_signs() {
    let text = "{perks.income} less, {effects.0.amount}% on {effects.0.hexes}, {effects.0.when.on_hexes.1}.";
    let rules = changed("/augments/list/gift", json!({ "text": text })).unwrap();
    assert_eq!(rules.augments.list[0].description(), "2 less, 15% on b2, e2, 2.");
    let rules =
        changed("/twists/list/storm", json!({ "text": "{rocks} after {rules.combat.overtime_ms} s." })).unwrap();
    assert_eq!(rules.twists.list[0].description(), "a4 after 1.5 s.");
}

#[test]
fn a_null_takes_an_entry_out() {
    let with_gift = patched(&Rules::shipped(), file()).unwrap();
    assert_eq!(with_gift.find_augment(" GIFT "), Ok(slug("gift")));
    assert!(patched(&with_gift, json!({ "augments": { "list": { "gift": null } } })).unwrap().augments.list.is_empty());
}

#[test]
fn a_mistake_in_an_augment_is_one_problem_at_its_path() {
    assert_refused(
        "/augments/list/gift",
        &[
            (json!({ "tier": "grnad" }), ".tier: unknown tier \"grnad\"; did you mean \"grand\"?"),
            (json!({ "perks": { "glod": 1 } }), ".perks.glod: unknown perk \"glod\"; did you mean \"gold\"?"),
            (json!({ "perks": { "gold": 1001 } }), ".perks.gold: 1001 is not a whole number from -100 to 1000"),
            (json!({ "perks": { "income": null }, "effects": [] }), ": it does nothing"),
            (json!({ "perks": { "income": null, "glod": 1 }, "effects": [] }), ".perks.glod: unknown perk"),
            (json!({ "perks": { "places": -1 } }), ".perks.places: a squad cannot lose places"),
            (json!({ "efects": [] }), ".efects: unknown key \"efects\"; did you mean \"effects\"?"),
            (json!({ "advice": { "width": 101 } }), ".advice.width: 101 is not"),
            (json!({ "requires": { "one_of": ["gfit"] } }), ".requires.one_of: unknown augment \"gfit\""),
            (json!({ "requires": { "none_of": ["gfit"] } }), ".requires.none_of: unknown augment \"gfit\""),
            (json!({ "text": "{perks.gold}" }), ".text: unknown placeholder \"perks.gold\"; did you mean \"perks."),
            (json!({ "text": "{effects.0.kind}" }), ".text: unknown placeholder \"effects.0.kind\""),
            (json!(7), ": expected an object"),
        ],
    );
    assert_refused("/augments/list", &[(json!({ "a!": {} }), ".a!: \"a!\" is not a name")]);
}

#[test]
fn a_mistake_in_an_effect_is_one_problem_at_its_path() {
    assert_refused(
        "/augments/list/gift/effects/0",
        &[
            (json!({ "kind": "damge" }), ".kind: unknown mechanism \"damge\"; did you mean \"damage\"?"),
            (json!({ "kind": "life" }), ": \"life\" acts as the fight begins, so it cannot depend on \"on_hexes\""),
            (json!({ "kind": "revive", "per": "distance" }), ": \"revive\" involves no other unit"),
            (json!({ "amount": 0 }), ".amount: \"damage\" needs an amount"),
            (json!({ "amount": 501 }), ".amount: 501 is not a whole number from -90 to 500"),
            (json!({ "per": "tnaks" }), ".per: unknown count \"tnaks\"; did you mean \"tanks\"?"),
            (json!({ "when": { "stars": [3, 1] } }), ".when.stars: the least comes first"),
            (json!({ "when": { "stars": 3 } }), ".when.stars: expected a list"),
            (json!({ "when": { "on_hexes": null } }), ": \"hexes\" goes with \"on_hexes\""),
            (json!({ "when": { "on_hexes": null, "on_hex": [1, 1] } }), ".when.on_hex: unknown count"),
            (json!({ "hexes": [] }), ": \"hexes\" goes with \"on_hexes\""),
            (json!({ "hexes": ["d5"] }), ".hexes[0]: unknown hex \"d5\""),
        ],
    );
}

#[test]
fn a_mistake_in_a_twist_or_its_patch_is_one_problem_at_its_path() {
    assert_refused(
        "/twists/list/storm",
        &[
            (json!({ "rules": 7 }), ".rules: expected an object"),
            (json!({ "rules": { "economy": { "incme": 1 } } }), ".rules.economy.incme: unknown key \"incme\""),
            (json!({ "rules": { "economy": { "income": -1 } } }), ".rules.economy.income: -1 is not"),
            (
                json!({ "rules": { "combat": { "limit_ms": 1000 } } }),
                ".rules.combat.overtime_ms: overtime starts after",
            ),
            (json!({ "rules": { "twists": {} } }), ".rules.twists: a twist cannot change this"),
            (json!({ "rules": { "augments": { "list": {} } } }), ".rules.augments.list: a twist cannot change this"),
            (json!({ "rules": { "bots": { "opinions": {} } } }), ".rules.bots.opinions: a twist cannot change this"),
            (json!({ "effects": [{ "kind": "life" }] }), ".effects[0].amount: \"life\" needs an amount"),
            (json!({ "rocks": vec!["a1"; 9] }), ".rocks: this list has 9 entries"),
        ],
    );
    assert_refused(
        "/twists",
        &[
            (json!({ "chosen": "strom" }), ".chosen: unknown twist \"strom\"; did you mean \"storm\"?"),
            (json!({ "list": { "none": { "name": "None", "text": "No." } } }), ".list.none: this word has a meaning"),
        ],
    );
}

#[test]
fn a_mistake_in_an_offer_a_boss_a_creature_or_a_rare_card_is_one_problem_at_its_path() {
    let offer = |round: u32, minor: u32| json!({ "round": round, "tiers": { "minor": minor, "major": 0, "grand": 0 } });
    assert_refused(
        "/augments",
        &[
            (json!({ "offers": [offer(3, 1), offer(3, 1)] }), ".offers: each offer must come in a later round"),
            (json!({ "offers": [offer(3, 0)] }), ".offers[0].tiers: some tier needs a weight above 0"),
        ],
    );
    let stranger = json!([{ "creature": "bore", "column": 1, "row": 1 }]);
    let power = json!({ "name": "Hide", "text": "Acts.", "effects": [{ "kind": "armour" }] });
    let body = json!(Rules::shipped().wilds.creatures[0]);
    assert_refused(
        "/wilds",
        &[
            (json!({ "bosses": { "tusker": { "round": 2 } } }), ".bosses.tusker.round: this is one of the opening"),
            (
                json!({ "bosses": { "tusker": { "creatures": stranger } } }),
                ".bosses.tusker.creatures[0].creature: unknown",
            ),
            (json!({ "creatures": { "tank": body } }), ".creatures.tank: a role has this name"),
            (json!({ "creatures": { "mastodon": body } }), ".creatures.mastodon: \"mastodon\" is not a name"),
            (
                json!({ "creatures": { "boar": { "powers": [power] } } }),
                ".creatures.boar.powers[0].effects[0].amount: ",
            ),
        ],
    );
    assert_refused("/shop/rare_cards/star", &[(json!({ "stars": 1 }), ".stars: 1 is not a whole number from 2 to 3")]);
}
