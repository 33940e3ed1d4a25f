//! The storm's rules. Every count here comes from a contact report.

use motefield::prelude::*;

use super::DEFAULT_MOTES;
use super::fronts::Fronts;
use super::glow::Glow;
use super::player::Player;
use super::powers::{FIELD_REACH, Powers};
use super::ribbons::Ribbons;
use super::sparks::{Debris, Sparks};

// Kills come first, so that a mote that is burned cannot also heat the player.
const SHIELD: ColliderId = ColliderId(0);
const HARVEST: ColliderId = ColliderId(1);
const FIRST_BLAST: u32 = 2;
const BLASTS: u32 = 8;
const FIELD: ColliderId = ColliderId(FIRST_BLAST + BLASTS);
const BODY: ColliderId = ColliderId(FIELD.0 + 1);

const HARVEST_RADIUS: f32 = 15.0;
const HEAT_RADIUS: f32 = 8.0;
/// These are in motes of the default storm; a mote of any other counts for more or less.
const MOTES_PER_HEAT: f64 = 750.0;
const HARVEST_PER_POINT: f64 = 600.0;
const BURNS_PER_POINT: f64 = 60.0;
const PARTS_PER_POINT: f64 = 2_500.0;
const COOLING: f32 = 0.18 * TICK;
/// In a thinner storm, a wall of fire has too few motes to cost a life.
pub const FEWEST_RANKED_MOTES: u32 = 5_000;
const BLAST_TICKS: u32 = 10;

/// Motes that have met the player, by how.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Counts {
    pub harvested: u64,
    pub burned: u64,
    pub parted: u64,
    pub blasted: u64,
}

pub struct Storm {
    pub ribbons: Ribbons,
    pub fronts: Fronts,
    pub counts: Counts,
    /// At 1 it costs a life.
    pub heat: f32,
    /// How many motes of the default storm one of this one's stands for.
    weight: f64,
    /// Explosions that are still burning hot motes away, by collider, with their ticks left.
    blasts: [(Circle, u32); BLASTS as usize],
}

impl Storm {
    pub fn new(particles: &mut Particles, motes: u32, rng: &mut Rng) -> Self {
        let weight = f64::from(DEFAULT_MOTES) / f64::from(motes);
        let glow = Glow::of_storm(weight as f32);
        // One or two fronts are about at any time, which brings the total to `motes`.
        let per_front = motes / 25;
        Self {
            ribbons: Ribbons::new(particles, motes - per_front, glow, rng),
            fronts: Fronts::new(particles, per_front, glow),
            counts: Counts::default(),
            heat: 0.0,
            weight,
            blasts: [(Circle::new(Vec2::ZERO, 0.0), 0); BLASTS as usize],
        }
    }

    fn emitters(&self) -> [EmitterId; 2] {
        [self.ribbons.emitter, self.fronts.emitter]
    }

    /// Keeps the storm going for one tick, with its time running at `pace`.
    pub fn blow(&mut self, particles: &mut Particles, pace: f32) {
        // The engine rounds a time scale to 64ths, and the game's own clocks must agree with it.
        let pace = (pace * 64.0).round() / 64.0;
        self.emitters().into_iter().for_each(|emitter| particles.set_time_scale(emitter, pace));
        self.ribbons.tick(particles, pace);
        self.fronts.advance(pace);
        for ((disc, left), id) in self.blasts.iter_mut().zip((FIRST_BLAST..).map(ColliderId)) {
            self.counts.blasted += u64::from(particles.contacts(self.fronts.emitter, id).entered);
            // Its last tick leaves the id unused, so that the next blast does not sweep from here.
            *left = left.saturating_sub(1);
            if *left > 0 {
                let grown = 1.0 - *left as f32 / BLAST_TICKS as f32;
                let core = Circle::new(disc.center, disc.radius * grown);
                particles.collide(self.fronts.emitter, id, core, Response::Kill);
            }
        }
    }

    /// Throws all motes outwards, and burns the hot ones near the middle.
    pub fn blast(&mut self, particles: &mut Particles, center: Vec2, reach: f32) {
        let wave = Shockwave { center, speed: 520.0, reach, width: 70.0, strength: reach * 11.0 };
        self.emitters()
            .into_iter()
            .for_each(|emitter| particles.apply(emitter, Force::Shockwave(wave)));
        if let Some(free) = self.blasts.iter_mut().find(|(_, left)| *left == 0) {
            *free = (Circle::new(center, reach * 0.3), BLAST_TICKS);
        }
    }

    /// Lets the player act on the storm, and takes in what it did two ticks ago.
    pub fn touch(
        &mut self,
        particles: &mut Particles,
        player: &Player,
        powers: &Powers,
        sparks: &Sparks,
    ) {
        self.read_reports(particles, player, sparks);
        let ([calm, hot], center) = (self.emitters(), player.position);
        let shield = powers.shield(player);
        particles.collide(
            calm,
            HARVEST,
            shield.unwrap_or(Circle::new(center, HARVEST_RADIUS)),
            Response::Kill,
        );
        if let Some(shield) = shield {
            particles.collide(hot, SHIELD, shield, Response::Kill);
        }
        if let Some(field) = powers.field(player) {
            for emitter in [calm, hot] {
                particles.apply(emitter, Force::Deflector(field));
                particles.collide(
                    emitter,
                    FIELD,
                    Circle::new(center, FIELD_REACH * 0.6),
                    Response::Sense,
                );
            }
        } else {
            particles.apply(calm, Force::Attractor { center, strength: 520.0, reach: Some(75.0) });
            particles.apply(calm, Force::Vortex { center, strength: 420.0, reach: Some(75.0) });
        }
        // Placed only while it can hurt, so a report is judged by how things stood on its own tick.
        if !powers.protect() && !player.is_recovering() {
            particles.collide(hot, BODY, Circle::new(center, HEAT_RADIUS), Response::Sense);
        }
    }

    fn read_reports(&mut self, particles: &mut Particles, player: &Player, sparks: &Sparks) {
        let [calm, hot] = self.emitters();
        let entered = |emitter, id| u64::from(particles.contacts(emitter, id).entered);
        self.counts.harvested += entered(calm, HARVEST);
        self.counts.burned += entered(hot, SHIELD);
        self.counts.parted += entered(calm, FIELD) + entered(hot, FIELD);

        // In a very thin storm, one stray mote must not cost a life.
        let warmth = entered(hot, BODY) as f64 * (self.weight / MOTES_PER_HEAT).min(0.25);
        self.heat = match player.is_recovering() {
            true => 0.0,
            false => (self.heat - COOLING).max(0.0) + warmth as f32,
        };
        for id in [SHIELD, BODY] {
            if let Some(hit) = particles.contacts(hot, id).hits().first() {
                sparks.burst(particles, hit.position, Debris::Ember);
            }
        }
    }

    pub fn points(&self) -> u64 {
        let Counts { harvested, burned, parted, blasted } = self.counts;
        let points = harvested as f64 / HARVEST_PER_POINT
            + (burned + blasted) as f64 / BURNS_PER_POINT
            + parted as f64 / PARTS_PER_POINT;
        (points * self.weight) as u64
    }

    pub fn hash(&self, hasher: &mut StateHasher) {
        hasher.add(self.counts).add_f32(self.heat);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.emitters().into_iter().for_each(|emitter| canvas.particles(emitter));
    }
}
