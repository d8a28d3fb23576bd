//! Preferred elements, builds and the counter pick.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::stage::{Stage, me, plan};
use crate::bot::{Bot, Policy};
use crate::rules::{Avatar, Element, Role, Rules};

const SEEDS: u64 = 24;

/// The squad that a plan builds with gold enough for every star.
fn rich_squad(mut stage: Stage, squad: Value) -> Vec<Avatar> {
    stage.follow(&plan(json!({ "squad": squad, "spending": { "level_rounds": [1, 1, 1, 99] } })));
    stage.me().board().iter().map(|piece| piece.avatar).collect()
}

fn elements_of(squad: &[Avatar]) -> BTreeSet<Element> {
    squad.iter().flat_map(|avatar| avatar.elements()).collect()
}

fn build(tank: &str, archer: &str, third: &str) -> Value {
    json!({ "elements": [tank, archer, third], "mains": { "tank": [tank], "archer": [archer] } })
}

#[test]
fn styles_and_preferences_are_dealt_by_the_seed() {
    let rules = Rules::shipped();
    let deal = |seed: u64| Bot::deal(seed, &Policy::Afk);
    assert_eq!(deal(1), deal(1));
    assert_ne!(deal(1).map(|bot| bot.likes), deal(2).map(|bot| bot.likes));
    assert_eq!(deal(1)[..7].iter().map(|bot| &rules.bots.styles[bot.style].name).collect::<BTreeSet<_>>().len(), 7);
}

#[test]
fn without_a_build_a_bot_fields_the_elements_that_it_likes_best() {
    for seed in 0..SEEDS {
        let stage = Stage::new(seed, 150);
        let liked = stage.bot(&Policy::Afk).likes[..3].iter().copied().collect();
        assert_eq!(elements_of(&rich_squad(stage, json!({}))), liked);
    }
}

#[test]
fn a_wide_plan_takes_up_its_further_elements_as_third_stars() {
    let squad = rich_squad(Stage::new(1, 200), json!({ "width": 5, "core": 2 }));
    assert_eq!(elements_of(&squad).len(), 5);
    assert_eq!(squad.iter().flat_map(|avatar| avatar.elements().take(2)).collect::<BTreeSet<_>>().len(), 2);
}

#[test]
fn a_build_gives_each_role_its_main() {
    for seed in 0..SEEDS {
        let squad = rich_squad(Stage::new(seed, 150), json!({ "builds": [build("ice", "wind", "fire")] }));
        assert_eq!(elements_of(&squad), [Element::Fire, Element::Wind, Element::Ice].into());
        let mains = |role: Role| squad.iter().filter(move |avatar| avatar.role == role).map(|avatar| avatar.main());
        assert!(mains(Role::Tank).all(|main| main == Element::Ice), "{squad:?}");
        assert!(mains(Role::Archer).all(|main| main == Element::Wind), "{squad:?}");
    }
}

#[test]
fn of_two_builds_it_takes_the_one_that_its_rivals_have_left_in_the_pool() {
    let builds = json!({ "builds": [build("ice", "wind", "water"), build("earth", "fire", "lightning")] });
    for (drained, taken) in [(Element::Ice, Element::Earth), (Element::Earth, Element::Ice)] {
        let mut stage = Stage::new(1, 5);
        stage.game.edit(me(), |_, pool| pool[drained] -= 10);
        let elements = elements_of(&rich_squad(stage, builds.clone()));
        assert!(elements.contains(&taken) && !elements.contains(&drained), "{elements:?}");
    }
}

#[test]
fn a_counter_picker_takes_the_element_that_beats_its_next_opponents_commonest() {
    let mains = |counter_picks: bool| {
        let stage = Stage::new(1, 3).against(&["c4 tank fire, d4 tank fire, d2 archer ice"]);
        let squad = json!({ "builds": [build("ice", "wind", "earth")], "counter_picks": counter_picks });
        rich_squad(stage, squad).iter().map(|avatar| avatar.main()).collect::<BTreeSet<_>>()
    };
    assert_eq!(mains(true), [Element::Water].into());
    assert!(!mains(false).contains(&Element::Water));
}

#[test]
fn a_bot_without_a_build_leans_towards_the_counter_among_its_own_elements() {
    let rules = Rules::shipped();
    for seed in 0..SEEDS {
        let stage = Stage::new(seed, 1);
        let [first, second, ..] = stage.bot(&Policy::Afk).likes;
        let prey = rules.elements[second].beats;
        let board = format!("c4 tank {first}+{second}, d4 tank {first}");
        let mut stage = stage.with_board(&board).against(&[&format!("d4 tank {prey}")]);
        stage.follow(&plan(json!({})));
        assert!(stage.me().board().iter().any(|piece| piece.avatar.main() == second));
    }
}
