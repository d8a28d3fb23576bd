//! Each element's profile, and its trait at each tier.

use super::stage::{Stage, plain};
use crate::rules::{Element, Named, Rules};

fn with_profile(element: Element) -> Rules {
    plain(|set| {
        set.elements[element].profile = Rules::shipped().elements[element].profile.clone();
        set.combat.attack_mana = 10;
    })
}

fn duel<'r>(rules: &'r Rules, elements: &str) -> Stage<'r> {
    let mut stage = Stage::new(rules, &format!("a: d4 tank {elements}; b: d5 wolf"), &["d4"]);
    stage.fortify("d5");
    stage
}

#[test]
fn fire_deals_18_percent_more_as_the_main_element_only() {
    let rules = with_profile(Element::Fire);
    assert_eq!([duel(&rules, "fire").blows(61), duel(&rules, "ice+fire").blows(61)], [[118], [200]]);
}

#[test]
fn earth_has_22_percent_more_life() {
    assert_eq!(duel(&with_profile(Element::Earth), "earth").unit("d4").life, 1220);
}

#[test]
fn water_gains_mana_faster() {
    let rules = with_profile(Element::Water);
    let mut stage = duel(&rules, "water");
    let bonus = rules.elements[Element::Water].profile.mana_percent;
    stage.play(1);
    assert!(bonus > 0);
    assert_eq!(stage.unit("d4").mana(1), 10 * (100 + bonus));
}

#[test]
fn wind_attacks_faster() {
    let rules = with_profile(Element::Wind);
    let mut stage = duel(&rules, "wind");
    let bonus = rules.elements[Element::Wind].profile.speed_percent;
    stage.play(1000);
    assert!(bonus > 2);
    assert!((2 * stage.attacks().len() as i32 - (100 + bonus)).abs() <= 2);
}

#[test]
fn lightning_crits_on_more_faces() {
    let rules = with_profile(Element::Lightning);
    let mut stage = duel(&rules, "lightning");
    let faces = rules.elements[Element::Lightning].profile.crit_faces;
    assert_eq!(stage.blows(1900), [100, 200]);
    let top_faces = stage.attacks().iter().filter(|(_, roll)| roll.face > 20 - faces).count();
    assert_eq!(stage.ticks_of("d4 deals d5 200").len(), top_faces);
}

#[test]
fn ice_is_harder_to_hit() {
    let rules = with_profile(Element::Ice);
    let bonus = rules.elements[Element::Ice].profile.armour_bonus;
    assert!(bonus > 0);
    assert_eq!(Stage::new(&rules, "a: d4 wolf; b: d5 tank ice", &["d4"]).first_terms().armour_class, bonus);
}

/// Shows `check` a tank among one to seven carriers of an element, with the amount that so many must give it.
fn for_each_tier(element: Element, amounts: [i32; 3], check: impl Fn(&mut Stage<'_>, i32)) {
    let rules = plain(|set| {
        set.elements[element].team_trait.amounts = amounts;
        set.combat.crit_faces = if element == Element::Lightning { 9 } else { 0 };
    });
    let [first, second, third] = amounts;
    let other = element.cycle(1);
    for (others, amount) in [0, first, first, second, second, third, third].into_iter().enumerate() {
        // They carry the element second, which counts all the same.
        let carriers: String = ('a'..).take(others).map(|file| format!(", {file}1 healer {other}+{element}")).collect();
        let mut stage = Stage::new(&rules, &format!("a: d4 tank {element}{carriers}; b: d5 wolf"), &["d4"]);
        check(stage.fortify("d5"), amount);
    }
}

#[test]
fn the_fire_trait_raises_damage_at_2_4_and_6() {
    for_each_tier(Element::Fire, [10, 20, 40], |stage, amount| assert_eq!(stage.blows(61), [100 + amount]));
}

#[test]
fn the_water_trait_gives_mana_each_second_at_2_4_and_6() {
    for_each_tier(Element::Water, [50, 100, 250], |stage, amount| {
        stage.play(420);
        let first_cast = stage.ticks_of("d4 casts").first().map(|&tick| tick as i32);
        assert_eq!(first_cast, 1000_i32.checked_div(amount).map(|seconds| seconds * 20 + 1));
    });
}

#[test]
fn the_wind_trait_speeds_attacks_at_2_4_and_6() {
    for_each_tier(Element::Wind, [25, 100, 300], |stage, amount| {
        stage.play(400);
        assert_eq!(stage.attacks().len() as i32, 20 * (100 + amount) / 100);
    });
}

#[test]
fn the_lightning_trait_raises_crits_at_2_4_and_6() {
    for_each_tier(Element::Lightning, [10, 20, 40], |stage, amount| assert_eq!(stage.blows(600), [100, 200 + amount]));
}

#[test]
fn the_earth_trait_gives_a_starting_shield_at_2_4_and_6() {
    for_each_tier(Element::Earth, [10, 20, 40], |stage, amount| assert_eq!(stage.unit("d4").shield, 10 * amount));
}

#[test]
fn the_ice_trait_slows_on_a_hit_at_2_4_and_6() {
    for_each_tier(Element::Ice, [20, 50, 75], |stage, amount| {
        stage.play(61);
        let slows = if amount > 0 { stage.ticks_of("d4 deals") } else { Vec::new() };
        assert_eq!(stage.ticks_of("d4 leaves d5 slowed 40"), slows);
        assert_eq!(stage.fight.attack_time(stage.id("d5")) as i32, 200_000 / (100 - amount));
    });
}

#[test]
fn a_trait_benefits_its_carriers_alone_and_counts_one_group() {
    let rules = plain(|set| set.elements[Element::Fire].team_trait.amounts = [10, 20, 40]);
    let blows = |code: &str| Stage::new(&rules, code, &["d4"]).blows(61);
    assert_eq!(blows("a: d4 tank ice, a1 tank fire, b1 tank fire; b: d5 wolf"), [100]);
    assert_eq!(blows("a: d4 tank fire; b: d5 tank fire; c: a1 tank fire; allies: a+c"), [100]);
    assert_eq!(blows("a: d4 tank ice+fire, a1 tank fire; b: d5 wolf"), [220]);
}
