//! The later rounds against the Wilds.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Value, json};

use super::positions::{me, patched_game, won_by};
use crate::combat::Group;
use crate::game::{EventKind, Game, Opponent, SeatId};

fn boss(name: &str, round: u32) -> Value {
    let creatures =
        json!([{ "creature": "boar", "column": 4, "row": 4 }, { "creature": "wolf", "column": 4, "row": 3 }]);
    json!({ "name": name, "text": "Big.", "round": round, "creatures": creatures, "reward_gold": 20, "reward_xp": 9 })
}

/// Round 4, which has one of two bosses, after a win in round 3. The first seat has no gold and no XP.
fn boss_round(twists: Value) -> Game {
    let mut game = patched_game(json!({
        "economy": { "streak_gold": [0] },
        "levels": { "xp_to_next": [100] },
        "wilds": { "bosses": { "one": boss("One", 4), "two": boss("Two", 4), "last": boss("Last", 6) } },
        "twists": { "list": twists },
    }));
    (0..3).for_each(|_| game.finish_round(Some(Group::A)));
    game.set(|seat| seat.xp = 0);
    game.set(|seat| seat.gold = 0);
    game
}

#[test]
fn everybody_meets_the_boss_and_then_each_other_again() {
    let mut game = boss_round(json!({}));
    game.finish_round(None);
    assert_eq!(game.fights().len(), 8);
    for fight in game.fights() {
        assert_eq!(fight.away, Opponent::Wilds);
        assert!(fight.setup.to_string().ends_with("b: d5 boar, d6 wolf"), "{}", fight.setup);
    }
    assert!(SeatId::all().all(|seat| matches!(game[seat].opponent, Opponent::Player(_))));
}

#[test]
fn only_a_win_pays_the_reward_and_no_result_moves_the_streak() {
    for (winner, gold, xp) in [(Some(Group::A), 26, 11), (Some(Group::B), 5, 2), (None, 5, 2)] {
        let mut game = boss_round(json!({}));
        game.fight(won_by(winner));
        let reward = EventKind::BossBeaten { gold: 20, xp: 9 };
        let is_told = game.settle().iter().any(|event| (event.seat, event.kind) == (me(), reward));
        assert_eq!((game[me()].gold, game[me()].xp, game[me()].streak), (gold, xp, 1));
        assert_eq!((is_told, game[me()].life == 100), (winner == Some(Group::A), winner == Some(Group::A)));
    }
}

#[test]
fn the_seed_picks_among_the_bosses_of_a_round_and_the_next_is_known_from_the_start() {
    let rules = Arc::clone(boss_round(json!({})).rules());
    let mut met = BTreeSet::new();
    for seed in 0..20 {
        let mut game = Game::new(Arc::clone(&rules), seed);
        let announced = game.view(me(), [false; 8]).next_boss().unwrap().name.clone();
        (0..3).for_each(|_| game.finish_round(None));
        let view = game.view(me(), [false; 8]);
        assert_eq!([view.boss(), view.next_boss()].map(|boss| boss.unwrap().name.as_str()), [&announced, "Last"]);
        met.insert(announced);
    }
    assert_eq!(met, ["One", "Two"].map(String::from).into());
}

#[test]
fn a_creature_whose_hex_is_a_rock_takes_the_nearest_that_is_free() {
    let mut game = boss_round(json!({ "rocky": { "name": "Rocky", "text": "Rocks.", "rocks": ["d4"] } }));
    game.finish_round(None);
    assert!(game.fights()[0].setup.to_string().ends_with("b: c6 boar, d6 wolf"), "{}", game.fights()[0].setup);
}
