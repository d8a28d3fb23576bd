//! Rating augments and twists from made-up games.

use serde_json::json;

use crate::lab::augment_ratings::{AugmentRatings, AugmentedSeat};
use crate::lab::learn::{Learner, Strengths};
use crate::rules::{Dice, Purpose, Rules, Slug};
use crate::store::rule_file;

const EARLY: [&str; 4] = ["ash", "birch", "cedar", "elm"];
const TWISTS: [&str; 4] = ["north", "east", "south", "west"];

/// A twist, the subject's place, and each seat's augments from the first place to the last.
type Game<'a> = (&'a str, usize, [Vec<&'a str>; 8]);

fn slug(word: &str) -> Slug {
    word.parse().unwrap()
}

fn rules() -> Rules {
    let mut patch = json!({ "base": "classic" });
    for key in EARLY.into_iter().chain(["late"]) {
        patch["augments"]["list"][key] =
            json!({ "name": key, "tier": "minor", "text": "Gold.", "perks": { "gold": 1 } });
    }
    for key in TWISTS {
        patch["twists"]["list"][key] = json!({ "name": key, "text": "Rocks.", "rocks": ["a1"] });
    }
    rule_file::from_document(patch).unwrap()
}

fn learn<'a>(games: impl IntoIterator<Item = Game<'a>>) -> Strengths {
    let rules = rules();
    let mut learner = Learner::new(&rules);
    for (twist, subject_place, augments) in games {
        let augments = augments.map(|keys| keys.into_iter().map(slug).collect::<Vec<_>>());
        let seats: Vec<_> =
            (1..).zip(&augments).map(|(placement, augments)| AugmentedSeat { placement, augments }).collect();
        learner.add_augments(&rules.fingerprint().to_string(), Some(slug(twist)), subject_place - 1, &seats);
        learner.add_augments("0123456789abcdef", None, 0, &seats);
    }
    learner.finish()
}

/// Each seat takes an augment at random, and is placed by luck plus what `edge` gives it for its twist and augment.
fn learn_from_chance(edge: impl Fn(&str, &str) -> usize) -> Strengths {
    let mut dice = Dice::new(1, Purpose::Seating, [0; 3]);
    learn(TWISTS.into_iter().cycle().take(1200).map(|twist| {
        let mut seats = [(); 8].map(|()| {
            let augment = dice.pick(&EARLY).unwrap();
            (dice.below(100) + edge(twist, augment), augment)
        });
        seats.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        (twist, 1, seats.map(|(_, augment)| vec![augment]))
    }))
}

#[test]
fn a_rating_is_the_places_gained_on_its_peers_shrunk_by_how_few_took_it() {
    let game = ("north", 1, ["ash", "elm", "elm", "elm", "elm", "elm", "elm", "elm"].map(|key| vec![key]));
    let learned = learn(vec![game; 50]);
    let best = &learned.strengths["augments"][0];
    assert_eq!((best.name.as_str(), best.samples, best.adjusted_placement), ("ash", 50, 1.0));
    assert_eq!(json!(learned.opinions), json!({ "ratings": { "ash": 175, "elm": -44 }, "under_twists": {} }));
}

#[test]
fn an_augment_is_no_better_for_going_only_to_survivors_nor_under_a_twist_that_leaves_fewer() {
    let game = |twist, survivors| {
        (twist, 1, std::array::from_fn(|seat| if seat < survivors { vec!["ash", "late"] } else { vec!["ash"] }))
    };
    let learned = learn([vec![game("north", 6); 500], vec![game("south", 2); 500]].concat());
    let late = learned.strengths["augments"].iter().find(|entry| entry.name == "late").unwrap();
    assert_eq!((late.mean_placement, late.multiplier), (3.0, 1.0));
    assert_eq!(json!(learned.opinions), json!({ "ratings": { "ash": 0, "late": 0 }, "under_twists": {} }));
}

#[test]
fn a_strong_augment_comes_first_and_chance_is_not_put_down_to_a_twist() {
    let learned = learn_from_chance(|_, augment| if augment == "cedar" { 15 } else { 0 });
    assert_eq!(learned.strengths["augments"][0].name, "cedar");
    let AugmentRatings { ratings, under_twists } = learned.opinions.unwrap();
    assert!(ratings[&slug("cedar")] > 50 && under_twists.is_empty(), "{ratings:?} {under_twists:?}");
}

#[test]
fn an_augment_that_is_strong_under_one_twist_is_found_there() {
    let learned = learn_from_chance(|twist, augment| if (twist, augment) == ("south", "birch") { 15 } else { 0 });
    let under_twists = learned.opinions.unwrap().under_twists;
    let gains = under_twists.iter().flat_map(|(twist, gains)| gains.iter().map(move |gain| (twist, gain)));
    let better: Vec<_> = gains.filter(|(_, (_, gain))| **gain > 0).map(|(&twist, (&key, _))| (twist, key)).collect();
    assert_eq!(better, [(slug("south"), slug("birch"))]);
}

#[test]
fn a_twist_is_rated_by_the_places_of_the_subject() {
    let game = |twist, place| (twist, place, Default::default());
    let learned = learn([vec![game("east", 3); 100], vec![game("west", 1); 100]].concat());
    let twists = learned.strengths["twists"].iter();
    let rows: Vec<_> =
        twists.map(|it| (it.name.as_str(), it.samples, it.mean_placement, it.adjusted_placement)).collect();
    assert_eq!(rows, [("west", 100, 1.0, 3.5), ("east", 100, 3.0, 5.5)]);
    assert_eq!(learned.opinions, None);
}
