//! Two queues of rated units, each wearing down the head of the other.

use super::rating::UnitRating;
use crate::rules::{TICKS_PER_SECOND, Tick};

/// Time runs in thousandths of a tick.
const STEPS_PER_TICK: i64 = 1000;
/// Offence is damage a second. During a race defence is multiplied by this, so that a step takes off `offence`.
const STEPS_PER_SECOND: i64 = STEPS_PER_TICK * TICKS_PER_SECOND as i64;

#[derive(Debug, Clone, Copy)]
pub struct Queued {
    /// Its place in the setup's list of units.
    pub index: u8,
    pub rating: UnitRating,
}

/// Where a race ended: the ticks played, and for each side how many fell and what the next has left.
#[derive(Debug, PartialEq, Eq)]
pub struct Race {
    pub ticks: Tick,
    /// 0 or 1.
    pub winner: Option<usize>,
    pub fallen: [usize; 2],
    head_left: [i64; 2],
}

impl Race {
    /// The defence that the first survivor of a side has left.
    pub(super) fn defence_of_head(&self, side: usize) -> i64 {
        self.head_left[side] / STEPS_PER_SECOND
    }
}

/// Plays two queues against each other, jumping from one death to the next.
pub fn race(queues: [&[Queued]; 2], limit: Tick) -> Race {
    let defence =
        |side: usize, place: usize| queues[side].get(place).map_or(0, |unit| unit.rating.defence * STEPS_PER_SECOND);
    let mut offence = queues.map(|queue| queue.iter().map(|unit| unit.rating.offence).sum::<i64>());
    let mut fallen = [0; 2];
    let mut left = [defence(0, 0), defence(1, 0)];
    let mut now = 0;
    let end = i64::from(limit) * STEPS_PER_TICK;
    while now < end && fallen[0] < queues[0].len() && fallen[1] < queues[1].len() {
        // Comparing products finds who falls first with one division instead of two.
        let second_falls_first =
            i128::from(left[1]) * i128::from(offence[1]) < i128::from(left[0]) * i128::from(offence[0]);
        let falling = usize::from(second_falls_first);
        let incoming = offence[1 - falling];
        let until_it_falls = if incoming == 0 { end } else { (left[falling] + incoming - 1) / incoming };
        let span = until_it_falls.min(end - now);
        now += span;
        left = [left[0] - offence[1] * span, left[1] - offence[0] * span];
        for side in 0..2 {
            while left[side] <= 0 && fallen[side] < queues[side].len() {
                offence[side] -= queues[side][fallen[side]].rating.offence;
                fallen[side] += 1;
                left[side] += defence(side, fallen[side]);
            }
        }
    }
    let remaining = |side: usize| {
        left[side].max(0) + (fallen[side] + 1..queues[side].len()).map(|place| defence(side, place)).sum::<i64>()
    };
    let winner = (remaining(0) != remaining(1)).then(|| usize::from(remaining(1) > remaining(0)));
    Race { ticks: ((now + STEPS_PER_TICK - 1) / STEPS_PER_TICK) as Tick, winner, fallen, head_left: left }
}
