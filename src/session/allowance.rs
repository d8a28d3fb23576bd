//! A limit on how often something may be done: at a steady rate, with a burst on top.

use std::time::{Duration, Instant};

#[derive(Debug, Clone, Copy)]
pub struct Allowance {
    time_for_one: Duration,
    burst: u32,
    /// When all that has been spent would be paid for, at the steady rate.
    paid_by: Instant,
}

impl Allowance {
    pub fn new(time_for_one: Duration, burst: u32, now: Instant) -> Self {
        Self { time_for_one, burst, paid_by: now }
    }

    /// Whether so many more are within the limit. If not, nothing is spent.
    pub fn spend(&mut self, count: u32, now: Instant) -> bool {
        let paid_by = self.paid_by.max(now) + self.time_for_one * count;
        let is_allowed = paid_by <= now + self.time_for_one * self.burst;
        if is_allowed {
            self.paid_by = paid_by;
        }
        is_allowed
    }

    pub fn give_one_back(&mut self) {
        self.paid_by = self.paid_by.checked_sub(self.time_for_one).unwrap_or(self.paid_by);
    }

    /// Whether it is as if nothing had ever been spent.
    pub fn is_full(&self, now: Instant) -> bool {
        self.paid_by <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steady_rate_is_allowed_for_ever_and_a_flood_is_not() {
        let start = Instant::now();
        let second = Duration::from_secs(1);
        let mut allowance = Allowance::new(second / 10, 50, start);
        assert!((0..1000).all(|seconds| allowance.spend(10, start + second * seconds)));
        assert!(allowance.spend(50, start + second * 1000));
        assert!(!allowance.spend(1, start + second * 1000));
        assert!(allowance.spend(10, start + second * 1001));
    }
}
