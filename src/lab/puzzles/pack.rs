//! The puzzles that the game ships, and the course with which they begin.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Idea, Puzzle};
use crate::combat::{Fight, Hex};
use crate::lab::coach::Shift;
use crate::lab::day::Day;
use crate::rules::{Checksum, Dice, Purpose, Role};

/// The course teaches that tanks go first, so no lesson but Bait sends one to these rows.
const BACK_ROWS: u8 = 2;

/// What one of the first puzzles teaches. Its words must fit any puzzle of its idea, since the pack can change.
#[derive(Debug, Deserialize)]
pub struct Lesson {
    pub title: String,
    theme: Idea,
    moves: usize,
    /// Whether its words ask for a swap. Otherwise they ask for moves to empty hexes.
    #[serde(default)]
    swaps: bool,
    pub before: String,
    pub after: String,
}

impl Lesson {
    pub fn all() -> &'static [Self] {
        static COURSE: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            serde_json::from_str(include_str!("../../../data/puzzles/course.json")).expect("the course is valid")
        });
        &COURSE
    }

    /// Whether doing as the words say solves the puzzle.
    pub(super) fn suits(&self, puzzle: &Puzzle) -> bool {
        let start = puzzle.matchup();
        let role_on = |hex: Hex| start.own_units().find(|unit| unit.hex == hex)?.fighter.avatar().map(|own| own.role);
        let has_swap = puzzle.solution.iter().any(|shift| role_on(shift.to).is_some());
        let hides_a_tank = |shift: &Shift| role_on(shift.from) == Some(Role::Tank) && shift.to.row() < BACK_ROWS;
        let fight = Fight::new(&start.rules, &start.setup);
        let enemies = fight.units().filter(|(_, unit)| start.is_enemy(unit.group));
        let mut targets = enemies.filter_map(|(enemy, _)| Some(fight[fight.aim(enemy)?.target].hex));
        (puzzle.theme, puzzle.moves(), has_swap) == (self.theme, self.moves, self.swaps)
            && (self.theme == Idea::Bait || !puzzle.solution.iter().any(hides_a_tank))
            && (self.theme != Idea::Shield || targets.any(|hex| role_on(hex) == Some(Role::Archer)))
    }
}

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
