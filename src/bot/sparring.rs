//! Comparing boards by fighting with them on the real engine, on the bot's own dice.

use crate::combat::{Fight, Group, Outcome, PreparedSquad};
use crate::game::{Lineup, SeatId, SeatView};
use crate::rules::{Rules, Slug};

/// The margin of a fight that one side wins untouched.
pub(super) const FULL_MARGIN: i64 = 1000;

/// The rules give margins as percentages of the full one.
pub(super) fn margin_of_percent(percent: i32) -> i64 {
    FULL_MARGIN * i64::from(percent) / 100
}

/// How a fight went for its first side: the share of its life that it kept, less the share that the enemy kept.
pub(super) fn margin(rules: &Rules, outcome: &Outcome) -> i64 {
    let kept = |group: Group| {
        let left: i64 = outcome.group(group).map(|unit| i64::from(unit.life)).sum();
        let full: i64 = outcome.group(group).map(|unit| i64::from(rules.stats(unit.fighter).life)).sum();
        FULL_MARGIN * left / full.max(1)
    };
    kept(Group::A) - kept(Group::B)
}

/// The boards that a bot measures its own against.
#[derive(Clone, Copy)]
pub(super) struct Sparring<'a> {
    pub rivals: &'a [PreparedSquad],
    /// The bot's own augments.
    pub augments: &'a [Slug],
    /// The mean number of fights for each option.
    pub fights: u32,
    /// The margin by which another option must beat the first.
    pub head_start: i64,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy)]
struct Contender {
    index: usize,
    sum_of_margins: i64,
}

impl Sparring<'_> {
    /// The index of the best board. Boards meet the same rivals in heats, and after each the worse half drop out.
    /// So does any board that trails by more than luck could explain, which often ends the contest early.
    pub fn best(&self, rules: &Rules, boards: &[Lineup]) -> usize {
        self.best_at_a_cost(rules, boards, |_| 0)
    }

    /// The same for boards that each have a drawback which no fight shows, given as a margin by the board's index.
    pub fn best_at_a_cost(&self, rules: &Rules, boards: &[Lineup], cost: impl Fn(usize) -> i64) -> usize {
        let mut contenders: Vec<Contender> =
            (0..boards.len()).map(|index| Contender { index, sum_of_margins: 0 }).collect();
        let squads: Vec<PreparedSquad> =
            boards.iter().map(|board| PreparedSquad::new(rules, Group::A, board, self.augments)).collect();
        let heats = boards.len().next_power_of_two().ilog2().max(1);
        let fights_per_heat = self.fights * boards.len() as u32 / heats;
        let mut fought = 0;
        while contenders.len() > 1 {
            let fights = (fights_per_heat / contenders.len() as u32).max(1);
            for contender in &mut contenders {
                let squad = &squads[contender.index];
                contender.sum_of_margins +=
                    (fought..fought + fights).map(|number| self.margin_of_fight(rules, squad, number)).sum::<i64>();
            }
            fought += fights;
            let score = |contender: &Contender| {
                let head_start = if contender.index == 0 { self.head_start } else { 0 };
                contender.sum_of_margins / i64::from(fought) + head_start - cost(contender.index)
            };
            contenders.sort_by_key(|contender| -score(contender));
            contenders.truncate(contenders.len().div_ceil(2));
            let least_hopeful_score = score(&contenders[0]) - luck(fought);
            contenders.retain(|contender| score(contender) >= least_hopeful_score);
        }
        contenders.first().map_or(0, |contender| contender.index)
    }

    /// Fights of the same number have the same rival and the same dice.
    fn margin_of_fight(&self, rules: &Rules, squad: &PreparedSquad, number: u32) -> i64 {
        let rival = &self.rivals[number as usize % self.rivals.len()];
        let seed = self.seed.wrapping_add(number.into());
        margin(rules, &Fight::between(rules, seed, squad, rival).finish())
    }
}

/// How far two equal boards' mean margins can drift apart over so many fights: about two standard deviations.
fn luck(fights: u32) -> i64 {
    let root_in_tenths = i64::from((100 * fights).isqrt());
    FULL_MARGIN / 2 * 10 / root_in_tenths
}

/// The last boards of every rival that is left, and of the next one twice. It is empty until a board has been seen.
pub(super) fn rival_boards(view: &SeatView<'_>) -> impl Iterator<Item = (SeatId, Lineup)> {
    let living = SeatId::all().filter(|&seat| seat != view.seat() && view.standing(seat).placement.is_none());
    let seats = view.me().opponent.owner().into_iter().chain(living);
    seats.map(|seat| (seat, view.board_of(seat))).filter(|(_, board)| !board.is_empty())
}

/// Those boards, ready to fight as the second side.
pub(super) fn prepared_rivals(view: &SeatView<'_>) -> Vec<PreparedSquad> {
    rival_boards(view)
        .map(|(seat, board)| PreparedSquad::new(view.rules(), Group::B, &board, view.augments_of(seat)))
        .collect()
}
