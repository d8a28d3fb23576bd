//! The puzzles that the game ships.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Lesson, Puzzle};
use crate::lab::day::Day;
use crate::rules::{Checksum, Dice, Purpose};

#[derive(Debug, Serialize, Deserialize)]
pub struct Pack {
    /// The fingerprint of the rules under which it was proven.
    pub rules: Checksum,
    /// The course, and then the rest from easy to hard. They are numbered from 1.
    pub puzzles: Vec<Puzzle>,
}

impl Pack {
    pub fn shipped() -> &'static Self {
        static PACK: LazyLock<Pack> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../data/puzzles/pack.json")).expect("the pack is valid")
        });
        &PACK
    }

    /// The index of a day's puzzle. Each but those of the course has a day before any comes again.
    pub fn index_for(&self, day: Day) -> usize {
        let mut order: Vec<usize> = (Lesson::all().len()..self.puzzles.len()).collect();
        Dice::new(0, Purpose::Seating, [0; 3]).shuffle(&mut order);
        order[day.number() as usize % order.len()]
    }

    /// Its file, with a line for each puzzle.
    pub fn to_json(&self) -> serde_json::Result<String> {
        let lines: Vec<String> = self.puzzles.iter().map(serde_json::to_string).collect::<Result<_, _>>()?;
        Ok(format!("{{\"rules\": \"{}\", \"puzzles\": [\n{}\n]}}\n", self.rules, lines.join(",\n")))
    }
}
