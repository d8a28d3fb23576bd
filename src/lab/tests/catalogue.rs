//! What 25 seeds produce, as a snapshot that a person can read. Any change of behaviour shows here in review, and
//! if it is the code's rather than the rules', it needs a new revision of the engine or of the bots.

use std::fmt::Write;

use crate::bot::{BOT_REVISION, Policy};
use crate::combat::{Engine, Fight};
use crate::lab::batch::Batch;
use crate::lab::bench;
use crate::rules::augments::Tier;
use crate::rules::{Difficulty, GameMode, Named, Rules};
use crate::store::rule_file;
use crate::store::tests::fixture_path;
use crate::table::ENGINE_REVISION;

fn describe(seed: u64, policy: Difficulty) -> String {
    let (policy, against) = (Policy::Skilled(policy), Policy::Skilled(Difficulty::Normal));
    let played =
        Batch { rules: Rules::shipped(), policy: policy.clone(), against: vec![against], engine: Engine::Full }
            .play(seed);
    let (summary, ticks) = (&played.summary, played.fights.iter().sum::<u32>());
    let mut seats = summary.seats.clone();
    seats.sort_by_key(|seat| seat.placement);
    let mut text = format!("Seed {seed}: {policy} places {}", summary.seats[summary.subject].placement);
    writeln!(text, "; {} rounds, {ticks} ticks of fighting, pool down to {}", summary.rounds(), played.pool_low)
        .unwrap();
    let order: Vec<String> = seats.iter().map(|seat| format!("{} ({})", seat.name, seat.rounds)).collect();
    writeln!(text, "  {}", order.join(", ")).unwrap();
    seats[0].board.iter().for_each(|(hex, fighter)| writeln!(text, "    {hex} {fighter}").unwrap());
    text
}

#[test]
fn twenty_five_seeds_play_as_they_did() {
    let games = (1..=25).map(|seed| describe(seed, Difficulty::ALL[seed as usize % Difficulty::ALL.len()]));
    insta::assert_snapshot!(format!(
        "Engine revision {ENGINE_REVISION}, bot revision {BOT_REVISION}\n\n{}",
        games.collect::<Vec<_>>().join("\n")
    ));
}

#[test]
fn the_benchmark_is_nine_against_nine_and_keeps_its_signature() {
    let (rules, line_ups) = (Rules::shipped(), bench::line_ups());
    assert!(line_ups.len() >= 1000 && line_ups.iter().all(|setup| setup.units.len() == 18));
    insta::assert_snapshot!(bench::signature(&rules, &line_ups));
}

#[test]
fn the_benchmark_with_augments_has_the_same_units_an_augment_of_each_tier_and_no_rocks() {
    let rules = GameMode::Augments.rules();
    let line_ups = bench::line_ups_with_augments(&rules);
    assert!(line_ups.iter().map(|setup| &setup.units).eq(bench::line_ups().iter().map(|setup| &setup.units)));
    for setup in line_ups {
        assert!(setup.twist.is_some() && rules.under(setup.twist).rocks().is_empty(), "{setup}");
        for group in setup.groups() {
            let tiers: Vec<Tier> = rules.augments_of(&setup.augments[group]).map(|augment| augment.tier).collect();
            assert_eq!(tiers, Tier::ALL);
        }
    }
}

#[test]
fn the_quick_estimate_picks_the_winner_of_four_real_fights_in_five() {
    let rules = Rules::shipped();
    let fights = bench::real_fights(&rules, 30);
    let agreed = fights
        .iter()
        .filter(|setup| Engine::Quick.resolve(&rules, setup).winner == Fight::resolve(&rules, setup).winner);
    assert!(agreed.count() * 5 >= fights.len() * 4);
}

#[test]
fn under_the_first_releases_rules_the_benchmark_keeps_that_releases_signature() {
    let rules = rule_file::read(&fixture_path("rules.json")).unwrap();
    assert_eq!(bench::signature(&rules, &bench::line_ups()).to_string(), "c32fd31e32f7518e");
}
