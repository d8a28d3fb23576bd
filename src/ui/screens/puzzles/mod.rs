//! The puzzles: a list of them, and the board on which one is solved.

mod list;
mod solving;
mod view;

pub use list::PuzzleList;
pub use solving::PuzzleScreen;

use crate::lab::progress::Progress;
use crate::lab::puzzles::{Lesson, Pack, Puzzle};

/// A puzzle, and where it is from.
#[derive(Clone)]
struct Listed {
    /// "Puzzle 12", or "Your loss 3".
    name: String,
    puzzle: Puzzle,
    lesson: Option<&'static Lesson>,
}

impl Listed {
    fn of_pack(index: usize) -> Self {
        let puzzle = Pack::shipped().puzzles[index].clone();
        Self { name: format!("Puzzle {}", index + 1), puzzle, lesson: Lesson::all().get(index) }
    }

    fn whole_pack() -> impl Iterator<Item = Self> {
        (0..Pack::shipped().puzzles.len()).map(Self::of_pack)
    }

    /// The newest first.
    fn own(progress: &Progress) -> Vec<Self> {
        let listed = |(index, puzzle): (usize, &Puzzle)| Self {
            name: format!("Your loss {}", index + 1),
            puzzle: puzzle.clone(),
            lesson: None,
        };
        progress.own_puzzles.iter().enumerate().rev().map(listed).collect()
    }
}
