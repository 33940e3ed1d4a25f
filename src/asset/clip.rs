use std::sync::Arc;

use crate::picture::Sprite;

/// Sprites that follow each other in time. It keeps no clock: ask it what is shown at any moment.
///
/// ```
/// use motefield::prelude::*;
///
/// let [small, large] = [8, 16].map(|side| Sprite::from(Image::soft_disc(side, Color::WHITE)));
/// let pulse = Clip::new([(small.clone(), 0.1), (large.clone(), 0.3)]).unwrap();
/// assert_eq!((pulse.at(0.2), pulse.at(0.45)), (&large, &small));
/// assert_eq!(pulse.once().at(0.45), &large);
/// ```
#[derive(Clone, Debug)]
pub struct Clip {
    /// Each with the millisecond at which it ends. Never empty.
    frames: Arc<[(Sprite, u64)]>,
    /// When it stops, in milliseconds, if it does not go round for ever.
    end: Option<u64>,
}

/// Whole milliseconds keep a frame from changing a tick early or late.
fn to_millis(seconds: f32) -> u64 {
    (f64::from(seconds) * 1_000.0).round() as u64
}

impl Clip {
    /// A loop of sprites, each with its seconds. `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Sprite, f32)>) -> Option<Self> {
        let timed = frames.into_iter().scan(0u64, |end, (sprite, seconds)| {
            *end = end.saturating_add(to_millis(seconds).max(1));
            Some((sprite, *end))
        });
        Some(Self { frames: timed.collect(), end: None }).filter(|clip| !clip.frames.is_empty())
    }

    /// This clip, stopping on its last sprite.
    pub fn once(self) -> Self {
        Self { end: Some(self.period()), ..self }
    }

    /// This clip, stopping on whatever it shows just before `seconds`.
    pub(super) fn until(self, seconds: f32) -> Self {
        Self { end: Some(to_millis(seconds).max(1)), ..self }
    }

    /// The seconds until it stops, or that it takes to go round.
    pub fn duration(&self) -> f32 {
        self.end.unwrap_or(self.period()) as f32 / 1_000.0
    }

    /// What it shows this long after its start.
    pub fn at(&self, seconds: f32) -> &Sprite {
        let now = to_millis(seconds).min(self.end.unwrap_or(u64::MAX) - 1) % self.period();
        &self.frames[self.frames.partition_point(|&(_, end)| end <= now)].0
    }

    /// Its sprites, once round.
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = &Sprite> {
        self.frames.iter().map(|(sprite, _)| sprite)
    }

    fn period(&self) -> u64 {
        self.frames[self.frames.len() - 1].1
    }
}

impl From<Sprite> for Clip {
    /// A clip that never changes.
    fn from(sprite: Sprite) -> Self {
        Self { frames: [(sprite, 1)].into(), end: None }
    }
}
