//! What the game hears of its matter, and how that is read from the words that the kernels sum.

use glam::{DVec2, Vec2, dvec2};

use crate::effect::ColliderId;
use crate::kernels::{
    FULL, GRID_SPEED_BITS, LANES, LOW_BITS, ONE, SpaceRow, TIME_BITS, WHOLE, WallRow,
};
use crate::time::TICK_RATE;

/// Your name for a [probe](crate::particles::Particles::probe), a search or a count, which links it to what it finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProbeId(pub u32);

/// What a [probe](crate::particles::Particles::probe) found, of all the matter in its emitter's grid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sounding {
    /// The share of its area that matter fills, from 0 to 1.
    pub fill: f32,
    /// How far its middle is under the surface, in pixels, against the emitter's gravity.
    pub depth: f32,
    /// The mean velocity of that matter, in pixels a second.
    pub velocity: Vec2,
    /// Its mean [weight](crate::effect::Matter::weight), or 0 if there is none.
    pub weight: f32,
    /// How hard it is to move through, from 0 for water to 1 for sand.
    pub firmness: f32,
}

/// How one step's words are laid out.
#[derive(Clone, Debug, Default)]
pub struct Expected {
    pub words: u32,
    /// By space, and then by id.
    loads: Vec<Load>,
    probes: Vec<Probe>,
}

#[derive(Clone, Copy, Debug)]
pub struct Load {
    space: u32,
    id: ColliderId,
    first_word: usize,
    /// The impulse of a unit of force, and the length of the longest arm.
    impulse: f64,
    arm: f64,
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    serial: u64,
    id: ProbeId,
    first_word: usize,
    speed: f64,
    cell: f32,
}

/// One of the grid's units of velocity, in pixels a second of the game's time.
fn speed_unit(space: &SpaceRow) -> f64 {
    let rate = f64::from(space.time_scale) / f64::from(1 << TIME_BITS);
    rate * f64::from(TICK_RATE) / f64::from(ONE >> GRID_SPEED_BITS)
}

impl Load {
    pub fn new(id: ColliderId, wall: &WallRow, space: &SpaceRow) -> Self {
        Self {
            space: space.number,
            id,
            first_word: wall.first_word as usize,
            impulse: speed_unit(space) * f64::from(1 << (2 * space.cell_bits)),
            arm: f64::from(1 << wall.arm_bits),
        }
    }
}

impl Expected {
    pub fn clear(&mut self) {
        self.words = 0;
        self.loads.clear();
        self.probes.clear();
    }

    /// Like `clone_from`, but it keeps its memory.
    pub fn copy(&mut self, other: &Self) {
        self.loads.clone_from(&other.loads);
        self.probes.clone_from(&other.probes);
    }

    /// Returns the first.
    pub fn take_words(&mut self, count: u32) -> u32 {
        self.words += count;
        self.words - count
    }

    pub fn add_load(&mut self, load: Load) {
        self.loads.push(load);
    }

    pub fn add_probe(&mut self, serial: u64, id: ProbeId, first_word: u32, space: &SpaceRow) {
        let (speed, cell) = (speed_unit(space), (1 << space.cell_bits) as f32);
        self.probes.push(Probe { serial, id, first_word: first_word as usize, speed, cell });
    }

    /// The impulse and the torque on a wall of a `space`.
    pub fn load_on(&self, space: u32, id: ColliderId, words: &[i32]) -> Option<(Vec2, f32)> {
        let index = self.loads.binary_search_by_key(&(space, id), |it| (it.space, it.id)).ok()?;
        let Load { first_word, impulse, arm, .. } = self.loads[index];
        let [x, y, torque] = [0, 2, 4].map(|at| {
            let [high, low] = [0, 1].map(|half| f64::from(words[first_word + at + half]));
            (high * f64::from(1 << LOW_BITS) + low) * impulse
        });
        Some((dvec2(x, y).as_vec2(), (torque * arm) as f32))
    }

    /// What the probes of one emitter found.
    pub fn soundings(
        &self,
        serial: u64,
        words: &[i32],
    ) -> impl Iterator<Item = (ProbeId, Sounding)> {
        self.probes.iter().filter(move |it| it.serial == serial).map(|it| {
            let [fill, x, y, weight, firmness, depth] =
                [0, 1, 2, 3, 4, 5].map(|at| f64::from(words[it.first_word + at]));
            let (full, share) = (f64::from(FULL), 1.0 / fill.max(1.0));
            let sounding = Sounding {
                fill: (fill / full / f64::from(LANES)) as f32,
                depth: (depth / full) as f32 * it.cell,
                velocity: (DVec2::new(x, y) * full * share * it.speed).as_vec2(),
                weight: (weight * share / f64::from(WHOLE)) as f32,
                firmness: (firmness * share / f64::from(WHOLE)) as f32,
            };
            (it.id, sounding)
        })
    }
}
