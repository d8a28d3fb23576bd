//! Looking ahead: purchases by the quick estimate, and arrangements by the real engine.
//!
//! Budgets are counts of fights, never time, so a game is the same on any machine. The dice are the bot's own.

use super::arrange::{self, Stance};
use crate::combat::{Engine, Group, Setup};
use crate::game::{Lineup, SeatId, SeatView};
use crate::rules::{Dice, Rules};

/// The margin of a fight that one side wins untouched.
pub const ROUT: i64 = 1000;

/// How a fight went for its first side: the share of its life that it kept, less the share that the enemy kept.
fn margin(rules: &Rules, engine: Engine, seed: u64, ours: &Lineup, theirs: &Lineup) -> i64 {
    let outcome = engine.resolve(rules, &Setup::duel(seed, ours.iter().copied(), theirs.iter().copied()));
    let kept = |group: Group| {
        let lives = outcome.group(group).map(|unit| (i64::from(unit.life), i64::from(rules.stats(unit.fighter).life)));
        let (left, full) = lives.fold((0, 0), |sum, life| (sum.0 + life.0, sum.1 + life.1));
        ROUT * left / full.max(1)
    };
    kept(Group::A) - kept(Group::B)
}

/// The boards that a bot measures its own against.
pub(super) struct Sparring {
    rivals: Vec<Lineup>,
    estimates: u32,
    seed: u64,
}

impl Sparring {
    /// Every rival that is left, and the next one twice. None without a budget, or before any board has been seen.
    pub fn new(view: &SeatView<'_>, estimates: u32, dice: &mut Dice) -> Option<Self> {
        let others = SeatId::all()
            .filter(|&seat| estimates > 0 && seat != view.seat() && view.standing(seat).placement.is_none());
        let seats = view.me().opponent.owner().filter(|_| estimates > 0).into_iter().chain(others);
        let rivals: Vec<Lineup> = seats.map(|seat| view.board_of(seat)).filter(|board| !board.is_empty()).collect();
        (!rivals.is_empty()).then(|| Self { rivals, estimates, seed: dice.word() })
    }

    /// A board's mean margin. Every board meets the same rivals on the same dice, so small differences are real.
    pub fn weigh(&self, rules: &Rules, board: &Lineup) -> i64 {
        let bouts = (0..self.estimates).zip(self.rivals.iter().cycle());
        bouts
            .map(|(bout, rival)| margin(rules, Engine::Quick, self.seed.wrapping_add(bout.into()), board, rival))
            .sum::<i64>()
            / i64::from(self.estimates)
    }
}

/// The best formation that `budget` real fights can find: every stance gets a few, and the better half go on.
pub(super) fn rehearse(view: &SeatView<'_>, budget: u32, dice: &mut Dice) -> Lineup {
    const HEATS: u32 = 3;
    let (rules, squad, seen) = (view.rules(), view.me().lineup(), view.enemy_board());
    // The opponent may keep its places, or answer this bot's last ones as a normal bot would.
    let answer = arrange::formation(rules, &seen, &view.me().last_board, Stance::against(&view.me().last_board));
    let enemies = [&answer, &seen];
    let stances = [Stance::against(&seen)].into_iter().chain(Stance::repertoire());
    let mut candidates: Vec<(i64, Lineup)> =
        stances.map(|stance| (0, arrange::formation(rules, &squad, &seen, stance))).collect();
    candidates.truncate((budget / HEATS).max(1) as usize);
    for _ in 0..HEATS {
        for bout in 0..budget / HEATS / candidates.len() as u32 {
            let (seed, enemy) = (dice.word(), enemies[bout as usize % enemies.len()]);
            candidates
                .iter_mut()
                .for_each(|(score, formation)| *score += margin(rules, Engine::Full, seed, formation, enemy));
        }
        candidates.sort_by_key(|&(score, _)| -score);
        candidates.truncate(candidates.len().div_ceil(3));
    }
    candidates.swap_remove(0).1
}
