//! How slows and haste stretch time. Every action needs this, so a table replaces the division.

/// More than the highest speed that the rules allow, and a power of two, so that a mask replaces the bounds check.
const SPEEDS: usize = 512;
const FRACTION_BITS: u32 = 32;

/// For each speed, `100 / speed` as a binary fraction. Rounding it up makes [`time_at_speed`] exact.
static STRETCHES: [u64; SPEEDS] = {
    let mut stretches = [0; SPEEDS];
    let mut speed = 1;
    while speed < SPEEDS {
        stretches[speed] = (100u64 << FRACTION_BITS).div_ceil(speed as u64);
        speed += 1;
    }
    stretches
};

/// `time * 100 / speed`, for a speed in percent and a time of up to eight million.
#[inline]
pub(super) fn time_at_speed(time: u32, speed: u32) -> u32 {
    let stretch = STRETCHES[speed as usize % SPEEDS];
    ((u64::from(time) * stretch) >> FRACTION_BITS) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_division() {
        for speed in 1..SPEEDS as u32 {
            for time in (0..1000).chain(7_999_000..=8_000_000) {
                assert_eq!(time_at_speed(time, speed), time * 100 / speed, "{time} at {speed}%");
            }
        }
    }
}
