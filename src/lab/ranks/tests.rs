//! Ratings, and the tables that rest on them.

use enum_map::enum_map;

use super::calibration::{Standings, even_tables, fit_ratings};
use super::{BotMix, RIVALS, Ranks, Rating};
use crate::rules::Difficulty::{Easy, Hard, Master, Normal};
use crate::rules::{Difficulty, GameMode};

fn against(difficulty: Difficulty) -> [Rating; RIVALS] {
    [Rating::of_bot(GameMode::Classic, difficulty); RIVALS]
}

#[test]
fn a_better_place_and_stronger_rivals_each_gain_more() {
    let points = |placement: u8, rivals: Difficulty| Rating::default().after_game(placement, &against(rivals)).points;
    assert!((1..8).all(|placement| points(placement, Normal) > points(placement + 1, Normal)));
    assert!([Easy, Normal, Hard, Master].map(|rivals| points(4, rivals)).is_sorted());
    assert!(points(8, Master) < Rating::default().points && points(1, Easy) > Rating::default().points);
}

#[test]
fn somebody_who_breaks_even_with_hard_bots_settles_at_their_rating_and_can_still_move() {
    let rivals = against(Hard);
    let rating = (0..400).fold(Rating::default(), |rating, game| rating.after_game(4 + game as u8 % 2, &rivals));
    assert!((rating.points - rivals[0].points).abs() < 10.0 && !rating.is_provisional(), "{rating:?}");
    assert!(rating.after_game(1, &rivals).points > rating.points + 25.0);
}

#[test]
fn bots_that_win_equally_often_get_one_rating_and_one_that_wins_more_a_higher() {
    let order: Standings = [Easy, Normal, Hard, Master, Master, Hard, Normal, Easy];
    assert!(fit_ratings(&[order]).values().all(|&points| points == 1000));
    let ratings = fit_ratings(&[order, [Master, Master, Easy, Normal, Hard, Hard, Normal, Easy]]);
    assert!(ratings[Master] > 1200 && ratings[Easy] == 1000 && ratings[Hard] == 1000, "{ratings:?}");
}

#[test]
fn four_tables_over_even_bots_are_the_four_difficulties() {
    let ratings = enum_map! { Easy => 700, Normal => 1000, Hard => 1300, Master => 1600 };
    assert_eq!(even_tables(4, &ratings), [[7, 0, 0, 0], [0, 7, 0, 0], [0, 0, 7, 0], [0, 0, 0, 7]].map(BotMix));
}

#[test]
fn the_shipped_tables_go_from_easy_to_master_in_even_steps() {
    let ranks = Ranks::shipped();
    for (mode, tables) in &ranks.tables {
        assert_eq!([1, 10].map(|rank| ranks.table(mode, rank).unwrap().0), [[7, 0, 0, 0], [0, 0, 0, 7]]);
        assert!(tables.iter().all(|mix| mix.bots().len() == RIVALS));
        assert_eq!(tables, &even_tables(10, &ranks.bots[mode]));
        let strengths: Vec<f64> = tables.iter().map(|mix| mix.mean_points(&ranks.bots[mode])).collect();
        let mean_step = (strengths[9] - strengths[0]) / 9.0;
        let is_even = |pair: &[f64]| ((pair[1] - pair[0]) / mean_step - 1.0).abs() < 0.25;
        assert!(strengths.windows(2).all(is_even), "{mode}: {strengths:?}");
    }
}
