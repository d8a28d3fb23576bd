//! Where the first blows fall before and after a move. This describes a move that carries out none of the ideas.

use super::{Matchup, OPENING_SECONDS, Shift};
use crate::combat::{Fight, Hex, Unit};
use crate::rules::TICKS_PER_SECOND;

/// Each figure is the mean of so many fights.
const FIGHTS: u64 = 40;
/// A change of less than this share of a unit's life is not worth a mention.
const LEAST_SHARE: f64 = 0.05;
/// The seconds from the start that are looked at, until one span shows a change. The earliest is nearest to the cause.
const SPANS: [u32; 3] = [OPENING_SECONDS, 2 * OPENING_SECONDS, 3 * OPENING_SECONDS];

/// The damage that one unit takes, without a move and with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DamageTaken {
    /// Where it starts once the move is made.
    pub hex: Hex,
    pub before: u32,
    pub after: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Blows {
    /// How much of the fight's start the figures cover.
    pub seconds: u32,
    /// The side's own unit that the move spares most, for its life.
    pub spared: Option<DamageTaken>,
    /// The enemy that it brings most harm to, for its life.
    pub harmed: Option<DamageTaken>,
}

fn fights_after(matchup: &Matchup, seconds: u32) -> Vec<Fight<'_>> {
    let end = seconds * TICKS_PER_SECOND;
    (0..FIGHTS).map(|seed| Fight::at(&matchup.rules, &matchup.setup.with_seed(seed), end)).collect()
}

fn mean_damage_taken(fights: &[Fight<'_>], start: Hex) -> u32 {
    let units = fights.iter().flat_map(|fight| fight.units()).filter(|(_, unit)| unit.start == start);
    let total: i64 = units.map(|(_, unit)| unit.totals.taken).sum();
    (total / FIGHTS as i64) as u32
}

impl Blows {
    /// None if the move makes no clear difference to any one unit.
    pub fn of(matchup: &Matchup, shift: Shift) -> Option<Self> {
        let mut accounts = SPANS.into_iter().map(|seconds| Self::within(seconds, matchup, shift));
        accounts.find(|blows| blows.spared.is_some() || blows.harmed.is_some())
    }

    fn within(seconds: u32, matchup: &Matchup, shift: Shift) -> Self {
        let moved = matchup.after(&[shift]);
        let before = fights_after(matchup, seconds);
        let after = fights_after(&moved, seconds);
        let gain = |unit: &Unit| {
            let hex = shift.destination_of(unit.start);
            let taken = DamageTaken {
                hex,
                before: mean_damage_taken(&before, unit.start),
                after: mean_damage_taken(&after, hex),
            };
            let rise = (f64::from(taken.after) - f64::from(taken.before)) / f64::from(unit.stats.life);
            (taken, if matchup.is_enemy(unit.group) { rise } else { -rise })
        };
        let greatest_gain = |among_enemies: bool| {
            let units = before[0].units().map(|(_, unit)| unit);
            let gains = units.filter(|unit| matchup.is_enemy(unit.group) == among_enemies).map(gain);
            let (taken, share) = gains.max_by(|(_, first), (_, second)| first.total_cmp(second))?;
            (share >= LEAST_SHARE).then_some(taken)
        };
        Self { seconds, spared: greatest_gain(false), harmed: greatest_gain(true) }
    }
}
