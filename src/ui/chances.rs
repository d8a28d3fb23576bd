//! How often a board would win, for the choices that are too hard to judge by eye: augments and attuning.

use crate::combat::{Engine, Group, Setup};
use crate::game::{Lineup, SeatId, SeatView};
use crate::lab::odds::Tally;
use crate::rules::{Rules, Slug};

/// The least number of fights behind a chance.
pub const FIGHTS: usize = 150;

/// Boards to try a squad out on, each with its augments, as far as the player may see them.
pub struct Opposition<'g> {
    rules: &'g Rules,
    boards: Vec<(Lineup, &'g [Slug])>,
}

impl<'g> Opposition<'g> {
    /// Until the player changes their own squad, the rivals' squads are taken as they last fought, without what they
    /// have bought or chosen since. Otherwise a player who has yet to shop would lose every time.
    pub fn living_rivals(view: &SeatView<'g>) -> Self {
        let me = view.me();
        let is_unchanged = me.lineup() == me.last_board;
        let squad_of = |seat: SeatId| {
            let augments = view.augments_of(seat);
            match view.past_boards(seat).next_back() {
                Some(last) if is_unchanged => {
                    let held_then = augments.len().min(me.augments.len());
                    (last.clone(), &augments[..held_then])
                }
                _ => (view.board_of(seat), augments),
            }
        };
        let rivals = SeatId::all().filter(|&seat| seat != view.seat() && view.standing(seat).placement.is_none());
        Self::of(view, rivals.map(squad_of).collect())
    }

    pub fn next_opponent(view: &SeatView<'g>) -> Self {
        Self::of(view, vec![(view.enemy_board(), view.enemy_augments())])
    }

    fn of(view: &SeatView<'g>, mut boards: Vec<(Lineup, &'g [Slug])>) -> Self {
        boards.retain(|(board, _)| !board.is_empty());
        Self { rules: view.rules(), boards }
    }

    /// In percent, always on the same seeds, which are not the real fight's. None if either side has nobody.
    pub fn win_percent(&self, board: &Lineup, augments: &[Slug]) -> Option<i32> {
        if board.is_empty() || self.boards.is_empty() {
            return None;
        }
        let runs = FIGHTS.div_ceil(self.boards.len()) as u64;
        let mut total = 0.0;
        for (index, (enemies, their_augments)) in (0..).zip(&self.boards) {
            let duel = Setup::duel(index * runs, board.clone(), enemies.clone());
            let setup = duel.in_game(self.rules, [augments, their_augments]);
            total += Tally::of(self.rules, &setup, Engine::Full, runs).chance(Group::A);
        }
        Some((100.0 * total / self.boards.len() as f64).round() as i32)
    }
}
