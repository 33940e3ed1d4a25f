use super::animation::{to_seconds, to_steps};
use super::{Animation, Ease, Progress};
use crate::math::Lerp;

/// A value that moves through a chain of steps, and ends exactly on its last target.
///
/// ```
/// use motefield::time::{Animation, Curve, Ease, Tween};
///
/// let mut height = Tween::new(0.0).to(100.0, 0.5, Ease::Out(Curve::Quad)).wait(1.0).bounce();
/// height.advance(0.25);
/// assert_eq!(height.value(), 75.0);
/// assert!(height.advance(2.75).ended && height.value() == 0.0);
/// ```
#[derive(Clone, Debug)]
pub struct Tween<T> {
    start: T,
    legs: Vec<Leg<T>>,
    /// Times through the chain, where there and back count as two. `None` is for ever.
    passes: Option<u64>,
    bounces: bool,
    elapsed: u64,
    is_running: bool,
}

#[derive(Clone, Debug)]
struct Leg<T> {
    target: T,
    /// When it ends, from the start of the chain.
    end: u64,
    ease: Ease,
}

impl<T: Lerp + PartialEq> Tween<T> {
    /// A tween that rests at `start`, until steps are added.
    pub fn new(start: T) -> Self {
        Self {
            start,
            legs: Vec::new(),
            passes: Some(1),
            bounces: false,
            elapsed: 0,
            is_running: true,
        }
    }

    /// Adds a move from wherever the chain has got to. With a target that is NaN, it is a rest.
    pub fn to(mut self, mut target: T, seconds: f32, ease: Ease) -> Self {
        #[allow(clippy::eq_op, reason = "it is the only test for NaN that any `T` has")]
        if target != target {
            crate::hold::warn_once!("Tween::to: the target is not a number, and is left out");
            target = self.last_target();
        }
        self.legs.push(Leg { target, end: self.length().saturating_add(to_steps(seconds)), ease });
        self
    }

    /// Adds a rest.
    pub fn wait(self, seconds: f32) -> Self {
        let here = self.last_target();
        self.to(here, seconds, Ease::Linear)
    }

    /// Runs the chain backwards after each time that it runs forwards.
    pub fn bounce(self) -> Self {
        let passes = self.passes.map(|passes| if self.bounces { passes } else { 2 * passes });
        Self { bounces: true, passes, ..self }
    }

    /// Runs the whole of it this many times more.
    pub fn repeat(self, times: u32) -> Self {
        Self { passes: Some((u64::from(times) + 1) << u32::from(self.bounces)), ..self }
    }

    /// Runs it until it is stopped.
    pub fn forever(self) -> Self {
        Self { passes: None, ..self }
    }

    /// Its value now.
    pub fn value(&self) -> T {
        self.value_at(self.elapsed)
    }

    /// Its value `seconds` ago. Draw with [`Canvas::lag`](crate::render::Canvas::lag) for that, to
    /// match everything else that is drawn between ticks.
    pub fn value_before(&self, seconds: f32) -> T {
        let back = if self.is_running { to_steps(seconds) } else { 0 };
        self.value_at(self.elapsed.saturating_sub(back))
    }

    fn last_target(&self) -> T {
        self.legs.last().map_or(self.start, |leg| leg.target)
    }

    fn length(&self) -> u64 {
        self.legs.last().map_or(0, |leg| leg.end)
    }

    fn value_at(&self, elapsed: u64) -> T {
        // The moment between two passes belongs to the earlier, so that each pass reaches its end.
        let length = self.length();
        let pass = elapsed.saturating_sub(1) / length.max(1);
        let into_pass = elapsed - pass * length;
        let time = if self.bounces && pass % 2 == 1 { length - into_pass } else { into_pass };

        let done = self.legs.partition_point(|leg| leg.end <= time);
        let (from, began) =
            self.legs[..done].last().map_or((self.start, 0), |leg| (leg.target, leg.end));
        match self.legs.get(done) {
            Some(leg) if time > began && leg.target != from => from
                .lerp_to(leg.target, leg.ease.at((time - began) as f32 / (leg.end - began) as f32)),
            _ => from,
        }
    }
}

impl<T: Lerp + PartialEq> Animation for Tween<T> {
    fn advance(&mut self, seconds: f32) -> Progress {
        if !self.is_running {
            return Progress { spare: seconds, ..Progress::default() };
        }
        let (before, total) = (self.value(), self.elapsed.saturating_add(to_steps(seconds)));
        let end = self.length().saturating_mul(self.passes.unwrap_or(u64::MAX));
        (self.elapsed, self.is_running) = (total.min(end), total < end);
        let spare = to_seconds(total - self.elapsed);
        Progress { changed: self.value() != before, ended: !self.is_running, spare }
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
    use crate::math::{Color, vec2};
    use crate::time::{Curve, TICK};

    fn values(mut tween: Tween<f32>, step: f32, count: usize) -> Vec<f32> {
        (0..count).map(|_| (tween.advance(step), tween.value()).1).collect()
    }

    #[test]
    fn a_chain_moves_waits_jumps_and_rests() {
        let chain = Tween::new(0.0).to(4.0, 1.0, Ease::Linear).wait(1.0).to(9.0, 0.0, Ease::Linear);
        assert_eq!(
            values(chain.to(5.0, 1.0, Ease::Linear), 0.5, 7),
            [2.0, 4.0, 4.0, 9.0, 7.0, 5.0, 5.0]
        );
    }

    #[test]
    fn repeats_start_again_and_bounces_come_back() {
        let rise = || Tween::new(0.0).to(4.0, 1.0, Ease::Linear);
        assert_eq!(values(rise().repeat(1), 0.5, 5), [2.0, 4.0, 2.0, 4.0, 4.0]);
        for tween in [rise().bounce().repeat(1), rise().repeat(1).bounce()] {
            assert_eq!(values(tween, 0.75, 7), [3.0, 2.0, 1.0, 4.0, 1.0, 0.0, 0.0]);
        }
        assert_eq!(values(rise().bounce().forever(), 1_000.25, 2), [1.0, 2.0]);
    }

    #[test]
    fn any_value_ends_exactly_on_its_target_and_says_so_once() {
        let mut place =
            Tween::new(vec2(1e6, 0.1)).to(vec2(0.3, 1_000.0), 0.2, Ease::InOut(Curve::Elastic));
        let ends: Vec<_> = (1..=20).filter(|_| place.advance(TICK).ended).collect();
        assert_eq!((ends, place.value()), (vec![12], vec2(0.3, 1_000.0)));

        let mut tint = Tween::new(Color::BLACK).wait(1.0).to(Color::WHITE, 1.0, Ease::Linear);
        assert_eq!([0.5, 1.0].map(|seconds| tint.advance(seconds).changed), [false, true]);
        assert_eq!((tint.value().r, tint.value_before(0.25).r), (0.5, 0.25));
    }

    #[test]
    fn a_stopped_tween_stays_put_and_never_ends() {
        let mut tween = Tween::new(0.0).to(4.0, 1.0, Ease::Linear);
        tween.advance(0.25);
        tween.stop();
        assert!(!tween.advance(5.0).ended && tween.value() == 1.0 && !tween.is_running());
    }
}
