//! What tweens and timers have in common, and ways to combine them.

/// Time is counted in whole steps, so that sixty ticks make exactly a second.
const STEPS_PER_SECOND: f64 = 60_000.0;

pub(super) fn to_steps(seconds: f32) -> u64 {
    if seconds.is_nan() {
        crate::hold::warn_once!("a Timer or a Tween: the seconds are not a number, and count as 0");
    }
    (f64::from(seconds) * STEPS_PER_SECOND).round() as u64
}

pub(super) fn to_seconds(steps: u64) -> f32 {
    (steps as f64 / STEPS_PER_SECOND) as f32
}

/// Something that runs for a time.
pub trait Animation {
    /// Moves on by `seconds`, and says what happened.
    fn advance(&mut self, seconds: f32) -> Progress;

    /// Stops where it is, without ever reporting an end.
    fn stop(&mut self);

    /// Whether it has neither ended nor been stopped.
    fn is_running(&self) -> bool;
}

/// What happened in one [`advance`](Animation::advance).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// A value changed, or a timer rang.
    pub changed: bool,
    /// It reached its end. This is reported once.
    pub ended: bool,
    /// The seconds that were left over after the end.
    pub spare: f32,
}

/// Two animations that run together, until both have ended. Nest them for more.
#[derive(Clone, Debug)]
pub struct Parallel<A, B>(pub A, pub B);

impl<A: Animation, B: Animation> Animation for Parallel<A, B> {
    fn advance(&mut self, seconds: f32) -> Progress {
        let (a, b) = (self.0.advance(seconds), self.1.advance(seconds));
        let ended = (a.ended || b.ended) && !self.is_running();
        Progress { changed: a.changed || b.changed, ended, spare: a.spare.min(b.spare) }
    }

    fn stop(&mut self) {
        self.0.stop();
        self.1.stop();
    }

    fn is_running(&self) -> bool {
        self.0.is_running() || self.1.is_running()
    }
}

/// Two animations, the second starting the moment that the first ends. Nest them for more.
#[derive(Clone, Debug)]
pub struct Sequence<A, B>(pub A, pub B);

impl<A: Animation, B: Animation> Animation for Sequence<A, B> {
    fn advance(&mut self, seconds: f32) -> Progress {
        let first = self.0.advance(seconds);
        if self.0.is_running() {
            return first;
        }
        let second = self.1.advance(first.spare);
        Progress { changed: first.changed || second.changed, ..second }
    }

    fn stop(&mut self) {
        self.0.stop();
        self.1.stop();
    }

    fn is_running(&self) -> bool {
        self.0.is_running() || self.1.is_running()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::{Ease, Timer, Tween};

    #[test]
    fn a_sequence_carries_spare_time_on_and_a_parallel_ends_with_its_longest() {
        let slide = |seconds| Tween::new(0.0).to(8.0, seconds, Ease::Linear);
        let mut all = Sequence(Timer::once(1.0), Parallel(slide(1.0), slide(2.0)));
        assert_eq!(all.advance(0.5), Progress::default());
        assert_eq!(all.advance(1.0), Progress { changed: true, ended: false, spare: 0.0 });
        assert_eq!((all.1.0.value(), all.1.1.value()), (4.0, 2.0));
        assert!(!all.advance(1.0).ended);
        assert_eq!(all.advance(0.75), Progress { changed: true, ended: true, spare: 0.25 });
        assert_eq!(all.advance(1.0), Progress { changed: false, ended: false, spare: 1.0 });
    }
}
