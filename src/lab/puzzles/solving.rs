//! Turning a lost fight into a puzzle, if it is one. All odds and targets here are in whole percent.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Puzzle, proven_odds, whole_percent};
use crate::bot::{Footing, facing};
use crate::combat::{Group, Hex, Setup};
use crate::game::Lineup;
use crate::lab::coach::trial::{Heat, SeedOffset, Trial, best_of};
use crate::lab::coach::{FightReview, Idea, Matchup, OnProgress, Shift, ideas, unwatched};
use crate::lab::summary::board_of;

/// A puzzle wins at most so often as it stands.
const MOST_ODDS: u64 = 30;
/// The first of these that few moves reach is the target.
const TARGETS: [u64; 5] = [70, 65, 75, 80, 85];
const LEAST_TARGET: u64 = 65;
/// A solution passes its target by this much, so that it would on any other dice.
const MARGIN: u64 = 4;
/// Fewer moves, and the squad as the key that arranges it would stand it, fall this far short of the target.
const GAP: u64 = 10;
/// Each move before the last must have gained this much, so that a player can tell that they are on the way.
const LEAST_STEP: u64 = 12;
/// Another ending gets a closer look if it seems to reach this.
const PROMISING_ODDS: u64 = 40;
/// Another ending with the same idea must reach this.
const HELPFUL_ODDS: u64 = 55;
/// So many of the best other endings are searched for that idea.
const ENDINGS_COMPARED: usize = 3;
/// At most this percentage of all moves may solve a puzzle of one move.
const MOST_WAYS_OF_ONE_MOVE: usize = 6;
/// The same for the last move of a longer solution.
const MOST_WAYS_TO_END: usize = 12;

const HEATS: [Heat; 3] = [Heat { runs: 5, kept: 30 }, Heat { runs: 15, kept: 8 }, Heat { runs: 40, kept: 2 }];
/// For the thousands of line-ups that two moves reach.
const WIDE_HEATS: [Heat; 4] = [
    Heat { runs: 3, kept: 800 },
    Heat { runs: 10, kept: 120 },
    Heat { runs: 30, kept: 20 },
    Heat { runs: 100, kept: 3 },
];
/// The fights of a rough estimate, and of a closer one.
const GLANCE_RUNS: u64 = 12;
pub(super) const LOOK_RUNS: u64 = 120;

/// Whether a verdict is promising enough for [`make_puzzle`] to be worth its time.
pub fn could_be_a_puzzle(review: &FightReview) -> bool {
    let has_move = review.better_move.is_some_and(|better| whole_percent(better.chance) >= LEAST_TARGET + MARGIN);
    has_move && whole_percent(review.chance) <= MOST_ODDS
}

pub(super) fn estimate(matchup: &Matchup, runs: u64) -> u64 {
    whole_percent(Trial::of(matchup.clone()).score(SeedOffset::SEARCH, runs).chance)
}

/// A duel with the side as group a, and without the game's dice.
fn as_group_a(duel: &Matchup, own: Lineup) -> Matchup {
    let enemy = if duel.side == Group::A { Group::B } else { Group::A };
    let augments = [duel.side, enemy].map(|group| duel.setup.augments[group].as_slice());
    let setup = Setup::duel(0, own, board_of(&duel.setup, enemy)).in_game(&duel.rules, augments);
    Matchup::new(&duel.rules, setup, Group::A)
}

/// The fight after the key that arranges the board.
pub(super) fn arranged(start: &Matchup) -> Matchup {
    let footing = Footing::new(&start.rules, &start.setup.augments[Group::A]);
    let own = board_of(&start.setup, Group::A);
    let enemies = board_of(&start.setup, Group::B);
    as_group_a(start, facing(&footing, &own, &enemies))
}

/// Each way to go on from some moves. No avatar is moved twice, not even after a swap.
pub(super) fn continuations(start: &Matchup, made: &[Shift]) -> Vec<Vec<Shift>> {
    let has_moved = |hex: Hex| made.iter().any(|earlier| earlier.to == hex || earlier.from == hex);
    let is_fresh = |shift: &Shift| !has_moved(shift.from) && made.iter().all(|earlier| earlier.to != shift.to);
    start.after(made).shifts().into_iter().filter(is_fresh).map(|shift| [made, &[shift]].concat()).collect()
}

/// A puzzle of as few moves as will do, and at most `most_moves`.
pub fn make_puzzle(lost: &Matchup, most_moves: usize, on_progress: OnProgress<'_>) -> ControlFlow<(), Option<Puzzle>> {
    let start = as_group_a(lost, board_of(&lost.setup, lost.side));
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
            return ControlFlow::Continue(prove(&start, moves));
        }
        if odds < reached + LEAST_STEP {
            break;
        }
        reached = odds;
        lines = best.into_iter().map(|(moves, _)| moves).collect();
    }
    ControlFlow::Continue(None)
}

/// The same moves as a solution, but for the last.
struct OtherEnding {
    moves: Vec<Shift>,
    odds: u64,
}

/// Those of `endings` that look promising at a glance, the best first. The solution itself is left out.
fn other_endings(start: &Matchup, endings: Vec<Vec<Shift>>, solution: &[Shift]) -> Vec<OtherEnding> {
    let mut others = Vec::new();
    for moves in endings.into_iter().filter(|moves| moves != solution) {
        let end = start.after(&moves);
        if estimate(&end, GLANCE_RUNS) >= PROMISING_ODDS {
            others.push(OtherEnding { moves, odds: estimate(&end, LOOK_RUNS) });
        }
    }
    others.sort_by_key(|other| Reverse(other.odds));
    others
}

/// The first of a solution's ideas that one of the best other endings has too. An idea helps in more than one form,
/// whereas a single magic hex could only be guessed.
fn shared_idea(start: &Matchup, own_ideas: &[Idea], others: &[OtherEnding]) -> Option<Idea> {
    let helpful = others.iter().take(ENDINGS_COMPARED).filter(|other| other.odds >= HELPFUL_ODDS);
    let evidence = helpful.flat_map(|other| ideas::evidence(start, &other.moves));
    let other_ideas: Vec<Idea> = evidence.map(|evidence| evidence.idea).collect();
    own_ideas.iter().copied().find(|idea| other_ideas.contains(idea))
}

fn proven_percent(matchup: &Matchup) -> u64 {
    whole_percent(proven_odds(matchup).chance)
}

/// Every line-up that at most so many moves reach, each once.
fn line_ups_within(start: &Matchup, moves: usize) -> Vec<Matchup> {
    let mut seen = BTreeSet::from([start.setup.to_string()]);
    let mut line_ups = vec![start.clone()];
    for _ in 0..moves {
        let next = line_ups.iter().flat_map(|from| from.shifts().into_iter().map(|shift| from.after(&[shift])));
        let unseen: Vec<Matchup> = next.filter(|matchup| seen.insert(matchup.setup.to_string())).collect();
        line_ups.extend(unseen);
    }
    line_ups
}

/// The best odds within so many moves. It tries every line-up, because two moves that fail alone may win together.
pub(super) fn best_within(start: &Matchup, moves: usize) -> u64 {
    let entries = line_ups_within(start, moves).into_iter().map(|matchup| (matchup.clone(), Trial::of(matchup)));
    let best = unwatched(|on_progress| best_of(entries.collect(), &WIDE_HEATS, on_progress));
    best.iter().map(|(matchup, _)| proven_percent(matchup)).max().unwrap_or(0)
}

/// The puzzle that these moves solve, if they have an idea, and neither fewer moves nor many others would do.
fn prove(start: &Matchup, solution: &[Shift]) -> Option<Puzzle> {
    let is_one_move = solution.len() == 1;
    let found = ideas::evidence(start, solution).into_iter().map(|evidence| evidence.idea);
    let own_ideas: Vec<Idea> = found.filter(|idea| solution.len() <= idea.most_moves()).collect();
    if own_ideas.is_empty() {
        return None;
    }
    let endings = continuations(start, &solution[..solution.len() - 1]);
    let most_ways = endings.len() * if is_one_move { MOST_WAYS_OF_ONE_MOVE } else { MOST_WAYS_TO_END } / 100;
    let others = other_endings(start, endings, solution);
    let theme = shared_idea(start, &own_ideas, &others)?;

    let odds = proven_percent(start);
    if odds + MARGIN > MOST_ODDS {
        return None;
    }
    let solved = proven_percent(&start.after(solution));
    let with_fewer = if is_one_move { odds } else { best_within(start, solution.len() - 1) };
    let near_miss = with_fewer.max(proven_percent(&arranged(start)));
    let ways = |target: u64| 1 + others.iter().filter(|other| other.odds >= target).count();
    let fits = |&target: &u64| target + MARGIN <= solved && target >= near_miss + GAP && ways(target) <= most_ways;
    let target = TARGETS.into_iter().find(fits)?;
    Some(Puzzle { code: start.setup.clone(), theme, odds, target, solution: solution.into(), ways: ways(target) })
}

/// A puzzle that was mined under other rules, proven again. None if it is no longer one.
pub(super) fn still_holds(puzzle: &Puzzle) -> Option<Puzzle> {
    let start = puzzle.is_playable().then(|| puzzle.matchup())?;
    unwatched(|on_progress| make_puzzle(&start, puzzle.moves(), on_progress))
}
