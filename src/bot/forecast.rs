//! How the next opponent is likely to stand, judged from how it has stood in this game.

use super::boards::{hexes_of, role_of};
use super::footing::Footing;
use super::formation;
use crate::combat::Hex;
use crate::game::{Lineup, SeatId, SeatView};
use crate::rules::{Named, Role, Rules, apportion};

/// How many guesses a forecast holds. A likelier one is listed more often.
const GUESSES: usize = 8;
/// Two boards are alike if their avatars stand this near each other on average, in tenths of a hex.
const ALIKE: u32 = 8;

/// The weight of a way to stand that the opponent has never used.
const POSSIBLE: u64 = 1;
/// The weight of one that it has used.
const SEEN: u64 = 2;
/// The weight of one that it changed to, after standing as it stands now.
const FOLLOWED_BEFORE: u64 = 8;
/// The weight of facing this bot's board, if the opponent faced the board of its last opponent.
const ANSWERED_BEFORE: u64 = 100;

/// A way in which the opponent might stand.
struct Stance {
    board: Lineup,
    /// How likely it is, beside the others.
    weight: u64,
}

/// The opponent's last squad, on the hexes that it may take this round.
pub(super) fn forecast(view: &SeatView<'_>, remembered_boards: usize) -> Vec<Lineup> {
    let last = view.enemy_board();
    let Some(opponent) = view.me().opponent.owner().filter(|_| remembered_boards > 1) else { return vec![last] };
    let past: Vec<&Lineup> = view.past_boards(opponent).rev().take(remembered_boards).collect();
    let mut stances = habitual_stances(view.rules(), &past);
    stances.push(Stance {
        board: formation::facing(&Footing::of(view, opponent), &last, &view.me().last_board),
        weight: if faced_its_last_opponent(view, opponent) { ANSWERED_BEFORE } else { POSSIBLE },
    });
    let weights: Vec<u64> = stances.iter().map(|stance| stance.weight).collect();
    let guess = |index: usize| standing_like(view.rules(), &last, &stances[index].board);
    apportion(&weights, GUESSES).into_iter().map(guess).collect()
}

/// Whether a seat last stood just as "arrange" would have put it, against the board that it had then seen.
fn faced_its_last_opponent(view: &SeatView<'_>, seat: SeatId) -> bool {
    let Some(enemy) = view.standing(seat).last_result.and_then(|result| result.opponent.owner()) else { return false };
    let last = view.board_of(seat);
    // A person may have seen the enemy's board as it stood, and a bot saw it as it had last fought.
    let mut seen = view.past_boards(enemy).rev().take(2);
    let footing = Footing::of(view, seat);
    seen.any(|seen| formation::facing(&footing, &last, seen).iter().all(|unit| last.contains(unit)))
}

/// Ways to stand, each with a weight. `past` has the newest board first.
///
/// Any board that it has used may come again, and so may the mirror of its last. Above all, what it did the last time
/// that it stood as it stands now counts. That one rule learns a player who stays put, alternates, or goes round.
fn habitual_stances(rules: &Rules, past: &[&Lineup]) -> Vec<Stance> {
    let newest = past[0];
    let mut stances = vec![
        Stance { board: formation::mirrored(rules, newest), weight: POSSIBLE },
        Stance { board: newest.clone(), weight: SEEN },
    ];
    for (age, &board) in past.iter().enumerate() {
        let followed_a_like_board = past.get(age + 1).is_some_and(|before| distance(newest, before) <= ALIKE);
        let weight = if followed_a_like_board { FOLLOWED_BEFORE } else { SEEN };
        stances.push(Stance { board: board.clone(), weight });
    }
    stances
}

/// The mean distance from each avatar of one board to the nearest of its role in the other, in tenths of a hex.
fn distance(board: &Lineup, other: &Lineup) -> u32 {
    let steps = board.iter().filter_map(|&(hex, fighter)| {
        hexes_of(other, role_of(fighter)).iter().map(|near| u32::from(hex.distance(near))).min()
    });
    10 * steps.clone().sum::<u32>() / steps.count().max(1) as u32
}

/// A squad on the hexes that its roles had in `stance`. An avatar that finds them taken stands as near as it can.
fn standing_like(rules: &Rules, squad: &Lineup, stance: &Lineup) -> Lineup {
    let mut free = rules.home();
    let mut board = Lineup::new();
    for &role in Role::ALL {
        let posts = hexes_of(stance, role);
        for &(last_hex, fighter) in squad.iter().filter(|&&(_, fighter)| role_of(fighter) == role) {
            let from_posts = |hex: Hex| posts.iter().map(|post| post.distance(hex)).min();
            let is_its_own = |hex: Hex| stance.contains(&(hex, fighter));
            let best = free.iter().min_by_key(|&hex| (!is_its_own(hex), from_posts(hex), last_hex.distance(hex)));
            if let Some(hex) = best {
                free = free.without(hex);
                board.push((hex, fighter));
            }
        }
    }
    board
}
