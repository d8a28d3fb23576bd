//! The grid of what a player has won with.

use crate::lab::history::{Entry, History};
use crate::lab::wins::{Suggestion, Wins, all_triples};
use crate::rules::Element::{Fire, Ice, Wind};
use crate::rules::GameMode;

fn game(placement: u8, board: &str, twist: &str) -> Entry {
    Entry {
        finished_at: String::new(),
        seed: 1,
        mode: GameMode::Augments,
        twist: Some(twist.parse().unwrap()),
        difficulty: "normal".into(),
        daily: None,
        placement,
        rounds: 20,
        board: board.into(),
        augments: vec!["ambush".parse().unwrap()],
        replay: None,
    }
}

#[test]
fn only_a_first_place_counts_and_a_board_counts_for_its_three_commonest_elements() {
    let won = game(1, "d4 tank ice+fire+wind, d2 archer wind+fire+ice, c2 healer water", "truce");
    let wins = Wins::of(&History::new(vec![won, game(2, "d4 tank earth+water+fire", "lava_rift")]));
    assert_eq!(Vec::from_iter(wins.triples), [[Fire, Wind, Ice]]);
    assert_eq!((wins.twists.len(), wins.augments.len()), (1, 1));
}

#[test]
fn the_suggestion_is_always_something_missing() {
    let mut triples = all_triples();
    assert_eq!(triples.len(), 20);
    let missing = triples.remove(7);
    let mut wins = Wins { triples: triples.into_iter().collect(), ..Wins::default() };
    assert!((0..5).all(|turn| wins.suggestion(GameMode::Classic, turn) == Some(Suggestion::Triple(missing))));
    wins.triples.insert(missing);
    assert!(matches!(wins.suggestion(GameMode::Classic, 0), Some(Suggestion::Twist(_))));
}
