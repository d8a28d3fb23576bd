//! The lessons with which the puzzles begin, and how well a puzzle fits a lesson's words.

use std::sync::LazyLock;

use serde::Deserialize;

use super::Puzzle;
use super::solving::{LOOK_RUNS, continuations, estimate};
use crate::combat::{Action, Fight, Hex, Unit, UnitId};
use crate::lab::coach::ideas::{WINGS, role_of, stands_alone};
use crate::lab::coach::{Idea, Matchup, Shift};
use crate::rules::Role;

/// The course teaches that tanks go first, so no lesson but Bait sends one to these rows.
const BACK_ROWS: u8 = 2;
/// The lesson on dodging a counter asks for a move of at least so many hexes.
const DODGE: u8 = 3;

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

    /// Whether the puzzle's solution does as the words say.
    pub(super) fn suits(&self, puzzle: &Puzzle) -> bool {
        puzzle.theme == self.theme
            && puzzle.moves() == self.moves
            && self.is_followed_by(&puzzle.matchup(), &puzzle.solution)
    }

    /// For a puzzle that suits the lesson: of the last moves that do as the words say, the percentage that solve it.
    pub(super) fn reliability(&self, puzzle: &Puzzle) -> usize {
        let start = puzzle.matchup();
        let mut endings = continuations(&start, &puzzle.solution[..puzzle.moves() - 1]);
        endings.retain(|moves| self.is_followed_by(&start, moves));
        let solving = endings.iter().filter(|moves| estimate(&start.after(moves), LOOK_RUNS) >= puzzle.target);
        100 * solving.count() / endings.len().max(1)
    }

    /// It goes only by what the board shows before the fight, as a player must.
    fn is_followed_by(&self, start: &Matchup, moves: &[Shift]) -> bool {
        let before = FirstTargets::of(start);
        let end = start.after(moves);
        let after = FirstTargets::of(&end);
        let has_swap = moves.iter().any(|shift| before.role_on(shift.to).is_some());
        let hides_a_tank = |shift: &Shift| before.role_on(shift.from) == Some(Role::Tank) && shift.to.row() < BACK_ROWS;
        if has_swap != self.swaps || (self.theme != Idea::Bait && moves.iter().any(hides_a_tank)) {
            return false;
        }
        match self.theme {
            Idea::Shield => {
                let moves_archers = moves.iter().all(|shift| before.role_on(shift.from) == Some(Role::Archer));
                before.enemies_after_archers() > 0
                    && after.enemies_after_archers() == 0
                    && (moves.len() == 1 || moves_archers)
            }
            Idea::Counter => {
                let dodges = |shift: &Shift| before.is_countered(shift.from) && shift.from.distance(shift.to) >= DODGE;
                before.enemies_with_a_counter() > 0
                    && after.enemies_with_a_counter() == 0
                    && (self.swaps || moves.iter().all(dodges))
            }
            Idea::Healer => {
                !before.has_healer_in_reach() && moves.iter().any(|shift| after.is_healer_in_reach(shift.to))
            }
            Idea::Splash => moves.iter().all(|shift| {
                let was_in_danger = before.most_attacked().any(|hex| hex.neighbours().contains(shift.from));
                was_in_danger && shift.to.row() >= shift.from.row() && !shift.to.neighbours().meets(end.own_hexes())
            }),
            Idea::Flank => {
                let is_on_wing = |wing: &[u8; 2]| moves.iter().all(|shift| wing.contains(&shift.to.column()));
                after.allies_after_back_line() > before.allies_after_back_line() && WINGS.iter().any(is_on_wing)
            }
            Idea::Bait => moves.iter().all(|shift| {
                let is_bait = stands_alone(shift.to, end.own_hexes()) && after.attackers_of(shift.to) > 0;
                before.most_attacked().any(|hex| hex == shift.from) && shift.to.row() < BACK_ROWS && is_bait
            }),
        }
    }
}

/// Who goes for whom as a fight begins.
struct FirstTargets<'a> {
    matchup: &'a Matchup,
    fight: Fight<'a>,
}

impl<'a> FirstTargets<'a> {
    fn of(matchup: &'a Matchup) -> Self {
        Self { matchup, fight: Fight::new(&matchup.rules, &matchup.setup) }
    }

    fn role_on(&self, hex: Hex) -> Option<Role> {
        role_of(&self.fight[self.fight.unit_at(hex)?])
    }

    /// How many units pass a test, which is given a unit and its target.
    fn count(&self, passes: impl Fn(&Unit, &Unit) -> bool) -> usize {
        let target_of = |id: UnitId| Some(&self.fight[self.fight.aim(id)?.target]);
        self.fight.units().filter(|&(id, unit)| target_of(id).is_some_and(|target| passes(unit, target))).count()
    }

    fn is_enemy(&self, unit: &Unit) -> bool {
        self.matchup.is_enemy(unit.group)
    }

    fn enemies_after_archers(&self) -> usize {
        self.count(|unit, target| self.is_enemy(unit) && role_of(target) == Some(Role::Archer))
    }

    fn has_counter(&self, unit: &Unit, target: &Unit) -> bool {
        let (percent_by_element, _) = self.matchup.rules.counter_scales(unit.fighter, target.fighter);
        percent_by_element > 100
    }

    /// Those whose element beats their target's.
    fn enemies_with_a_counter(&self) -> usize {
        self.count(|unit, target| self.is_enemy(unit) && self.has_counter(unit, target))
    }

    fn is_countered(&self, hex: Hex) -> bool {
        self.count(|unit, target| target.hex == hex && self.has_counter(unit, target)) > 0
    }

    fn allies_after_back_line(&self) -> usize {
        self.count(|unit, target| !self.is_enemy(unit) && role_of(target) != Some(Role::Tank))
    }

    fn attackers_of(&self, hex: Hex) -> usize {
        self.count(|_, target| target.hex == hex)
    }

    /// The player's avatars that have the most attackers.
    fn most_attacked(&self) -> impl Iterator<Item = Hex> {
        let own = self.matchup.own_hexes().iter();
        let most = own.clone().map(|hex| self.attackers_of(hex)).max();
        own.filter(move |&hex| Some(self.attackers_of(hex)) == most)
    }

    /// Whether a healer on this hex reaches another avatar that has the most attackers.
    fn is_healer_in_reach(&self, hex: Hex) -> bool {
        let Some(healer) = self.fight.unit_at(hex).filter(|_| self.role_on(hex) == Some(Role::Healer)) else {
            return false;
        };
        let patients = self.fight[healer].reach(Action::Ability).in_range() & self.matchup.own_hexes().without(hex);
        self.most_attacked().any(|hex| patients.contains(hex))
    }

    fn has_healer_in_reach(&self) -> bool {
        self.matchup.own_hexes().iter().any(|hex| self.is_healer_in_reach(hex))
    }
}
