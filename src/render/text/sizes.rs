//! Picks the size that glyphs are rasterised at.
//!
//! Still text is rasterised at its own size, which is sharpest. Text whose size is changing would need new
//! glyphs in every frame, so it is scaled down from the next of a few fixed sizes.

use rustc_hash::FxHashMap;

/// Frames for which a size must last, or no new size appear, to count as still.
const PATIENCE: u64 = 8;
const STEPS_PER_DOUBLING: f32 = 3.0;

#[derive(Default)]
pub struct Sizes {
    /// For the bits of each size in use: the frame from which it is still, and the last that used it.
    seen: FxHashMap<u32, [u64; 2]>,
    frame: u64,
    /// The frame from which a new size is taken to be still.
    calm_from: u64,
    has_new: bool,
}

impl Sizes {
    /// A stand-in for `size`, if it seems to be changing.
    pub fn stand_in(&mut self, size: f32) -> Option<f32> {
        let [still_from, last_used] = self.seen.entry(size.to_bits()).or_insert_with(|| {
            self.has_new = true;
            [self.frame + if self.frame >= self.calm_from { 0 } else { PATIENCE }; 2]
        });
        *last_used = self.frame;
        (self.frame < *still_from)
            .then(|| ((size.log2() * STEPS_PER_DOUBLING).ceil() / STEPS_PER_DOUBLING).exp2())
    }

    pub fn end_frame(&mut self) {
        self.seen.retain(|_, [_, last_used]| *last_used == self.frame);
        self.frame += 1;
        if std::mem::take(&mut self.has_new) {
            self.calm_from = self.frame + PATIENCE;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_changing_size_uses_a_few_stand_ins_and_is_exact_again_once_it_rests() {
        let mut sizes = Sizes::default();
        let mut frame = |size: f32| (sizes.stand_in(size), sizes.end_frame()).0;
        assert_eq!(frame(20.0), None);
        let mut used: Vec<_> =
            (1..=200u8).map(|step| frame(20.0 + f32::from(step) / 10.0).unwrap()).collect();
        used.dedup();
        assert_eq!(used.len(), 4, "{used:?}");
        assert_eq!((0..10).map(|_| frame(40.0)).last(), Some(None));
    }
}
