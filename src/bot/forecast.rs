//! How the next opponent is likely to stand, judged from how it has stood in this game.

use super::footing::Footing;
use super::formation::{self, role_of};
use crate::combat::{Hex, HexSet};
use crate::game::{Lineup, SeatId, SeatView};
use crate::rules::{Named, Role, Rules, apportion};

/// How many guesses a forecast holds. A likelier one is listed more often.
const GUESSES: usize = 8;
/// Two boards are alike if their avatars stand this near each other on average, in tenths of a hex.
const ALIKE: u32 = 8;

/// The weights of a way to stand: one that the opponent has never used, one that it has, one that followed its present
/// way before, and an answer to this bot's board from an opponent who answered the last one.
const POSSIBLE: u64 = 1;
const SEEN: u64 = 2;
const FOLLOWED_BEFORE: u64 = 8;
const ANSWERED_BEFORE: u64 = 100;

/// The opponent's last squad, on the hexes that it may take this round.
pub(super) fn forecast(view: &SeatView<'_>, remembered_boards: usize) -> Vec<Lineup> {
    let last = view.enemy_board();
    let Some(opponent) = view.me().opponent.owner().filter(|_| remembered_boards > 1) else { return vec![last] };
    let past: Vec<&Lineup> = view.past_boards(opponent).rev().take(remembered_boards).collect();
    let mut habits = weigh_habits(view.rules(), &past);
    let answer =
        formation::facing(&Footing::new(view.rules(), view.augments_of(opponent)), &last, &view.me().last_board);
    habits.push((if faced_its_last_opponent(view, opponent) { ANSWERED_BEFORE } else { POSSIBLE }, answer));
    let weights: Vec<u64> = habits.iter().map(|habit| habit.0).collect();
    apportion(&weights, GUESSES).into_iter().map(|habit| restand(view.rules(), &last, &habits[habit].1)).collect()
}

/// Whether a seat last stood just as "arrange" would have put it, against the board that it had then seen.
fn faced_its_last_opponent(view: &SeatView<'_>, seat: SeatId) -> bool {
    let Some(enemy) = view.standing(seat).last_result.and_then(|result| result.opponent.owner()) else { return false };
    let last = view.board_of(seat);
    // A person may have seen the enemy's board as it stood, and a bot saw it as it had last fought.
    let mut seen = view.past_boards(enemy).rev().take(2);
    let footing = Footing::new(view.rules(), view.augments_of(seat));
    seen.any(|seen| formation::facing(&footing, &last, seen).iter().all(|unit| last.contains(unit)))
}

/// Ways to stand, each with a weight. `past` has the newest board first.
///
/// Any board that it has used may come again, and so may the mirror of its last. Above all, what it did the last time
/// that it stood as it stands now counts. That one rule learns a player who stays put, alternates, or goes round.
fn weigh_habits(rules: &Rules, past: &[&Lineup]) -> Vec<(u64, Lineup)> {
    let mut habits = vec![(POSSIBLE, formation::mirrored(rules, past[0])), (SEEN, past[0].clone())];
    for (age, &board) in past.iter().enumerate() {
        let followed_the_like = past.get(age + 1).is_some_and(|before| distance(past[0], before) <= ALIKE);
        habits.push((if followed_the_like { FOLLOWED_BEFORE } else { SEEN }, board.clone()));
    }
    habits
}

fn hexes_of(board: &Lineup, role: Role) -> HexSet {
    board.iter().filter(|unit| role_of(unit.1) == role).map(|unit| unit.0).collect()
}

/// The mean distance from each avatar of one board to the nearest of its role in the other, in tenths of a hex.
fn distance(board: &Lineup, other: &Lineup) -> u32 {
    let steps = board.iter().filter_map(|&(hex, fighter)| {
        hexes_of(other, role_of(fighter)).iter().map(|near| u32::from(hex.distance(near))).min()
    });
    10 * steps.clone().sum::<u32>() / steps.count().max(1) as u32
}

/// A squad on the hexes that its roles had in `stance`. An avatar that finds them taken stands as near as it can.
fn restand(rules: &Rules, squad: &Lineup, stance: &Lineup) -> Lineup {
    let mut free = rules.home();
    let mut board = Lineup::new();
    for &role in Role::ALL {
        let posts = hexes_of(stance, role);
        for &(own, fighter) in squad.iter().filter(|unit| role_of(unit.1) == role) {
            let from_posts = |hex: Hex| posts.iter().map(|post| post.distance(hex)).min();
            let is_its_own = |hex: Hex| stance.contains(&(hex, fighter));
            let best = free.iter().min_by_key(|&hex| (!is_its_own(hex), from_posts(hex), own.distance(hex)));
            if let Some(hex) = best {
                free = free.without(hex);
                board.push((hex, fighter));
            }
        }
    }
    board
}
