use super::animation::{to_seconds, to_steps};
use super::{Animation, Progress};

/// Rings after a time, once or again and again. A ring is reported as [`Progress::changed`].
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Timer {
    period: u64,
    elapsed: u64,
    repeats: bool,
    is_running: bool,
    rings: u64,
}

impl Timer {
    /// A timer that rings once, and so ends.
    pub fn once(seconds: f32) -> Self {
        Self { period: to_steps(seconds), elapsed: 0, repeats: false, is_running: true, rings: 0 }
    }

    /// A timer that rings each time `seconds` pass, without drifting.
    pub fn every(seconds: f32) -> Self {
        Self { period: to_steps(seconds).max(1), repeats: true, ..Self::once(0.0) }
    }

    /// How many times it rang in the last advance.
    pub fn rings(&self) -> u64 {
        self.rings
    }

    /// Seconds until it next rings.
    pub fn remaining(&self) -> f32 {
        to_seconds(self.period - self.elapsed)
    }
}

impl Animation for Timer {
    fn advance(&mut self, seconds: f32) -> Progress {
        self.rings = 0;
        if !self.is_running {
            return Progress { spare: seconds, ..Progress::default() };
        }
        let total = self.elapsed.saturating_add(to_steps(seconds));
        if self.repeats {
            (self.rings, self.elapsed) = (total / self.period, total % self.period);
            return Progress { changed: self.rings > 0, ..Progress::default() };
        }
        let ended = total >= self.period;
        (self.rings, self.elapsed, self.is_running) =
            (ended.into(), total.min(self.period), !ended);
        Progress { changed: ended, ended, spare: to_seconds(total - self.elapsed) }
    }

    fn stop(&mut self) {
        self.is_running = false;
    }

    fn is_running(&self) -> bool {
        self.is_running
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::TICK;

    fn ringing_ticks(mut timer: Timer, ticks: u32) -> Vec<u32> {
        (1..=ticks).filter(|_| timer.advance(TICK).changed).collect()
    }

    #[test]
    fn timers_ring_on_the_exact_tick() {
        assert_eq!(ringing_ticks(Timer::once(0.5), 100), [30]);
        assert_eq!(ringing_ticks(Timer::every(0.025), 6), [2, 3, 5, 6]);
        assert_eq!(ringing_ticks(Timer::every(0.1), 36_000).last(), Some(&36_000));
    }

    #[test]
    fn a_long_step_counts_every_ring_and_a_stopped_timer_is_silent() {
        let mut timer = Timer::every(0.25);
        timer.advance(1.125);
        assert_eq!((timer.rings(), timer.remaining()), (4, 0.125));
        timer.stop();
        assert!(!timer.advance(9.0).changed);
    }
}
