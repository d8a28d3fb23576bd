//! What each count is, as a multiplier and as a condition, and whom an effect is for.

use serde_json::{Value, json};

use super::stage::{Stage, gifted, hex};
use crate::rules::effects::Count;
use crate::rules::{Named, Rules, Tick};

/// The archer on d4 attacks the tank on d7.
const POSITION: &str = "a: d4 archer water+fire, c4 tank fire+wind+earth, d3 tank fire+wind+ice, e3 healer earth+fire, \
    a1 archer fire, b1 tank ice+fire+wind, g1 tank lightning; b: d7 tank fire, c7 wolf, e7 wolf, d5 wolf";

/// Its value in [`POSITION`], as [`played_out`] leaves that.
fn value_of(count: Count) -> i32 {
    match count {
        Count::OtherCounters | Count::OtherBurning | Count::OtherHindered => 0,
        Count::Once | Count::StartsOnHexes | Count::OnHexes | Count::OtherIsCountered => 1,
        Count::Healers | Count::AdjacentEnemies => 1,
        Count::Stars | Count::Archers | Count::Combinations | Count::AdjacentAllies | Count::OtherAdjacentAllies => 2,
        Count::StartingNeighbours | Count::ThreeStars | Count::FallenAllies | Count::Distance => 3,
        Count::Rank | Count::Tanks | Count::Traits => 4,
        Count::Mains => 5,
        Count::LargestTrait => 6,
        Count::Avatars => 7,
        Count::Seconds => 8,
        Count::OtherLifeShare => 60,
        Count::LifeShare => 75,
    }
}

fn played_out(rules: &Rules) -> Stage<'_> {
    let mut stage = Stage::with_gift(rules, POSITION, &[]);
    stage.hurt("d4", 500).hurt("d7", 400).fell("c4").fell("a1").fell("g1").play(179);
    stage
}

/// Rules in which the gift adds 3% damage, on these further terms.
fn three_percent(mut terms: Value) -> Rules {
    terms["kind"] = json!("damage");
    terms["amount"] = json!(3);
    gifted(json!([terms]), |set| {
        set.combat.element_counter_share = 20;
        set.combat.trait_tiers = [2, 4, 6];
        set.combat.combination_avatars = 2;
    })
}

fn bonus(stage: &Stage<'_>, attacker: &str, target: &str) -> i32 {
    stage.fight.situation(stage.id(attacker), stage.id(target)).damage_percent
}

fn hexes_for(count: Count) -> Value {
    if count.needs_hexes() { json!(["d4"]) } else { json!([]) }
}

#[test]
fn each_count_multiplies_an_amount() {
    for &count in Count::ALL {
        let rules = three_percent(json!({ "per": count, "hexes": hexes_for(count) }));
        assert_eq!(bonus(&played_out(&rules), "d4", "d7"), 3 * value_of(count), "{count}");
    }
}

#[test]
fn each_count_is_a_condition_from_its_least_to_its_most() {
    for &count in Count::ALL {
        let bonus_within = |bounds: [i32; 2]| {
            let rules = three_percent(json!({ "when": { count.name(): bounds }, "hexes": hexes_for(count) }));
            bonus(&played_out(&rules), "d4", "d7")
        };
        let value = value_of(count);
        assert_eq!([bonus_within([value, value]), bonus_within([value + 1, 1000])], [3, 0], "{count}");
        assert!(value == 0 || bonus_within([0, value - 1]) == 0, "{count}");
    }
}

#[test]
fn burning_and_hindered_follow_the_other_units_statuses() {
    let afflictions: [fn(&mut Stage<'_>); 3] = [
        |stage| stage.unit("d7").burning_until = Tick::MAX,
        |stage| stage.unit("d7").slowed_until = Tick::MAX,
        |stage| stage.unit("d7").stunned_until = Tick::MAX,
    ];
    for (count, expected) in [("other_burning", [3, 0, 0]), ("other_hindered", [0, 3, 3])] {
        let rules = three_percent(json!({ "per": count }));
        let bonuses = afflictions.map(|afflict| {
            let mut stage = played_out(&rules);
            afflict(&mut stage);
            bonus(&stage, "d4", "d7")
        });
        assert_eq!(bonuses, expected, "{count}");
    }
}

#[test]
fn counters_go_by_the_main_elements() {
    let code = "a: d4 tank water+ice; b: d5 tank lightning, d6 tank fire, d7 tank wind+fire+lightning, d8 wolf";
    for (count, expected) in [("other_counters", [3, 0, 0, 0]), ("other_is_countered", [0, 3, 0, 0])] {
        let rules = three_percent(json!({ "per": count }));
        let stage = Stage::with_gift(&rules, code, &[]);
        assert_eq!(["d5", "d6", "d7", "d8"].map(|target| bonus(&stage, "d4", target)), expected, "{count}");
    }
}

#[test]
fn a_unit_that_walks_keeps_what_it_started_on_and_gains_what_it_stands_on() {
    for (count, expected) in [("starts_on_hexes", [3, 0]), ("on_hexes", [0, 3])] {
        let rules = three_percent(json!({ "per": count, "hexes": ["a1", "g2"] }));
        let mut stage = Stage::with_gift(&rules, "a: a1 boar, g1 boar; b: d8 wolf", &[]);
        for (name, to) in [("a1", "a2"), ("g1", "g2")] {
            let id = stage.id(name);
            stage.fight.take_off_board(id);
            stage.fight.put_on_board(id, hex(to));
        }
        assert_eq!(["a1", "g1"].map(|name| bonus(&stage, name, "d8")), expected, "{count}");
    }
}

#[test]
fn hexes_and_ranks_are_as_each_side_sees_its_own_half() {
    let code = "a: a1 tank ice, b4 tank ice; b: g8 tank ice, f5 tank ice; augments b: gift";
    for terms in [json!({ "per": "on_hexes", "hexes": ["b4"] }), json!({ "when": { "rank": [1, 1] } })] {
        let rules = three_percent(terms);
        let stage = Stage::with_gift(&rules, code, &[]);
        let bonuses =
            [("a1", "g8"), ("b4", "g8"), ("g8", "a1"), ("f5", "a1")].map(|(from, to)| bonus(&stage, from, to));
        assert_eq!(bonuses, [0, 3, 0, 3]);
    }
}

#[test]
fn an_effect_is_for_its_roles_and_main_elements_and_without_either_for_anybody() {
    let code = "a: a1 tank fire, b1 tank ice+fire, c1 archer fire, d1 healer fire, e1 boar; b: d8 wolf";
    for (terms, expected) in [
        (json!({}), [3, 3, 3, 3, 3]),
        (json!({ "roles": ["tank", "healer"] }), [3, 3, 0, 3, 0]),
        (json!({ "mains": ["fire"] }), [3, 0, 3, 3, 0]),
        (json!({ "roles": ["tank"], "mains": ["fire"] }), [3, 0, 0, 0, 0]),
        (json!({ "when": { "stars": [1, 1], "starting_neighbours": [2, 2] } }), [0, 0, 3, 3, 0]),
    ] {
        let rules = three_percent(terms.clone());
        let stage = Stage::with_gift(&rules, code, &[]);
        assert_eq!(["a1", "b1", "c1", "d1", "e1"].map(|name| bonus(&stage, name, "d8")), expected, "{terms}");
    }
}
