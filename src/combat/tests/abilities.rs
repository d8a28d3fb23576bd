//! Each role's ability at each star, and each element's form on each role.

use super::stage::{Stage, plain};
use crate::combat::Status;
use crate::rules::{Element, Named, Role, Rules};

/// The Water form reaches nobody, so a Water avatar shows its role's ability alone.
fn formless() -> Rules {
    plain(|set| set.forms.water.radius = 0)
}

fn tank_cast(elements: &str) -> Vec<String> {
    let code = format!("a: d4 tank {elements}, c4 wolf, d2 wolf; b: d5 wolf, d6 wolf, d7 wolf");
    Stage::new(&formless(), &code, &["d4"]).charge("d4").play(1)
}

fn archer_cast(elements: &str) -> Vec<String> {
    let code = format!("a: d3 archer {elements}, c5 wolf; b: d5 wolf, d6 wolf, g5 wolf, g8 wolf");
    Stage::new(&formless(), &code, &["d3"]).charge("d3").hurt("g5", 500).hurt("g8", 900).play(1)
}

fn healer_cast(elements: &str) -> Vec<String> {
    let rules = formless();
    let code = format!("a: d3 healer {elements}, d1 wolf, d4 wolf, g1 wolf; b: d5 wolf");
    let mut stage = Stage::new(&rules, &code, &["d3"]);
    stage.unit("d1").stunned_until = 100;
    stage.charge("d3").hurt("d1", 170).hurt("d4", 700).hurt("g1", 900).play(1)
}

#[test]
fn a_one_star_tank_shields_itself_and_strikes() {
    assert_eq!(tank_cast("water"), ["d4 casts at d5", "d4 shields d4 100", "d4 deals d5 50 by ability"]);
}

#[test]
fn a_two_star_tank_also_shields_adjacent_allies() {
    let expected = ["d4 casts at d5", "d4 shields d4 200", "d4 deals d5 100 by ability", "d4 shields c4 60"];
    assert_eq!(tank_cast("water+ice"), expected);
}

#[test]
fn a_three_star_tank_also_taunts() {
    let expected = [
        "d4 casts at d5",
        "d4 shields d4 300",
        "d4 deals d5 150 by ability",
        "d4 shields c4 90",
        "d4 leaves d5 taunted 60",
        "d4 leaves d6 taunted 60",
    ];
    assert_eq!(tank_cast("water+ice+fire"), expected);
}

#[test]
fn a_taunted_enemy_leaves_its_target_for_the_tank() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: d4 tank water+ice+fire, d7 wolf; b: d5 boar, d6 wolf", &["d4", "d6"]);
    stage.charge("d4").play(60);
    assert!(stage.ticks_of("d6 rolls attack at d7").iter().all(|&tick| tick == 1));
    assert_eq!(stage.ticks_of("d6 steps").len(), 1);
    assert!(!stage.ticks_of("d6 rolls attack at d4").is_empty());
}

#[test]
fn a_one_star_archer_fires_a_heavy_shot() {
    assert_eq!(archer_cast("water"), ["d3 casts at d5", "d3 deals d5 150 by ability"]);
}

#[test]
fn a_two_star_archer_also_splashes_enemies_around_the_target() {
    assert_eq!(archer_cast("water+ice"), ["d3 casts at d5", "d3 deals d5 300 by ability", "d3 deals d6 80 by splash"]);
}

#[test]
fn a_three_star_archer_also_shoots_the_weakest_enemy_in_range() {
    let expected =
        ["d3 casts at d5", "d3 deals d5 450 by ability", "d3 deals d6 120 by splash", "d3 deals g5 180 by ability"];
    assert_eq!(archer_cast("water+ice+fire"), expected);
}

#[test]
fn a_one_star_healer_heals_the_most_wounded_ally_in_reach() {
    assert_eq!(healer_cast("water"), ["d3 casts at d4", "d3 heals d4 200"]);
}

#[test]
fn a_two_star_healer_heals_every_ally_in_reach() {
    assert_eq!(healer_cast("water+ice"), ["d3 casts at d4", "d3 heals d1 140", "d3 heals d4 400"]);
}

#[test]
fn a_three_star_healer_also_cleanses_and_turns_excess_into_shields() {
    let expected = [
        "d3 casts at d4",
        "d3 heals d1 170",
        "d3 cleanses d1",
        "d3 shields d1 20",
        "d3 shields d3 105",
        "d3 heals d4 600",
    ];
    assert_eq!(healer_cast("water+ice+fire"), expected);
}

#[test]
fn a_cleansed_unit_acts_at_once() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: d3 healer water+ice+fire, d4 wolf; b: d5 wolf", &["d3", "d4"]);
    stage.unit("d4").stunned_until = 100;
    stage.charge("d3").hurt("d4", 1).play(5);
    assert_eq!(stage.ticks_of("d4 rolls"), [2]);
}

#[test]
fn a_healer_heals_within_two_hexes() {
    let rules = Rules::shipped();
    let heals = |patient: &str| {
        let mut stage = Stage::new(&rules, &format!("a: a1 healer ice, {patient} wolf; b: a2 wolf"), &["a1"]);
        stage.charge("a1").hurt(patient, 1).play(1).contains(&format!("a1 heals {patient} 1"))
    };
    assert_eq!(["b1", "c1", "d1"].map(heals), [true, true, false]);
}

#[test]
fn a_healer_keeps_its_mana_until_somebody_is_wounded_and_can_heal_itself() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: d3 healer water; b: d5 wolf", &["d3"]);
    stage.charge("d3").play(30);
    assert_eq!(stage.ticks_of("d3 rolls"), [1, 21]);
    assert_eq!(stage.hurt("d3", 50).play(41), ["d3 casts at d3", "d3 heals d3 50"]);
    assert_eq!(stage.unit("d3").mana(41), 0);
}

#[test]
fn a_healer_with_no_way_to_the_enemy_still_heals() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: a1 healer water, b1 wolf, a2 wolf; b: g8 wolf", &["a1"]);
    assert_eq!(stage.charge("a1").play(1), ["a1 is blocked"]);
    assert!(stage.hurt("b1", 50).play(21).contains(&"a1 heals b1 50".into()));
}

#[test]
fn a_healer_whose_patient_was_just_healed_does_not_lose_its_turn() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: c4 healer water, d4 healer water; b: d5 wolf", &["c4", "d4"]);
    stage.charge("c4").charge("d4").hurt("d4", 50).play(2);
    let both = |verb: &str| [stage.ticks_of(&format!("c4 {verb}")), stage.ticks_of(&format!("d4 {verb}"))].concat();
    assert_eq!((both("casts"), both("rolls")), (vec![1], vec![2]));
}

#[test]
fn attacks_and_wounds_fill_mana_until_the_ability_is_cast() {
    let rules = plain(|set| {
        set.combat.attack_mana = 10;
        set.combat.hurt_mana = 3;
        set.roles[Role::Tank].mana_to_cast = 30;
    });
    let mut stage = Stage::new(&rules, "a: d4 tank water; b: d5 tank water", &["d4"]);
    stage.play(61);
    assert_eq!((stage.ticks_of("d4 rolls"), stage.ticks_of("d4 casts")), (vec![1, 21, 41], vec![61]));
    let wounds = stage.ticks_of("d4 deals").len() as i32;
    assert_eq!(stage.unit("d5").mana(61), wounds * 300);
}

#[test]
fn a_shield_is_spent_before_life() {
    let rules = formless();
    let mut stage = Stage::new(&rules, "a: d4 archer water; b: d5 wolf", &["d4"]);
    stage.unit("d5").shield = 100;
    stage.charge("d4").play(1);
    assert_eq!((stage.unit("d5").shield, stage.unit("d5").life), (0, 950));
}

fn form_events(element: Element) -> &'static [&'static str] {
    match element {
        Element::Fire => &["d4 leaves d5 burning 60", "d4 deals d6 20 by splash", "d4 leaves d6 burning 60"],
        Element::Water => &["d4 gives d2 15 mana", "d4 gives c4 15 mana"],
        Element::Wind => &["d4 leaves d2 hastened 60", "d4 leaves c4 hastened 60", "d4 leaves d4 hastened 60"],
        Element::Lightning => &["d4 deals d6 55 by jump", "d4 deals d8 55 by jump"],
        Element::Earth => &["d4 leaves d5 stunned 40", "d4 leaves d6 stunned 40"],
        Element::Ice => &["d4 leaves d5 slowed 60", "d4 leaves d6 slowed 60"],
    }
}

#[test]
fn the_main_element_gives_every_role_its_form() {
    let rules = plain(|_| {});
    for &role in Role::ALL {
        let ability: &[&str] = match role {
            Role::Tank => &["d4 casts at d5", "d4 shields d4 100", "d4 deals d5 50 by ability"],
            Role::Archer => &["d4 casts at d5", "d4 deals d5 150 by ability"],
            Role::Healer => &["d4 casts at c4", "d4 heals c4 200"],
        };
        for element in Element::all() {
            let code =
                format!("a: d4 {role} {element}, c4 wolf, d2 wolf, a1 wolf; b: d5 wolf, d6 wolf, d8 wolf, f8 wolf");
            let events = Stage::new(&rules, &code, &["d4"]).charge("d4").hurt("c4", 500).play(1);
            assert_eq!(events, [ability, form_events(element)].concat(), "{element} {role}");
        }
    }
}

#[test]
fn a_burn_bites_on_each_pulse_until_it_ends() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer fire; b: d5 wolf", &["d4"]);
    stage.charge("d4").play(120);
    assert_eq!(stage.ticks_of("d4 deals d5 10 by burn"), [20, 40, 60]);
}

#[test]
fn the_water_form_fills_an_allys_mana() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer water, c4 tank ice; b: d5 wolf", &["d4"]);
    stage.charge("d4").play(1);
    assert_eq!(stage.unit("c4").mana(1), 1500);
}

#[test]
fn haste_shortens_the_time_between_attacks_until_it_ends() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer wind; b: d5 wolf", &["d4"]);
    stage.charge("d4").fortify("d5").play(101);
    assert_eq!(stage.ticks_of("d4 rolls"), [11, 21, 31, 41, 51, 61, 81, 101]);
}

#[test]
fn a_slow_stretches_attacks_and_steps() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer ice; b: d5 wolf", &["d4", "d5"]);
    stage.charge("d4").play(101);
    assert_eq!(stage.ticks_of("d5 rolls").last_chunk::<2>().map(|[a, b]| b - a), Some(20));
    assert!(stage.ticks_of("d5 rolls").windows(2).any(|pair| pair[1] - pair[0] == 40));

    let mut stage = Stage::new(&rules, "a: a1 archer ice; b: d1 wolf", &["d1"]);
    stage.unit("d1").slow = 50;
    stage.unit("d1").slowed_until = 100;
    stage.play(30);
    assert_eq!(stage.ticks_of("d1 steps"), [1, 21]);
}

#[test]
fn a_stunned_unit_does_nothing_until_the_stun_ends() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: a1 archer earth; b: d1 wolf", &["a1", "d1"]);
    stage.charge("a1").play(45);
    assert_eq!(stage.ticks_of("d1 "), [1, 41]);
}

#[test]
fn repeated_stuns_shorten_until_they_stop() {
    let rules = plain(|set| set.roles[Role::Archer].body.attack_ms = 2500);
    let mut stage = Stage::new(&rules, "a: d4 archer earth; b: d5 wolf", &["d4"]);
    stage.fortify("d5");
    let mut stun_from_cast = |cast: u32| {
        let now = 1 + 50 * cast;
        stage.charge("d4").play(now);
        stage.unit("d5").until(Status::Stunned).saturating_sub(now)
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 6].map(&mut stun_from_cast), [40, 20, 10, 4, 2, 1, 0]);
}

#[test]
fn a_weaker_slow_is_ignored_and_a_stronger_one_lasts_until_the_later_end() {
    let rules = plain(|_| {});
    let mut stage = Stage::new(&rules, "a: d4 archer ice; b: d5 wolf", &[]);
    let caster = stage.id("d4");
    let target = stage.id("d5");
    let mut slow = |share: u8, length: u32| {
        stage.fight.slow(caster, target, share, length, &mut ());
        (stage.fight[target].slow, stage.fight[target].slowed_until)
    };
    assert_eq!(slow(50, 40), (50, 40));
    assert_eq!(slow(20, 100), (50, 40));
    assert_eq!(slow(60, 10), (60, 40));
}
