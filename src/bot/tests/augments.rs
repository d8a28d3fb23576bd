//! Choosing augments and playing to them; attuning; rare cards.

use serde_json::{Value, json};

use super::stage::{Stage, me, plan};
use crate::combat::HexSet;
use crate::game::{Card, Command, Rare};
use crate::rules::tests::slug;
use crate::rules::{Element, Gold, Role, document};

const SQUAD: &str = "c4 tank earth+fire, d4 tank earth+fire, c2 archer fire+earth, d2 archer fire+earth";

fn augment(changes: Value) -> Value {
    let mut augment = json!({ "name": "Gift", "tier": "minor", "text": "Helps.", "perks": { "life": 1 } });
    document::merge(&mut augment, changes);
    augment
}

/// With an empty shop, and the first three of `list` on offer.
fn offered(list: Value, opinions: Value, gold: Gold) -> Stage {
    let offer = list.as_object().unwrap().keys().take(3).map(|key| slug(key)).collect();
    let offers = json!([{ "round": 1, "tiers": { "minor": 1, "major": 0, "grand": 0 } }]);
    let patch = json!({
        "augments": { "offers": offers, "redraws": 1, "list": list },
        "attuning": { "per_round": 2, "price": 1 },
        "bots": { "opinions": opinions },
    });
    let mut stage = Stage::patched(patch, gold).with_board(SQUAD);
    stage.game.edit(me(), |seat, _| {
        seat.offer = offer;
        seat.shop.fill(None);
    });
    stage
}

fn having(changes: Value, gold: Gold) -> Stage {
    let mut stage = offered(json!({ "only": augment(changes) }), json!({}), gold);
    stage.follow(&plan(json!({ "mistakes": { "most_rerolls": 0 } })));
    stage
}

fn choice(mut stage: Stage, way: &str) -> String {
    stage.follow(&plan(json!({ "mistakes": { "augment_choice": way } })));
    stage.me().augments[0].to_string()
}

#[test]
fn a_ranking_takes_the_best_rated_and_the_situation_can_overturn_it() {
    let list = json!({ "plain": augment(json!({})), "for_the_rich": augment(json!({})) });
    let opinions = json!({ "ratings": { "plain": 20 }, "leanings": { "plain": {}, "for_the_rich": { "gold": 30 } } });
    let chosen = |gold: Gold, way: &str| choice(offered(list.clone(), opinions.clone(), gold), way);
    assert_eq!([chosen(5, "ranking"), chosen(40, "ranking")], ["plain", "plain"]);
    assert_eq!([chosen(5, "situation"), chosen(40, "situation")], ["plain", "for_the_rich"]);
}

#[test]
fn of_augments_that_it_knows_nothing_about_it_takes_one_that_fits_its_squad() {
    let for_role = |role: &str| augment(json!({ "effects": [{ "kind": "life", "amount": 10, "roles": [role] }] }));
    let list = json!({ "first": for_role("healer"), "fitting": for_role("tank"), "last": for_role("healer") });
    assert_eq!(choice(offered(list, json!({}), 0), "situation"), "fitting");
}

#[test]
fn it_redraws_a_poor_offer_and_keeps_a_good_one() {
    let list: Value = ["a", "b", "c", "d", "e", "f"].into_iter().map(|key| (key, augment(json!({})))).collect();
    let chosen = |ratings: Value| choice(offered(list.clone(), json!({ "ratings": ratings }), 0), "ranking");
    assert_eq!(chosen(json!({ "e": 50 })), "e");
    assert_eq!(chosen(json!({ "b": 60, "e": 50 })), "b");
}

#[test]
fn it_stands_where_its_augment_acts() {
    let hexes = |when: Value, marked: Value| {
        let effect = json!({ "kind": "damage", "amount": 10, "when": when, "hexes": marked });
        having(json!({ "effects": [effect] }), 0).me().lineup().iter().map(|unit| unit.0).collect::<HexSet>()
    };
    let apart = hexes(json!({ "adjacent_allies": [0, 0] }), json!([]));
    assert!(apart.len() == 4 && apart.iter().all(|hex| !hex.neighbours().meets(apart)), "{apart:?}");
    let perch = "b1".parse().unwrap();
    assert!(hexes(json!({ "on_hexes": [1, 1] }), json!(["b1"])).contains(perch) && !apart.contains(perch));
}

#[test]
fn it_attunes_towards_the_mains_that_its_augment_advises() {
    let mains = |advice: Value| {
        let stage = having(json!({ "advice": advice }), 2);
        Element::all().filter(|&main| stage.me().board().iter().any(|piece| piece.avatar.main() == main)).count()
    };
    assert_eq!([mains(json!({ "mains": 1 })), mains(json!({}))], [1, 2]);
}

/// How often a Fire tank is made a Lightning tank, by a bot that has just the gold for it.
fn attunements(enemy: &str, attunes: &str, purchase_fights: u32) -> usize {
    let patch = json!({ "attuning": { "per_round": 1, "price": 1 }, "combat": { "element_counter_share": 60 } });
    let mut stage = Stage::patched(patch, 1).with_board("d4 tank fire+lightning").against(&[enemy]);
    stage.game.edit(me(), |seat, _| seat.shop.fill(None));
    let changes = json!({ "squad": { "attunes": attunes }, "look_ahead": { "purchase_fights": purchase_fights } });
    let commands = stage.follow(&plan(changes));
    commands.iter().filter(|command| matches!(command, Command::Attune { element: Element::Lightning, .. })).count()
}

#[test]
fn looking_ahead_it_attunes_away_from_a_counter_but_not_without_need() {
    let against = |enemy: &str| attunements(enemy, "when_useful", 16);
    assert_eq!([against("d4 tank water+ice"), against("d4 tank ice+water")], [1, 0]);
}

#[test]
fn a_plan_can_forbid_attuning_or_spend_its_last_gold_on_it() {
    let enemy = "d4 tank water+ice";
    assert_eq!(attunements(enemy, "never", 16), 0);
    assert_eq!([attunements(enemy, "always", 0), attunements(enemy, "when_useful", 0)], [1, 0]);
}

#[test]
fn a_rare_card_replaces_a_weaker_avatar_if_it_is_cheap_for_its_elements() {
    use Element::{Earth, Fire, Ice, Water, Wind};
    let stars_after = |elements: [Element; 3], price: Gold| {
        let rare = Rare { elements: elements.to_vec().try_into().unwrap(), price };
        let mut stage = Stage::new(1, price).with_board(SQUAD);
        let card = Card { role: Role::Archer, element: Some(elements[0]), rare: Some(rare) };
        stage.game.edit(me(), |seat, _| seat.shop = [None, None, None, None, Some(card)]);
        stage.follow(&plan(json!({ "spending": { "savings": 100 }, "mistakes": { "most_rerolls": 0 } })));
        stage.me().board().iter().map(|piece| piece.avatar.stars()).sum::<usize>()
    };
    assert_eq!([stars_after([Fire, Earth, Wind], 15), stars_after([Fire, Earth, Wind], 25)], [9, 8]);
    assert_eq!([stars_after([Ice, Water, Wind], 9), stars_after([Ice, Water, Wind], 15)], [9, 8]);
}
