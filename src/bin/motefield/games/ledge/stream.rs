//! The areas of a level that motes blow through.

use motefield::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    /// It burns.
    Rain,
    /// It lifts.
    Spores,
    /// It pushes.
    Snow,
}

impl Element {
    pub const ALL: [Self; 3] = [Self::Rain, Self::Spores, Self::Snow];

    /// Drops for each square pixel.
    pub fn density(self) -> f32 {
        [0.012, 0.05, 0.014][self as usize]
    }
}

/// What the weather did to the hero in one tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Exposure {
    /// Drops of rain.
    pub burns: f32,
    pub lifts: bool,
    /// -1 for a push to the left, 1 for one to the right, or 0.
    pub gale: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Stream {
    pub element: Element,
    pub area: Rect,
    pub velocity: Vec2,
    /// The seconds that it blows and then rests, unless it never does.
    pub rhythm: Option<(f32, f32)>,
}

impl Stream {
    /// Whether there are motes at `position` at `seconds`, if nothing is in their way. A gust travels
    /// with them.
    pub fn is_blowing(&self, position: Vec2, seconds: f32) -> bool {
        let delay =
            (position - self.area.center()).dot(self.velocity) / self.velocity.length_squared();
        self.rhythm.is_none_or(|(on, off)| (seconds - delay).rem_euclid(on + off) < on)
    }

    /// The seconds that a mote takes from `position` to the edge of `area`: backwards if `way` is -1.
    pub fn seconds_to_edge(&self, area: Rect, position: Vec2, way: f32) -> f32 {
        let velocity = self.velocity * way;
        let edges = Vec2::select(velocity.cmpgt(Vec2::ZERO), area.max, area.min);
        Vec2::select(velocity.cmpeq(Vec2::ZERO), Vec2::MAX, (edges - position) / velocity)
            .min_element()
    }
}
