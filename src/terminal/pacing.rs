//! On a busy machine, animations get fewer frames, which leaves the time for keys. They keep their speed.

use std::time::{Duration, Instant};

/// After a late frame, the next waits for this multiple of the lateness.
const PAUSE_PER_LATENESS: u32 = 30;
const LONGEST_PAUSE: Duration = Duration::from_millis(250);
/// Lateness up to this is normal on an idle machine, for the timer or for a large picture.
const USUAL_LATENESS: Duration = Duration::from_millis(1);

#[derive(Default)]
pub struct Pacing {
    /// When the frame that is being waited for is due.
    due: Option<Instant>,
    /// No frame is due before this.
    rest_until: Option<Instant>,
}

impl Pacing {
    /// When to draw the picture that changes at `next_change`. Call it once the last frame has been sent.
    pub fn next_frame(&mut self, next_change: Option<Instant>, now: Instant) -> Option<Instant> {
        if let Some(lateness) = self.due.and_then(|due| now.checked_duration_since(due)) {
            let pause = lateness.saturating_sub(USUAL_LATENESS) * PAUSE_PER_LATENESS;
            self.rest_until = Some(now + pause.min(LONGEST_PAUSE));
        }
        self.due = next_change.map(|change| change.max(self.rest_until.unwrap_or(change)));
        self.due
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds to the next frame of an animation that wants one every 80, after a frame that was so late.
    fn pause_after(lateness: u64) -> u128 {
        let frame = Duration::from_millis(80);
        let start = Instant::now();
        let mut pacing = Pacing::default();
        let due = pacing.next_frame(Some(start + frame), start).unwrap();
        let sent = due + Duration::from_millis(lateness);
        (pacing.next_frame(Some(sent + frame), sent).unwrap() - sent).as_millis()
    }

    #[test]
    fn the_later_a_frame_is_the_longer_the_next_waits_up_to_a_limit() {
        assert_eq!([0, 3, 5, 1000].map(pause_after), [80, 80, 120, 250]);
    }

    #[test]
    fn a_still_picture_needs_no_frame() {
        assert_eq!(Pacing::default().next_frame(None, Instant::now()), None);
    }
}
