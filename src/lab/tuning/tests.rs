//! A fit mends numbers that are plainly wrong, and changes no others.

use std::sync::Arc;

use serde_json::json;

use super::{FitWorkload, Part, fit};
use crate::combat::Engine;
use crate::lab::balance::Effort;
use crate::lab::balance::tests::{StopAt, with_planted_augment};
use crate::lab::bench;
use crate::rules::opinions::Factor;
use crate::rules::tests::slug;
use crate::rules::{Difficulty, Element, Role, RuleSet, Rules};

/// In how many real fights the quick estimate names the full engine's winner.
fn agreement(rules: &Arc<Rules>) -> usize {
    let agrees = |setup: &_| Engine::Quick.resolve(rules, setup).winner == Engine::Full.resolve(rules, setup).winner;
    bench::real_fights(rules, 10).into_iter().filter(agrees).count()
}

#[test]
fn a_fit_tames_a_trait_and_mends_the_estimate() {
    let rules = Arc::new(Rules::edited(|set| {
        set.elements[Element::Fire].team_trait.amounts = [60, 64, 68];
        set.estimate.role_percent[Role::Healer] = 300;
        set.estimate.main_percent[Element::Water] = 300;
        set.bots.difficulties[Difficulty::Hard] = set.bots.difficulties[Difficulty::Normal].clone();
    }));
    let (fitted, result) = fit(
        &rules,
        &[Part::Bonuses, Part::Estimate],
        FitWorkload { games: 14, passes: 3, fights: 150, ..FitWorkload::USUAL },
        1,
        &StopAt::default(),
    );
    assert_eq!(result, Ok(()));
    assert!(fitted.elements[Element::Fire].team_trait.amounts[0] < 30);

    let mut unmended = fitted.clone();
    unmended.estimate = rules.estimate.clone();
    let [fitted, unmended] = [fitted, unmended].map(|set| agreement(&Arc::new(Rules::from_value(json!(set)).unwrap())));
    assert!(fitted > unmended + 30, "{fitted} against {unmended}");
}

#[test]
fn bonuses_that_are_on_target_are_left_alone() {
    let rules = Rules::shipped();
    let workload = FitWorkload { games: 4, passes: 1, fights: 500, ..FitWorkload::USUAL };
    let (fitted, result) = fit(&rules, &[Part::Bonuses], workload, 1, &StopAt::default());
    assert_eq!(result, Ok(()));
    assert_eq!(fitted, RuleSet::clone(&rules));
}

#[test]
fn a_fit_of_the_plans_changes_the_bots_and_nothing_else() {
    let rules = Rules::edited(|set| {
        // Short games make the search cheap.
        set.game.starting_life = 1;
        // The other parts of a fit would mend these.
        set.elements[Element::Fire].team_trait.amounts = [60, 64, 68];
        set.estimate.role_percent[Role::Healer] = 300;
    });
    let workload = FitWorkload { search: Effort::Quick, ..FitWorkload::USUAL };
    let (fitted, result) = fit(&rules, &[Part::Plans], workload, 1, &StopAt::default());
    assert_eq!(result, Ok(()));
    assert_ne!(fitted.bots.builds, rules.bots.builds);
    assert_ne!(fitted.bots.styles, rules.bots.styles);
    assert_eq!(RuleSet { bots: rules.bots.clone(), ..fitted }, RuleSet::clone(&rules));
}

#[test]
fn leanings_find_that_an_augment_is_good_only_for_the_squads_that_it_reaches() {
    let effects = json!([{ "kind": "damage", "amount": 200, "mains": ["ice"] }]);
    let rules =
        with_planted_augment(json!({ "name": "Planted", "tier": "minor", "text": "Helps.", "effects": effects }));
    let (fitted, result) =
        fit(&rules, &[Part::Leanings], FitWorkload { augment_games: 300, ..FitWorkload::USUAL }, 1, &StopAt::default());
    assert_eq!(result, Ok(()));
    let leaning = |key: &str| fitted.bots.opinions.leanings[&slug(key)].get(&Factor::Reach).copied().unwrap_or(0);
    assert!(leaning("planted") > 60 && leaning("dud_1") == 0, "{:?}", fitted.bots.opinions.leanings);
}
