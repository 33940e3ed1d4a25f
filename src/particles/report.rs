//! What the game hears back from its particles.

use glam::{Vec2, dvec2};

use super::tables::join_words;
use crate::effect::ColliderId;
use crate::kernels::{CENTROID_SHIFT, HitRow, ONE, Sums, tag_of};
use crate::limits;
use crate::math::fixed::to_float2;
use crate::time::TICK_RATE;

/// The report on tick T can be read during tick T + 2, on every executor.
pub const REPORT_DELAY: u64 = 2;

/// What a tally counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TallyOf {
    Collider(ColliderId),
    Deaths,
    Events,
    /// Particles that will have children. The game does not hear of these.
    Parents,
}

/// What touched one collider during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contacts {
    /// The tick that this describes.
    pub tick: u64,
    /// Particles whose move ended inside the collider, before it killed or bounced them. That includes
    /// those that lie on a wall.
    pub inside: u32,
    /// Particles that touched it and had not been inside, even if they passed right through. For a
    /// killing collider, the particles killed. For a wall, those that hit it, and not those that lie or
    /// slide on it.
    pub entered: u32,
    /// The average position of all that touched it, to 1/16 pixel.
    pub centroid: Option<Vec2>,
    /// The momentum that [matter](crate::effect::Matter) gave a wall, in the units of a physics body: its
    /// mass times pixels a second. It comes from all the matter in the emitter's grid.
    pub impulse: Vec2,
    /// The clockwise moment of that impulse about the middle of the wall.
    pub torque: f32,
    hits: [Particle; limits::HITS],
    hit_count: usize,
}

impl Contacts {
    pub(super) fn new(tick: u64, sums: &Sums, listed: &[HitRow]) -> Self {
        let mut hits = [Particle::default(); limits::HITS];
        hits.iter_mut().zip(listed).for_each(|(hit, &row)| *hit = row.into());
        let [x, y] = [sums.x, sums.y].map(|wide| join_words(wide) as i64);
        let sum = dvec2(x as f64, y as f64);
        let per_pixel = f64::from(ONE >> CENTROID_SHIFT);
        let mean = || (sum / (f64::from(sums.touched) * per_pixel)).as_vec2();
        Self {
            tick,
            inside: sums.inside,
            entered: sums.entered,
            centroid: (sums.touched > 0).then(mean),
            hits,
            hit_count: limits::HITS.min(listed.len()),
            ..Self::default()
        }
    }

    pub(super) fn none(tick: u64) -> Self {
        Self { tick, ..Self::default() }
    }

    pub(super) fn moved(mut self, by: Vec2) -> Self {
        self.centroid = self.centroid.map(|centroid| centroid + by);
        self.hits[..self.hit_count].iter_mut().for_each(|hit| hit.position += by);
        self
    }

    /// The first [`limits::HITS`] of the particles that entered, by lowest id, as they were at the
    /// end of the tick. A killed one is where it touched. [`Particles::hits`](super::Particles::hits) can list more.
    pub fn hits(&self) -> &[Particle] {
        &self.hits[..self.hit_count]
    }
}

/// The part of a collider's [`Contacts`] that had one tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaggedContacts {
    /// As in [`Contacts::inside`].
    pub inside: u32,
    /// As in [`Contacts::entered`].
    pub entered: u32,
}

/// The particles of one emitter that died during one tick: of age, on a collider or out of bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deaths {
    /// The tick that this describes.
    pub tick: u64,
    /// How many there were.
    pub count: u32,
    /// Their average position, to 1/16 pixel.
    pub centroid: Option<Vec2>,
    tally: Contacts,
}

impl Deaths {
    pub(super) fn new(tally: Contacts) -> Self {
        Self { tick: tally.tick, count: tally.entered, centroid: tally.centroid, tally }
    }

    /// The first [`limits::HITS`] of them, by lowest id, as they were when they died.
    /// [`Particles::dead`](super::Particles::dead) can list more.
    pub fn first(&self) -> &[Particle] {
        self.tally.hits()
    }
}

/// One particle at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle {
    /// Its slot in its emitter.
    pub id: u32,
    /// Where it is.
    pub position: Vec2,
    /// Its velocity in pixels a second, without the bend that deflectors add.
    pub velocity: Vec2,
    /// The tag of the source that it came from, unless its behaviour has changed that.
    pub tag: u8,
}

impl From<HitRow> for Particle {
    fn from(row: HitRow) -> Self {
        Self {
            id: row.id,
            position: to_float2(row.position),
            velocity: to_float2(row.velocity) * TICK_RATE as f32,
            tag: tag_of(row.status) as u8,
        }
    }
}
