//! Each difficulty beats the one below it, by a margin that a few games can show. `elements balance` measures the steps.

use crate::bot::Policy;
use crate::combat::Fight;
use crate::game::SeatId;
use crate::rules::{Difficulty, Named, Rules};
use crate::table::Table;

fn place(seed: u64, difficulty: Difficulty, against: Difficulty) -> f64 {
    let mut table = Table::of_bots(Rules::shipped(), seed, &Policy::Skilled(difficulty), &[Policy::Skilled(against)]);
    loop {
        if let Some(place) = table.game()[SeatId::wrapping(seed)].placement {
            return place.into();
        }
        table.play_round(Fight::resolve);
    }
}

#[test]
fn each_difficulty_beats_seven_of_the_one_below() {
    const GAMES: u64 = 20;
    for pair in Difficulty::ALL.windows(2) {
        let mean = (0..GAMES).map(|seed| place(seed, pair[1], pair[0])).sum::<f64>() / GAMES as f64;
        assert!(mean <= 3.6, "{} places {mean}", pair[1]);
    }
}
