use std::ops::Range;

use super::hash::scramble64;
use super::{Rect, Vec2, vec2};

/// A seeded random number generator (SplitMix64) with the same sequence on every platform.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Rng {
    state: u64,
}

impl Rng {
    /// A generator whose whole sequence follows from `seed`.
    pub fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    /// 64 random bits.
    pub fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble64(self.state)
    }

    /// A number spread evenly over `range`.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let unit = (self.bits() >> 40) as f32 / (1 << 24) as f32;
        range.start + (range.end - range.start) * unit
    }

    /// A point spread evenly over `area`.
    pub fn point_in(&mut self, area: Rect) -> Vec2 {
        vec2(self.range(area.min.x..area.max.x), self.range(area.min.y..area.max.y))
    }

    /// A whole number below `count`, or 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.bits()) * count as u128) >> 64) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0..1.0) < probability
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_published_splitscramble64_sequence() {
        let mut rng = Rng::new(0);
        assert_eq!([rng.bits(), rng.bits()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn draws_cover_their_range_evenly() {
        let mut rng = Rng::new(7);
        let mut buckets = [0; 5];
        for _ in 0..5000 {
            buckets[rng.below(5)] += 1;
            buckets[(rng.range(-2.0..3.0) + 2.0) as usize] += 1;
        }
        assert!(buckets.iter().all(|count| (1850..2150).contains(count)), "{buckets:?}");
    }
}
