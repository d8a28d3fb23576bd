//! Finding where to stand by trying it: first whole formations, then single hexes.

use enum_map::{EnumMap, enum_map};

use super::footing::Footing;
use super::formation;
use super::sparring::{FULL_MARGIN, Sparring};
use crate::combat::PreparedSquad;
use crate::game::{Lineup, SeatView};
use crate::rules::plan::{Grouping, Post};
use crate::rules::{Dice, Named, Role, Rules};

/// The mean number of fights for each board that is tried.
const FIGHTS_PER_BOARD: u32 = 8;
/// The boards in a contest of single moves: the best so far, and others that each differ from it by one move.
const BOARDS_PER_STEP: u32 = 8;
/// The percentage of the fights that goes on whole formations.
const FORMATION_SHARE: u32 = 40;
/// Among many boards one is bound to be lucky, so a new one must beat the best so far by this margin.
const HEAD_START: i64 = FULL_MARGIN / 25;

pub(super) struct Rehearsal<'a> {
    pub view: SeatView<'a>,
    /// The boards that the opponent may field. It is never empty.
    pub enemies: &'a [PreparedSquad],
    /// The first of them.
    pub likeliest: &'a Lineup,
    pub dice: &'a mut Dice,
}

impl Rehearsal<'_> {
    /// The best board that so many fights can find, for a squad that stands as `present` and whose plan says `planned`.
    pub fn best_board(&mut self, present: &Lineup, planned: Lineup, fights: u32) -> Lineup {
        let board_count = (fights / FIGHTS_PER_BOARD).max(1);
        let formation_count = (board_count * FORMATION_SHARE / 100).max(BOARDS_PER_STEP).min(board_count);
        let formations = self.formations_to_try(present, planned, formation_count as usize);
        let boards_left = board_count - formations.len() as u32;
        let mut best = self.winner(formations);
        for _ in 0..boards_left / BOARDS_PER_STEP {
            let mut contest = vec![best.clone()];
            contest.extend((1..BOARDS_PER_STEP).map(|_| with_one_move(self.view.rules(), &best, self.dice)));
            best = self.winner(contest);
        }
        best
    }

    fn winner(&mut self, mut boards: Vec<Lineup>) -> Lineup {
        let seed = self.dice.word();
        let sparring = Sparring {
            rivals: self.enemies,
            augments: &self.view.me().augments,
            fights: FIGHTS_PER_BOARD,
            head_start: HEAD_START,
            seed,
        };
        boards.swap_remove(sparring.best(self.view.rules(), &boards))
    }

    /// Whole formations to try, the likeliest first: the plan's, the present one, their mirrors, one that faces the
    /// enemy, and then stock formations at random.
    fn formations_to_try(&mut self, present: &Lineup, planned: Lineup, count: usize) -> Vec<Lineup> {
        let rules = self.view.rules();
        let footing = Footing::of(&self.view, self.view.seat());
        let facing = formation::facing(&footing, present, self.likeliest);
        let mirrored = formation::mirrored(rules, &planned);
        let mut boards = vec![planned, present.clone(), mirrored, formation::mirrored(rules, present), facing];
        let mut others = stock_formations();
        self.dice.shuffle(&mut others);
        others.truncate(count.saturating_sub(boards.len()));
        boards.extend(others.iter().map(|(grouping, posts)| formation::gathered(&footing, present, *grouping, posts)));
        boards.truncate(count);
        boards
    }
}

/// Every grouping, with the posts in one of five columns and at one of five depths.
fn stock_formations() -> Vec<(Grouping, EnumMap<Role, Post>)> {
    let mut formations = Vec::new();
    for column in [1, 2, 4, 6, 7] {
        for (tank_row, archer_row) in [(4, 3), (4, 2), (4, 1), (3, 1), (2, 1)] {
            let posts = enum_map! {
                Role::Tank => Post { column, row: tank_row },
                Role::Healer => Post { column, row: tank_row - 1 },
                Role::Archer => Post { column, row: archer_row },
            };
            formations.extend(Grouping::ALL.iter().map(|&grouping| (grouping, posts)));
        }
    }
    formations
}

/// A board with one avatar moved by up to two hexes, and swapped with whoever is there.
fn with_one_move(rules: &Rules, board: &Lineup, dice: &mut Dice) -> Lineup {
    let mut moved = board.clone();
    let Some((from, _)) = dice.pick(board) else { return moved };
    let near = (from.within(2) & rules.home()).without(from);
    let to = near.iter().nth(dice.below(near.len())).unwrap_or(from);
    for (hex, _) in &mut moved {
        if *hex == from {
            *hex = to;
        } else if *hex == to {
            *hex = from;
        }
    }
    moved
}
