//! Looking for puzzles in games between bots, and choosing a pack from them.

use std::cmp::Reverse;
use std::ops::RangeInclusive;
use std::sync::Arc;

use enum_map::EnumMap;
use rayon::prelude::*;

use super::solving::{make_puzzle, still_holds};
use super::{Lesson, MOST_MOVES, Pack, Puzzle};
use crate::bot::Policy;
use crate::combat::{COLUMNS, Fight, Group};
use crate::game::{Phase, SEATS};
use crate::lab::coach::{Idea, Matchup, unwatched};
use crate::lab::simulation::{Watcher, in_parallel, search_dice};
use crate::rules::plan::{Grouping, Plan, Post, Side};
use crate::rules::{Dice, Difficulty, GameMode, Named, Role, Rules, Style};
use crate::table::Table;

/// A player cannot think through a fight between larger squads.
const SQUAD_SIZES: RangeInclusive<usize> = 3..=5;
/// After this round few squads are small enough.
const LAST_ROUND: u32 = 9;
/// Longer solutions take far longer to find, and fewer are needed.
const MOST_MOVES_BY_SEED: [usize; 4] = [1, MOST_MOVES, 1, 2];
/// A seat's board changes slowly, so after a puzzle it gives no other for so many rounds.
const REST_ROUNDS: u32 = 3;
/// In percent, for a bot that likes them.
const HEALER_SHARE: usize = 25;
const GAMES_AT_ONCE: u64 = 16;
/// A pack is chosen from so many times its size, so that the rarer ideas get their share.
const SURPLUS: usize = 4;
/// While some lesson has no puzzle that doing as it says solves in so many percent of the ways, another batch is mined.
const GOOD_RELIABILITY: usize = 40;
const MOST_BATCHES: u64 = 6;
const SEEDS_PER_BATCH: u64 = 1_000_000;
/// For each idea in turn, a pack takes puzzles with these numbers of moves.
const MOVES_IN_TURN: [usize; 6] = [1, 2, 1, 3, 1, 2];

/// A normal bot that may like healers, and may always stand in one way, as people do. The built-in bots seldom leave an
/// archer open or a healer out of reach, so their own games teach little.
fn bot_with_a_habit(rules: &Rules, style: Style, dice: &mut Dice) -> Policy {
    let mut plan = Plan::of(rules, style, Difficulty::Normal);
    if dice.chance(50) {
        plan.squad.healer_share = HEALER_SHARE;
    }
    if dice.chance(30) {
        return Policy::following(plan);
    }
    let mut post = |role: Role| {
        let rows: &[u8] = if role == Role::Tank { &[3, 4, 4] } else { &[1, 2, 2, 3] };
        Post { column: 1 + dice.below(COLUMNS.into()) as u8, row: dice.pick(rows).unwrap_or(1) }
    };
    plan.formation.posts = EnumMap::from_fn(&mut post);
    plan.formation.side = Side::Fixed;
    plan.formation.grouping = dice.pick(Grouping::ALL).unwrap_or(Grouping::Line);
    Policy::following(plan)
}

fn puzzles_of_game(rules: &Arc<Rules>, seed: u64) -> Vec<Puzzle> {
    let mut dice = search_dice(seed);
    let bots: Vec<Policy> = Style::ALL.iter().map(|&style| bot_with_a_habit(rules, style, &mut dice)).collect();
    let mut table = Table::of_bots(Arc::clone(rules), seed, &Policy::Skilled(Difficulty::Normal), &bots);
    let most_moves = MOST_MOVES_BY_SEED[seed as usize % MOST_MOVES_BY_SEED.len()];
    let mut puzzles = Vec::new();
    let mut rests_until = [0; SEATS];
    while table.game().phase() != Phase::Over && table.game().round() <= LAST_ROUND {
        let round = table.game().round();
        table.play_round(Fight::resolve);
        for fight in table.game().fights() {
            let Some(away) = fight.away.owner() else { continue };
            let (seat, side) =
                if fight.outcome.winner == Some(Group::A) { (away, Group::B) } else { (fight.home, Group::A) };
            let is_small =
                [Group::A, Group::B].iter().all(|&group| SQUAD_SIZES.contains(&fight.setup.group(group).count()));
            if !is_small || round < rests_until[seat] {
                continue;
            }
            let lost = Matchup::new(rules, fight.setup.clone(), side);
            if let Some(puzzle) = unwatched(|on_progress| make_puzzle(&lost, most_moves, on_progress)) {
                puzzles.push(puzzle);
                rests_until[seat] = round + REST_ROUNDS;
            }
        }
    }
    puzzles
}

/// So many puzzles from the Classic games that begin with this seed, or as many as there were when it was stopped.
pub fn mine(count: usize, first_seed: u64, watcher: &dyn Watcher) -> Vec<Puzzle> {
    let rules = GameMode::Classic.rules();
    let play = |game: u64| puzzles_of_game(&rules, first_seed.wrapping_add(game));
    let mut puzzles = Vec::new();
    let mut played = 0;
    watcher.begin("Games searched");
    while puzzles.len() < count {
        let games = GAMES_AT_ONCE.min((count - puzzles.len()) as u64);
        let Ok(more) = in_parallel(watcher, played..played + games, play) else { break };
        puzzles.extend(more.into_iter().flatten());
        played += games;
    }
    puzzles.truncate(count);
    puzzles
}

/// A pack for the shipped rules. The puzzles of the shipped pack stay in it, if they still hold.
pub fn mine_pack(size: usize, first_seed: u64, watcher: &dyn Watcher) -> Result<Pack, String> {
    watcher.begin("Puzzles checked");
    let old = Pack::shipped().puzzles.par_iter();
    let mut pool: Vec<Puzzle> = old.filter(|_| watcher.go_on()).filter_map(still_holds).collect();
    for batch in 0..MOST_BATCHES {
        let is_taught_well = |lesson: &Lesson| {
            pool.iter().any(|puzzle| lesson.suits(puzzle) && lesson.reliability(puzzle) >= GOOD_RELIABILITY)
        };
        let for_the_course = if Lesson::all().iter().all(is_taught_well) { 0 } else { size };
        let wanted = for_the_course.max(size.saturating_sub(pool.len()) * SURPLUS);
        for puzzle in mine(wanted, first_seed.wrapping_add(batch * SEEDS_PER_BATCH), watcher) {
            if pool.iter().all(|known| known.code != puzzle.code) {
                pool.push(puzzle);
            }
        }
    }
    choose_pack(pool, size)
}

/// The course, and then as even a share of each idea as the pool allows. Earlier puzzles are preferred.
pub(super) fn choose_pack(mut pool: Vec<Puzzle>, size: usize) -> Result<Pack, String> {
    let mut puzzles = Vec::new();
    for lesson in Lesson::all() {
        let fitting = (0..pool.len()).filter(|&index| lesson.suits(&pool[index]));
        let easiest =
            fitting.min_by_key(|&index| (Reverse(lesson.reliability(&pool[index])), pool[index].difficulty()));
        let missing = || format!("no puzzle was found for the lesson \"{}\"; mine more", lesson.title);
        puzzles.push(pool.remove(easiest.ok_or_else(missing)?));
    }
    let course = puzzles.len();
    let mut kinds = MOVES_IN_TURN.iter().flat_map(|&moves| Idea::ALL.iter().map(move |&idea| (idea, moves))).cycle();
    while puzzles.len() < size && !pool.is_empty() {
        let kind = kinds.next();
        let found = pool.iter().position(|puzzle| Some((puzzle.theme, puzzle.moves())) == kind);
        if let Some(index) = found {
            puzzles.push(pool.remove(index));
        }
    }
    if puzzles.len() < size {
        return Err(format!("only {} of {size} puzzles were found", puzzles.len()));
    }
    puzzles[course..].sort_by_key(Puzzle::difficulty);
    Ok(Pack { rules: GameMode::Classic.rules().fingerprint(), puzzles })
}
