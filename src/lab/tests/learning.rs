//! Learning from made-up end boards.

use crate::lab::features::Feature;
use crate::lab::learn::{Drift, Learner, Strength, Strengths};
use crate::lab::summary::{read_board, write_board};
use crate::rules::Rules;

/// Each board comes with its place, and how often it is seen.
fn learn(boards: &[(&str, u8, usize)]) -> Strengths {
    let rules = Rules::shipped();
    let (mut learner, fingerprint) = (Learner::new(&rules), rules.fingerprint().to_string());
    for &(board, place, times) in boards {
        (0..times).for_each(|_| learner.add(&fingerprint, place, board));
    }
    learner.finish()
}

fn entry<'s>(learned: &'s Strengths, name: &str) -> &'s Strength {
    learned.strengths.values().flatten().find(|entry| entry.name == name).unwrap()
}

#[test]
fn what_places_better_among_equals_comes_first_with_its_sample_count() {
    let learned = learn(&[("d4 tank fire", 6, 300), ("d4 tank ice", 3, 300)]);
    let row = |entry: &Strength| (entry.name.clone(), entry.samples, entry.mean_placement, entry.tier());
    let rows: Vec<_> = learned.strengths["elements"].iter().map(row).collect();
    assert_eq!(rows, [("ice".into(), 300, 3.0, 'S'), ("fire".into(), 300, 6.0, 'D')]);
}

#[test]
fn a_rare_entry_stays_near_1_and_the_same_record_over_many_boards_does_not() {
    let wind = |times: usize| {
        entry(&learn(&[("d4 tank fire", 4, 2000), ("d4 tank ice", 5, 2000), ("d4 tank wind", 1, times)]), "wind")
            .clone()
    };
    assert!((1.0..1.02).contains(&wind(1).multiplier), "{:?}", wind(1));
    assert!(wind(300).multiplier > 1.5, "{:?}", wind(300));
}

#[test]
fn what_only_wins_by_size_or_stars_is_no_stronger() {
    let cases = [
        ("d4 tank fire, e4 tank fire", "d4 archer fire", ["tank", "archer"]),
        ("d4 tank fire+wind", "d4 tank fire", ["fire tank 2", "fire tank 1"]),
    ];
    for (winner, loser, names) in cases {
        let learned = learn(&[(winner, 1, 500), (loser, 8, 500)]);
        let [big, small] = names.map(|name| entry(&learned, name));
        assert_eq!([big.mean_placement, small.mean_placement, big.multiplier, small.multiplier], [1.0, 8.0, 1.0, 1.0]);
    }
}

#[test]
fn a_strong_role_is_found_though_it_is_mostly_on_small_boards() {
    let (tanks, archers) = ("d4 tank ice, e4 tank ice", "d4 archer ice, e4 archer ice");
    let learned = learn(&[(tanks, 2, 900), (archers, 1, 100), ("d4 tank ice", 8, 100), ("d4 archer ice", 7, 900)]);
    let [tank, archer] = ["tank", "archer"].map(|name| entry(&learned, name));
    assert!(archer.mean_placement > tank.mean_placement && archer.multiplier > tank.multiplier);
}

#[test]
fn an_element_gets_the_credit_for_surviving_to_a_large_board() {
    let learned = learn(&[("d4 tank fire, e4 tank fire", 2, 500), ("d4 tank ice", 7, 500)]);
    assert!(entry(&learned, "fire").multiplier > 1.5 && entry(&learned, "ice").multiplier < 0.75);
}

#[test]
fn other_rules_and_unknown_names_are_counted_as_drift_and_not_mixed_in() {
    let rules = Rules::shipped();
    let (mut learner, fingerprint) = (Learner::new(&rules), rules.fingerprint().to_string());
    learner.add(&fingerprint, 2, "d4 tank fire");
    learner.add("0123456789abcdef", 8, "d4 tank fire");
    ["d4 tank fire, e4 bard fire", "d4 tank mud"].iter().for_each(|board| learner.add(&fingerprint, 8, board));
    let drift = Drift { other_rules: 1, unknown_names: 2 };
    assert_eq!(learner.finish(), Strengths { drift, ..learn(&[("d4 tank fire", 2, 1)]) });
}

#[test]
fn a_board_has_each_of_its_features_once() {
    let rules = Rules::edited(|set| (set.combat.trait_tiers, set.combat.combination_avatars) = ([2, 4, 6], 2));
    let text = "d2 archer wind, c4 tank fire+wind, d4 tank fire+wind";
    let board = read_board(text).unwrap();
    let names: Vec<_> = Feature::of(&rules, &board).iter().map(|it| format!("{}: {it}", it.category())).collect();
    let expected = "elements: fire, roles: tank, avatars: fire tank 2, avatars: wind archer 1, traits: fire 1, \
        traits: wind 1, combinations: firestorm, pairs: fire+wind";
    assert_eq!((names.join(", "), write_board(&board)), (expected.into(), text.into()));
}
