//! The search and the report, under rules with a known fault.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use super::arena::{Arena, Seeds};
use super::chances::Chances;
use super::findings::{Finding, Findings, Standing};
use super::search::SearchLength;
use super::shapes::Shape;
use super::{Effort, Workload, measure_attuning, page, run};
use crate::combat::HexSet;
use crate::lab::simulation::Watcher;
use crate::rules::plan::{AugmentChoice, ElementCards, LookAhead, Plan, Side};
use crate::rules::tests::patched;
use crate::rules::{Combination, Difficulty, Element, Rules};
use crate::store::plan_file;

/// Stops the work when a stage of this name begins.
#[derive(Default)]
pub struct StopAt(&'static str, AtomicBool);

impl Watcher for StopAt {
    fn begin(&self, stage: &str) {
        self.1.fetch_or(stage == self.0, Ordering::Relaxed);
    }

    fn go_on(&self) -> bool {
        !self.1.load(Ordering::Relaxed)
    }
}

fn small() -> Workload {
    let length = |generations: u32, trials: u64| SearchLength { generations, trials };
    Workload {
        builds: length(4, 40),
        plans: length(1, 8),
        sharpening: length(1, 2),
        slow_games: 4,
        fast_games: 8,
        augment_games: 300,
        fights: 120,
        look_ahead_share: 1,
        ..Effort::Quick.workload()
    }
}

/// Ice avatars are three times as tough, and Steam does nothing.
fn lopsided() -> Arc<Rules> {
    Arc::new(Rules::edited(|set| {
        set.elements[Element::Ice].profile.life_percent = 200;
        set.combinations[Combination::Steam].duration_ms = 0;
    }))
}

fn row<'a>(findings: &'a Findings, name: &str) -> &'a Finding {
    findings.sections.iter().flat_map(|section| &section.rows).find(|row| row.name == name).unwrap()
}

fn plan<'a>(findings: &'a Findings, name: &str) -> &'a Plan {
    &findings.plans.iter().find(|found| found.name == name).unwrap().plan
}

#[test]
fn a_run_finds_what_is_dominant_and_what_is_useless() {
    let rules = lopsided();
    let findings = run(&rules, &small(), 1, &StopAt::default());
    assert!(!findings.interrupted);
    assert_eq!(row(&findings, "Fire + Water + Ice").standing, Standing::TooHigh);
    assert_eq!(row(&findings, "Fire + Water + Wind").standing, Standing::TooLow);
    assert_eq!(row(&findings, "Steam").measured.value, 0.0);
    let page = page::page(&findings, &rules);
    assert!(
        page.contains("- Traits and combinations. Steam: 0.0 +/- 0.0, for a target of 4 to 10; too weak."),
        "{page}"
    );

    let adopted = findings.adopted.clone().unwrap();
    let with_ice = adopted.bots.builds.iter().filter(|build| build.elements[..2].contains(&Element::Ice));
    assert!(with_ice.count() >= adopted.bots.builds.len() * 3 / 4, "{:?}", adopted.bots.builds);

    // What is written can be read back, and the bots of the new rules play it.
    let adopted = Rules::from_value(json!(adopted)).unwrap();
    for found in &findings.plans {
        assert_eq!(plan_file::from_document(json!(found.plan)).as_ref(), Ok(&found.plan));
        if let Ok(style) = found.name.parse() {
            assert_eq!(Plan::of(&adopted, style, Difficulty::Master), found.plan);
        }
    }

    let recipe = plan(&findings, "recipe");
    assert_eq!((recipe.look_ahead, recipe.squad.counter_picks), (LookAhead::default(), false));
    assert!(recipe.formation.side != Side::Facing && recipe.squad.builds.len() == 1);
    assert_eq!(plan(&findings, "neutral-only").spending.element_cards, ElementCards::Never);
}

#[test]
fn a_run_that_is_stopped_keeps_what_it_has_and_is_the_same_on_any_number_of_threads() {
    let on_threads = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let watcher = StopAt("Sharpening them against look-ahead", AtomicBool::new(false));
        pool.install(|| run(&Rules::shipped(), &small(), 1, &watcher))
    };
    let findings = on_threads(1);
    assert!(findings.interrupted && findings.sections.is_empty() && findings.adopted.is_some());
    assert_eq!(findings.plans.len(), 7);
    assert_eq!(json!(findings), json!(on_threads(3)));
}

/// One offer in round 3, of `planted` and three augments that do next to nothing.
pub fn with_planted_augment(planted: Value) -> Arc<Rules> {
    let dud = json!({ "name": "Dud", "tier": "minor", "text": "Heals.", "perks": { "life": 1 } });
    let list = json!({ "planted": planted, "dud_1": dud, "dud_2": dud, "dud_3": dud });
    let offers = json!([{ "round": 3, "tiers": { "minor": 1, "major": 0, "grand": 0 } }]);
    Arc::new(patched(&Rules::shipped(), json!({ "augments": { "offers": offers, "list": list } })).unwrap())
}

#[test]
fn a_run_with_augments_finds_one_that_is_too_strong_and_the_board_that_it_breeds() {
    let effects = json!([{ "kind": "damage", "amount": 300, "roles": ["tank"] }]);
    let planted = json!({ "name": "Planted", "tier": "minor", "text": "Wins.", "effects": effects, "advice": { "tank_share": 100 } });
    let findings = run(&with_planted_augment(planted), &Workload { fast_games: 20, ..small() }, 1, &StopAt::default());
    let planted = row(&findings, "Planted, minor, round 3");
    assert!(
        planted.standing == Standing::TooHigh && planted.is_clear && planted.control.value.abs() < 0.6,
        "{planted:?}"
    );
    assert!(row(&findings, "Over 60% tanks").control.value > 50.0);
    assert_eq!(row(&findings, "Shapes that each win 5% or more").standing, Standing::TooLow);
    assert_eq!(plan(&findings, "recipe").mistakes.augment_choice, AugmentChoice::Ranking);
}

#[test]
fn attuning_is_found_to_be_a_duty_when_it_is_free_and_counters_decide_fights() {
    let attuning = json!({ "per_round": 9, "price": 0, "price_step": 0 });
    let patch = json!({ "attuning": attuning, "combat": { "element_counter_share": 90 } });
    let rules = small().measured_rules(&patched(&Rules::shipped(), patch).unwrap());
    let section = measure_attuning::attuning(Arena { rules: &rules, watcher: &StopAt::default() }, 0..30).unwrap();
    let over_never = &section.rows[0];
    assert!(over_never.standing == Standing::TooHigh && over_never.control.value.abs() < 1.0, "{over_never:?}");
}

#[test]
fn a_board_has_the_first_shape_that_fits_it() {
    let rules = Rules::shipped();
    let shape = |avatars: &[(usize, &str)]| {
        let fighters = avatars.iter().flat_map(|&(count, fighter)| vec![fighter.parse().unwrap(); count]);
        Shape::of(&rules, &HexSet::HOME.iter().zip(fighters).collect())
    };
    let (tank, archer) = ("tank ice+fire+water", "archer fire+ice+water");
    assert_eq!(shape(&[(4, "tank ice+fire"), (4, "archer ice")]), Some(Shape::Crowd));
    assert_eq!(shape(&[(3, tank), (3, "archer ice+fire+water")]), Some(Shape::OneMain));
    assert_eq!(shape(&[(3, tank), (3, "healer fire")]), Some(Shape::Healers));
    assert_eq!(
        [shape(&[(5, tank), (3, archer)]), shape(&[(3, tank), (5, archer)])],
        [Shape::Tanks, Shape::Archers].map(Some)
    );
    assert_eq!(shape(&[(3, tank), (3, "archer fire+wind+earth")]), Some(Shape::Wide));
    assert_eq!(shape(&[(3, tank), (3, archer)]), Some(Shape::ThreeTopTraits));
    assert_eq!(shape(&[(3, tank), (3, "archer fire+ice+wind")]), Some(Shape::FourTraits));
    assert_eq!(shape(&[(3, tank), (2, archer)]), None);
}

#[test]
fn no_seed_is_handed_out_twice() {
    let mut seeds = Seeds::of_run(1);
    let (searched, measured) = (seeds.take(1000), seeds.take(10));
    assert!(searched.end <= measured.start && measured.end <= Seeds::of_run(2).take(1).start);
}

#[test]
fn chances_follow_the_option_that_places_best_and_never_close_the_others() {
    let mut chances = Chances::even(3);
    let results: Vec<(usize, f64)> = (0..300).map(|game| (game % 3, [5.0, 3.5, 5.0][game % 3])).collect();
    for _ in 0..20 {
        chances.learn(&results, false);
    }
    assert!(chances.likeliest() == 1 && chances.of(1) > 0.9 && chances.of(0) >= 0.01);
}
