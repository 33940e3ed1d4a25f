//! The motes of a level's streams. Each drop is one particle that the hero can feel, and a tail of as
//! many more as the particle count allows.

use motefield::prelude::*;

use super::stream::{Element, Exposure, Stream};
use super::world::World;
use super::{DEFAULT_MOTES, emitter};

const TILES: ColliderId = ColliderId(0);
const HERO: ColliderId = ColliderId(1);
/// The most blocks that give shelter at once.
const MOST_BLOCKS: usize = 48;
/// That of the emitters.
const LIFE: f32 = 6.0;
/// Drops fall only this far to either side of the hero.
const REACH: f32 = 560.0;
/// About how many drops a level has in the air.
const USUAL_DROPS: u32 = 6_000;
/// The seconds of travel that each element's tail covers.
const TAILS: [f32; 3] = [0.05, 0.06, 0.045];

#[derive(Clone, Copy)]
pub enum Puff {
    Dust,
    Glitter,
    Rubble,
    /// Where rain has landed.
    Splash,
}

pub struct Weather {
    /// One for each element.
    drops: [EmitterId; 3],
    tails: EmitterId,
    puffs: EmitterId,
    motes: u32,
    /// Which way the gale that the hero was last in blows.
    gale: f32,
    rng: Rng,
}

impl Weather {
    pub fn new(particles: &mut Particles, motes: u32, seed: u64) -> Self {
        let gain = (DEFAULT_MOTES as f32 / motes.max(1) as f32).min(2.5);
        Self {
            drops: ["rain", "spores", "snow"].map(|name| particles.add(emitter(name))),
            tails: particles.add(emitter("tails").sized(motes, gain)),
            puffs: particles.add(emitter("puffs")),
            motes,
            gale: 0.0,
            rng: Rng::new(seed),
        }
    }

    /// Empties the air, for a new level.
    pub fn clear(&mut self, particles: &mut Particles) {
        self.emitters().for_each(|emitter| particles.remove(emitter));
        *self = Self::new(particles, self.motes, self.rng.bits());
    }

    fn emitters(&self) -> impl Iterator<Item = EmitterId> + use<> {
        self.drops.into_iter().chain([self.tails, self.puffs])
    }

    /// What the latest report says that the drops did to the hero.
    pub fn exposure(&mut self, particles: &Particles) -> Exposure {
        let [rain, spores, snow] = self.drops.map(|drops| particles.contacts(drops, HERO));
        self.gale = snow.hits().first().map_or(self.gale, |hit| hit.velocity.x.signum());
        Exposure {
            burns: rain.entered as f32,
            lifts: spores.inside > 0,
            gale: if snow.inside > 0 { self.gale } else { 0.0 },
        }
    }

    /// Unless it `has_hero`, nothing feels it: a hero's collider would sweep to where it respawns.
    pub fn tick(&mut self, particles: &mut Particles, world: &World, has_hero: bool) {
        let hero = world.hero.body.area;
        for stream in &world.level.streams {
            self.blow(particles, stream, hero.center().x, world.clock as f32 * TICK);
        }
        for (element, drops) in Element::ALL.into_iter().zip(self.drops).filter(|_| has_hero) {
            particles.collide(
                drops,
                HERO,
                hero,
                if element == Element::Rain { Response::Kill } else { Response::Sense },
            );
        }
        for emitter in self.drops.into_iter().chain([self.tails]) {
            particles.collide_tiles(emitter, TILES, &world.grid, Response::Kill);
            for block in world.blocks().take(MOST_BLOCKS) {
                particles.collide(emitter, ColliderId(2 + block.id), block.area, Response::Kill);
            }
        }
        particles.collide_tiles(self.puffs, TILES, &world.grid, Response::Bounce(0.4));
        let roofs = world.blocks().map(|block| ColliderId(2 + block.id));
        for roof in roofs.chain([TILES, HERO]) {
            for hit in particles.contacts(self.drops[Element::Rain as usize], roof).hits() {
                self.puff(particles, Puff::Splash, hit.position);
            }
        }
    }

    /// Lets in one tick's drops through the upwind sides of the part of `stream` that is near `x`.
    fn blow(&mut self, particles: &mut Particles, stream: &Stream, x: f32, seconds: f32) {
        let Stream { element, mut area, velocity, .. } = *stream;
        (area.min.x, area.max.x) = (area.min.x.max(x - REACH), area.max.x.min(x + REACH));
        if area.min.x >= area.max.x {
            return;
        }
        let corner = Vec2::select(velocity.cmpgt(Vec2::ZERO), area.min, area.max);
        for side in 0..2 {
            let due = element.density() * area.size()[1 - side] * velocity[side].abs() * TICK;
            for _ in 0..(due + self.rng.range(0.0..1.0)) as u32 {
                let mut at = self.rng.point_in(area);
                at[side] = corner[side];
                if stream.is_blowing(at, seconds) {
                    let age = LIFE - stream.seconds_to_edge(area, at, 1.0).clamp(0.0, LIFE);
                    self.add_drop(particles, stream, at, age);
                }
            }
        }
    }

    fn add_drop(&mut self, particles: &mut Particles, stream: &Stream, edge: Vec2, age: f32) {
        let (element, velocity) = (stream.element, stream.velocity * self.rng.range(0.92..1.08));
        // On by a random part of a tick, so that they do not come in ranks.
        let at = edge + velocity * self.rng.range(0.0..TICK);
        let drop = Source { velocity, age, ..Source::new(at) };
        particles.emit(self.drops[element as usize], &drop, 1);
        let behind = Area::Line(at, at - velocity * TAILS[element as usize]);
        let jitter = Vec2::splat(if element == Element::Rain { 0.0 } else { 3.0 });
        let tail = Source { area: behind, jitter, tag: element as u8, ..drop };
        particles.emit(self.tails, &tail, self.motes / USUAL_DROPS);
    }

    pub fn puff(&self, particles: &mut Particles, puff: Puff, at: Vec2) {
        let (count, speed, radius, age) = match puff {
            Puff::Dust => (14, 60.0, 1.0, 0.15),
            Puff::Glitter => (30, 110.0, 4.0, 0.0),
            Puff::Rubble => (160, 150.0, 7.0, 0.0),
            Puff::Splash => (4, 70.0, 0.0, 0.25),
        };
        let area = Circle::new(at - Vec2::Y * f32::min(radius, 1.5), radius);
        let source = Source {
            speed: 0.0..=speed,
            velocity: Vec2::NEG_Y * speed * 0.7,
            tag: puff as u8,
            age,
            ..Source::new(area)
        };
        particles.emit(self.puffs, &source, count);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.emitters().for_each(|emitter| canvas.particles(emitter));
    }
}
