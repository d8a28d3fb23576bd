//! Turning a lost fight into a puzzle, if it is one.

use std::ops::ControlFlow;

use super::{Puzzle, ideas, proven_odds, whole_percent};
use crate::bot::{Footing, facing};
use crate::combat::{Group, Hex, Setup};
use crate::game::Lineup;
use crate::lab::coach::trial::{Heat, Seeds, Trial, best_of};
use crate::lab::coach::{FightReview, Matchup, OnProgress, Shift};

/// All in percent.
const MOST_ODDS: u64 = 30;
/// The first of these that few moves reach is the target.
const TARGETS: [u64; 5] = [70, 65, 75, 80, 85];
const LEAST_TARGET: u64 = 65;
/// A solution passes its target by this much, so that it would on any other dice.
const MARGIN: u64 = 4;
/// Fewer moves, and the squad as `A` would stand it, fall this far short of the target.
const GAP: u64 = 10;
/// Each move before the last must have gained this much, so that a player can tell that they are on the way.
const LEAST_STEP: u64 = 12;
/// Another move with the same idea must reach this.
const NEARLY: u64 = 55;
/// Of all the moves that could be made first, and of those that could end a longer solution.
const MOST_WAYS: [usize; 2] = [6, 12];

const HEATS: [Heat; 3] = [Heat { runs: 5, kept: 30 }, Heat { runs: 15, kept: 8 }, Heat { runs: 40, kept: 2 }];
const GLANCE_RUNS: u64 = 12;
const LOOK_RUNS: u64 = 120;

/// Whether a verdict is promising enough for [`make_puzzle`] to be worth its time.
pub fn could_be_a_puzzle(review: &FightReview) -> bool {
    let has_move = review.better_move.is_some_and(|better| whole_percent(better.chance) >= LEAST_TARGET + MARGIN);
    has_move && whole_percent(review.chance) <= MOST_ODDS
}

fn estimate(matchup: &Matchup, runs: u64) -> u64 {
    whole_percent(Trial::of(matchup.clone()).score(Seeds::SEARCH, runs).chance)
}

/// A group's units as their owner sees them.
fn board(setup: &Setup, group: Group) -> Lineup {
    let units = setup.group(group).map(|unit| (unit.hex.turned_if(group.faces_down()), unit.fighter));
    units.take(Lineup::new().capacity()).collect()
}

/// A duel with the side as group a, and without the game's dice.
fn as_group_a(duel: &Matchup, own: Lineup) -> Matchup {
    let enemy = if duel.side == Group::A { Group::B } else { Group::A };
    let augments = [duel.side, enemy].map(|group| duel.setup.augments[group].as_slice());
    let setup = Setup::duel(0, own, board(&duel.setup, enemy)).in_game(&duel.rules, augments);
    Matchup::new(&duel.rules, setup, Group::A)
}

/// The fight after the key that arranges the board.
pub(super) fn arranged(start: &Matchup) -> Matchup {
    let footing = Footing::new(&start.rules, &start.setup.augments[Group::A]);
    as_group_a(start, facing(&footing, &board(&start.setup, Group::A), &board(&start.setup, Group::B)))
}

/// Each way to go on from some moves. No avatar is moved twice, not even after a swap.
fn continuations(start: &Matchup, made: &[Shift]) -> Vec<Vec<Shift>> {
    let has_moved = |hex: Hex| made.iter().any(|earlier| earlier.to == hex || earlier.from == hex);
    let is_fresh = |shift: &Shift| !has_moved(shift.from) && made.iter().all(|earlier| earlier.to != shift.to);
    start.after(made).shifts().into_iter().filter(is_fresh).map(|shift| [made, &[shift]].concat()).collect()
}

/// A puzzle of as few moves as will do, and at most `most_moves`.
pub fn make_puzzle(lost: &Matchup, most_moves: usize, on_progress: OnProgress<'_>) -> ControlFlow<(), Option<Puzzle>> {
    let start = as_group_a(lost, board(&lost.setup, lost.side));
    let mut reached = estimate(&start, LOOK_RUNS);
    if reached > MOST_ODDS || estimate(&arranged(&start), LOOK_RUNS) > LEAST_TARGET {
        return ControlFlow::Continue(None);
    }
    let mut lines: Vec<Vec<Shift>> = vec![Vec::new()];
    for _ in 0..most_moves {
        let longer = lines.iter().flat_map(|made| continuations(&start, made));
        let entries = longer.map(|moves| (moves.clone(), Trial::of(start.after(&moves)))).collect();
        let best = best_of(entries, &HEATS, on_progress)?;
        let Some((moves, trial)) = best.first() else { break };
        let odds = whole_percent(trial.stated_score().chance);
        if odds >= LEAST_TARGET + MARGIN {
            return ControlFlow::Continue(prove(&start, moves, reached));
        }
        if odds < reached + LEAST_STEP {
            break;
        }
        reached = odds;
        lines = best.into_iter().map(|(moves, _)| moves).collect();
    }
    ControlFlow::Continue(None)
}

/// `with_fewer` is the most that fewer moves were found to reach.
fn prove(start: &Matchup, solution: &[Shift], with_fewer: u64) -> Option<Puzzle> {
    let mut evidence = ideas::evidence(start, solution);
    evidence.retain(|found| solution.len() == 1 || found.idea.can_be_planned_ahead());
    evidence.first()?;
    let endings = continuations(start, &solution[..solution.len() - 1]);
    let most_ways = endings.len() * MOST_WAYS[usize::from(solution.len() > 1)] / 100;
    let promising = endings.iter().filter(|moves| estimate(&start.after(moves), GLANCE_RUNS) >= 40);
    let others = promising.filter(|&moves| moves != solution);
    let mut others: Vec<_> = others.map(|moves| (estimate(&start.after(moves), LOOK_RUNS), moves)).collect();
    others.sort_by_key(|&(odds, _)| std::cmp::Reverse(odds));

    // An idea helps in more than one form. A single magic hex could only be guessed.
    let helpful = others.iter().take(3).filter(|&&(odds, _)| odds >= NEARLY);
    let echoes: Vec<_> = helpful.flat_map(|(_, moves)| ideas::evidence(start, moves)).collect();
    evidence.retain(|found| echoes.iter().any(|echo| echo.idea == found.idea));
    let theme = evidence.first()?.idea;

    let percent = |matchup: &Matchup| whole_percent(proven_odds(matchup).chance);
    let solved = percent(&start.after(solution));
    let near_miss = with_fewer.max(percent(&arranged(start)));
    let ways = |target: u64| 1 + others.iter().filter(|&&(odds, _)| odds >= target).count();
    let fits = |&target: &u64| target + MARGIN <= solved && target >= near_miss + GAP && ways(target) <= most_ways;
    let target = TARGETS.into_iter().find(fits)?;
    let odds = percent(start);
    let code = start.setup.clone();
    (odds + MARGIN <= MOST_ODDS).then(|| Puzzle {
        code,
        theme,
        odds,
        target,
        solution: solution.into(),
        ways: ways(target),
    })
}

/// Whether a puzzle that was mined under other rules is still one.
pub(super) fn still_holds(puzzle: &Puzzle) -> Option<Puzzle> {
    let start = puzzle.is_playable().then(|| puzzle.matchup())?;
    crate::lab::coach::unwatched(|on_progress| make_puzzle(&start, puzzle.moves(), on_progress))
}
