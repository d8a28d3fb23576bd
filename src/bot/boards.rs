//! Small questions about a board: who is on it, where they stand, and which main elements they have.

use crate::combat::HexSet;
use crate::game::{Lineup, Seat};
use crate::rules::{Avatar, Element, Fighter, Role};

/// A board's avatars, without any creatures.
pub fn avatars_on(board: &Lineup) -> impl Iterator<Item = Avatar> + Clone {
    board.iter().filter_map(|(_, fighter)| fighter.avatar())
}

/// A creature counts as a tank.
pub(super) fn role_of(fighter: Fighter) -> Role {
    fighter.avatar().map_or(Role::Tank, |avatar| avatar.role)
}

pub(super) fn taken_hexes(board: &Lineup) -> HexSet {
    board.iter().map(|&(hex, _)| hex).collect()
}

pub(super) fn hexes_of(board: &Lineup, role: Role) -> HexSet {
    board.iter().filter(|&&(_, fighter)| role_of(fighter) == role).map(|&(hex, _)| hex).collect()
}

/// The main element that a squad has put most stars into.
pub(super) fn leading_main(seat: &Seat) -> Option<Element> {
    let stars_of = |main: Element| -> usize {
        seat.board().iter().filter(|piece| piece.avatar.main() == main).map(|piece| piece.avatar.stars()).sum()
    };
    Element::all().filter(|&main| stars_of(main) > 0).max_by_key(|&main| stars_of(main))
}

/// How many different main elements some avatars have.
pub(super) fn distinct_mains(avatars: impl Iterator<Item = Avatar> + Clone) -> usize {
    Element::all().filter(|&main| avatars.clone().any(|avatar| avatar.main() == main)).count()
}
