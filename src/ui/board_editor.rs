//! Moving units by hand: a cursor, and the unit that it has picked up. Planning, what-ifs, puzzles and the sandbox all
//! use it, and each decides what may be picked up and what a move does.

use super::input::Mouse;
use super::keymap::Act;
use super::layout;
use crate::combat::Hex;

/// `P` is what the cursor points at: a hex, or in planning a place, which may also be on the bench.
#[derive(Debug, Clone, Copy)]
pub struct BoardEditor<P = Hex> {
    pub cursor: P,
    /// Where the unit in hand came from. It stays there until it is put down.
    pub held: Option<P>,
}

/// What is left for the screen to do, after a unit was to be picked up or put down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Handling<P = Hex> {
    /// A unit has been picked up, or put down where it came from.
    Done,
    NothingToPickUp,
    /// The unit stays in hand until the screen accepts the move and lets go.
    Move {
        from: P,
        to: P,
    },
}

impl<P: Copy + PartialEq> BoardEditor<P> {
    pub fn at(cursor: P) -> Self {
        Self { cursor, held: None }
    }

    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    /// Where the unit in hand came from, or else the cursor.
    pub fn chosen(&self) -> P {
        self.held.unwrap_or(self.cursor)
    }

    pub fn let_go(&mut self) {
        self.held = None;
    }

    /// Lets go, and takes the cursor back to where the unit came from.
    pub fn put_back(&mut self) {
        *self = Self::at(self.chosen());
    }

    /// `can_pick_up` is whether a unit that may be moved is under the cursor.
    pub fn pick_up_or_put_down(&mut self, can_pick_up: bool) -> Handling<P> {
        match self.held {
            Some(from) if from != self.cursor => return Handling::Move { from, to: self.cursor },
            Some(_) => self.let_go(),
            None if can_pick_up => self.held = Some(self.cursor),
            None => return Handling::NothingToPickUp,
        }
        Handling::Done
    }
}

impl BoardEditor {
    /// The cursor stops at the top and the bottom of the board.
    pub fn step(&mut self, direction: Act, is_turned: bool) {
        self.cursor = layout::step(self.cursor, direction, is_turned).unwrap_or(self.cursor);
    }

    /// Follows a click or the end of a drag to a hex, and says whether it picks up or puts down there.
    pub fn follow_mouse(&mut self, mouse: Mouse, hex: Hex, can_pick_up: bool) -> bool {
        let ends_a_drag = mouse == Mouse::Release && self.held.is_some_and(|from| from != hex);
        if mouse != Mouse::Press && !ends_a_drag {
            return false;
        }
        self.cursor = hex;
        self.is_holding() || can_pick_up
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_clicks_or_one_drag_make_the_same_move() {
        let [from, to] = ["c4", "e2"].map(|name| name.parse::<Hex>().unwrap());
        let clicks = [(Mouse::Press, from), (Mouse::Release, from), (Mouse::Press, to)];
        let drag = [(Mouse::Press, from), (Mouse::Drag, to), (Mouse::Release, to)];
        for gesture in [clicks, drag] {
            let mut editor = BoardEditor::at(Hex::CORNER);
            let handle = |(mouse, hex): (Mouse, Hex)| {
                editor.follow_mouse(mouse, hex, hex == from).then(|| editor.pick_up_or_put_down(hex == from))
            };
            assert_eq!(gesture.map(handle), [Some(Handling::Done), None, Some(Handling::Move { from, to })]);
        }
    }
}
