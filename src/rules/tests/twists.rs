//! Which twist is in force, and what is stored of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::json;

use super::{patched, slug};
use crate::rules::Rules;

/// The twist `rich` raises the income from 5 to 9, and `lucky` the gold for a win from 1 to 4.
fn rules() -> Arc<Rules> {
    let twist = |economy| json!({ "name": "Twist", "text": "Pays.", "rules": { "economy": economy } });
    let list = json!({ "rich": twist(json!({ "income": 9 })), "lucky": twist(json!({ "win_gold": 4 })) });
    Arc::new(patched(&Rules::shipped(), json!({ "twists": { "list": list } })).unwrap())
}

fn pay(rules: &Rules) -> (i32, i32) {
    (rules.economy.income, rules.economy.win_gold)
}

#[test]
fn one_twist_replaces_another_and_an_unknown_one_is_none() {
    let rules = rules();
    let rich = rules.with_twist(Some(slug("rich")));
    let others = [Some(slug("lucky")), Some(slug("other")), None].map(|twist| pay(rich.under(twist)));
    assert_eq!((pay(&rules), pay(rich), others), ((5, 1), (9, 1), [(5, 4), (5, 1), (5, 1)]));
}

#[test]
fn the_seed_picks_a_twist_unless_one_or_none_has_been_chosen() {
    let in_games =
        |rules: &Arc<Rules>| (0..30).map(|seed| pay(&Arc::clone(rules).for_game(seed))).collect::<BTreeSet<_>>();
    let rules = rules();
    assert_eq!(in_games(&rules), [(9, 1), (5, 4)].into());
    assert_eq!(in_games(rules.with_twist(Some(slug("rich")))), [(9, 1)].into());
    assert_eq!(in_games(rules.with_twist(None)), [(5, 1)].into());
}

#[test]
fn stored_rules_keep_their_twist_and_the_numbers_under_its_patch() {
    let stored = Rules::from_value(rules().with_twist(Some(slug("rich"))).to_value()).unwrap();
    assert_eq!((pay(&stored), pay(stored.under(None))), ((9, 1), (5, 1)));
}
