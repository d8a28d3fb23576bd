//! The puzzles that the game ships, and the course with which they begin.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Idea, Puzzle};
use crate::combat::{Fight, Hex};
use crate::lab::coach::{Matchup, Shift};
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
        let has_swap = puzzle.solution.iter().any(|shift| own_role_on(&start, shift.to).is_some());
        if puzzle.theme != self.theme || puzzle.moves() != self.moves || has_swap != self.swaps {
            return false;
        }
        let is_hiding_a_tank =
            |shift: &Shift| own_role_on(&start, shift.from) == Some(Role::Tank) && shift.to.row() < BACK_ROWS;
        let hides_a_tank = puzzle.solution.iter().any(is_hiding_a_tank);
        match self.theme {
            Idea::Bait => true,
            Idea::Shield => !hides_a_tank && is_an_archer_aimed_at(&start),
            _ => !hides_a_tank,
        }
    }
}

fn own_role_on(matchup: &Matchup, hex: Hex) -> Option<Role> {
    let unit = matchup.own_units().find(|unit| unit.hex == hex)?;
    Some(unit.fighter.avatar()?.role)
}

/// Whether some enemy goes for one of the player's archers as the fight begins.
fn is_an_archer_aimed_at(matchup: &Matchup) -> bool {
    let fight = Fight::new(&matchup.rules, &matchup.setup);
    let enemies = fight.units().filter(|(_, unit)| matchup.is_enemy(unit.group));
    let mut targets = enemies.filter_map(|(enemy, _)| Some(fight[fight.aim(enemy)?.target].hex));
    targets.any(|hex| own_role_on(matchup, hex) == Some(Role::Archer))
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
