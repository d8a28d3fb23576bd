//! Moving a squad onto its hexes, by the commands that a person would give.

use super::footing::Footing;
use super::formation;
use crate::combat::Hex;
use crate::game::{Command, Lineup, Place, Turn};
use crate::rules::Fighter;

/// Fills the squad from the bench as the start of a fight would, then stands it as a normal bot would.
pub fn field_and_arrange(turn: &mut Turn<'_>) {
    let was_empty = turn.view().me().board().is_empty();
    while let Some((from, hex)) = turn.view().me().next_to_field(turn.view().rules(), was_empty) {
        if !turn.attempt(Command::Move { from, to: Place::Board(hex) }) {
            break;
        }
    }
    let view = turn.view();
    let board = formation::facing(&Footing::of(&view, view.seat()), &view.me().lineup(), &view.enemy_board());
    stand_as(turn, &board);
}

/// Takes back the one-star avatars that the last fight fielded by itself. They were bought to be consumed.
pub(super) fn bench_the_auto_fielded(turn: &mut Turn<'_>) {
    for (hex, fighter) in turn.view().me().auto_fielded.clone() {
        let me = turn.view().me();
        let is_still_there = me.lineup().contains(&(hex, fighter));
        if fighter.stars() == 1
            && is_still_there
            && let Some(to) = me.free_bench()
        {
            turn.attempt(Command::Move { from: Place::Board(hex), to });
        }
    }
}

/// Moves the squad until it stands as `board` does, as far as it has the same avatars.
pub fn stand_as(turn: &mut Turn<'_>, board: &Lineup) {
    for &(hex, fighter) in board {
        let standing = turn.view().me().lineup();
        if standing.contains(&(hex, fighter)) {
            continue;
        }
        let is_misplaced = |unit: &&(Hex, Fighter)| unit.1 == fighter && !board.contains(unit);
        if let Some(&(from, _)) = standing.iter().find(is_misplaced) {
            turn.attempt(Command::Move { from: Place::Board(from), to: Place::Board(hex) });
        }
    }
}
