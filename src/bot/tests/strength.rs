//! Each difficulty beats the one below it, by a margin that a few games can show.

use crate::bot::Policy;
use crate::game::SeatId;
use crate::rules::{Difficulty, Rules};
use crate::table::Table;

fn mean_place(policy: Difficulty, against: Difficulty) -> f64 {
    const GAMES: u8 = 24;
    let place = |seed: u64| {
        let mut table = Table::of_bots(Rules::shipped(), seed, Policy::Skilled(policy), Policy::Skilled(against));
        table.play_out();
        f64::from(table.game()[SeatId::wrapping(seed)].placement.unwrap())
    };
    (0..GAMES.into()).map(place).sum::<f64>() / f64::from(GAMES)
}

#[test]
fn hard_beats_normal_and_normal_beats_easy() {
    assert!(mean_place(Difficulty::Hard, Difficulty::Normal) <= 2.8);
    assert!(mean_place(Difficulty::Normal, Difficulty::Easy) <= 2.8);
}
