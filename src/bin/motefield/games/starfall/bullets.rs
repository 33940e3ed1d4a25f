//! The enemies' bullets. All that they do to the ship and the score comes from contact reports.

use motefield::prelude::*;

use super::art::{self, Art};
use super::radar::Radar;
use super::{emitter, ship};

const SWEEP: ColliderId = ColliderId(0);
const BODY: ColliderId = ColliderId(1);
const GRAZE: ColliderId = ColliderId(2);
const NEAR: ColliderId = ColliderId(3);

/// The bullets of a thread are this far ahead of its line in turn, which makes it thick.
const STRANDS: [f32; 4] = [-1.8, 0.6, -0.6, 1.8];
/// What an orb is worth, grazed or swept, where a bullet of a thread is worth 1.
const ORB_POINTS: u64 = 20;

/// The small bullets, which fly so close together that they look like lines. Each is a tag.
#[derive(Clone, Copy)]
pub enum Thread {
    Rose,
    Amber,
    /// It bends clockwise for a while.
    Curl,
    /// It brakes, hangs, and then rushes on.
    Surge,
}

/// The large ones.
#[derive(Clone, Copy)]
pub enum Orb {
    Plain,
    /// It drifts to a stop, and then flies at where the ship is.
    Seed,
    /// It gathers speed.
    Needle,
}

/// A growing disc that destroys bullets.
#[derive(Clone, Copy)]
pub struct Sweep {
    disc: Circle,
    /// Pixels a tick.
    growth: f32,
    reach: f32,
    scores: bool,
}

impl Sweep {
    pub fn bomb(center: Vec2) -> Self {
        Self { disc: Circle::new(center, 0.0), growth: 17.0, reach: 1_750.0, scores: true }
    }

    /// Room to recover in, after a hit.
    pub fn mercy(center: Vec2) -> Self {
        Self { disc: Circle::new(center, 0.0), growth: 8.0, reach: 170.0, scores: false }
    }
}

/// What the bullets did, two ticks ago.
#[derive(Default)]
pub struct Report {
    pub is_hit: bool,
    /// Whether any thread is close enough to be hidden by the ship.
    pub is_near: bool,
    pub points: u64,
    pub graze: Option<Vec2>,
}

pub struct Bullets {
    pub threads: EmitterId,
    pub orbs: EmitterId,
    pub radars: [Radar; 2],
    pub live: u32,
    pub peak: u32,
    pub grazed: u64,
    pub swept: u64,
    sweep: Option<Sweep>,
    /// The last tick of the last sweep that scores.
    scores_until: Option<u64>,
    harvested: Vec<Vec2>,
}

impl Bullets {
    pub fn new(particles: &mut Particles, art: &Art) -> Self {
        let (threads, orbs) = (emitter("threads"), emitter("orbs").showing(art.orbs.clone()));
        Self {
            radars: [
                Radar::new(threads.phases.clone(), threads.hit_radius + 3.0),
                Radar::new(orbs.phases.clone(), orbs.hit_radius),
            ],
            threads: particles.add(threads),
            orbs: particles.add(orbs),
            live: 0,
            peak: 0,
            grazed: 0,
            swept: 0,
            sweep: None,
            scores_until: None,
            harvested: Vec::new(),
        }
    }

    pub fn fire_threads(
        &mut self,
        particles: &mut Particles,
        kind: Thread,
        shots: impl Iterator<Item = Shot>,
    ) {
        let strands = shots.enumerate().map(|(index, shot)| {
            let shot = Shot { tag: kind as u8, ..shot };
            if index % 8 == 0 {
                self.radars[0].note(shot);
            }
            let ahead = shot.velocity.normalize_or_zero();
            Shot { position: shot.position + ahead * STRANDS[index % STRANDS.len()], ..shot }
        });
        particles.fire(self.threads, strands);
    }

    pub fn fire_orbs(&mut self, particles: &mut Particles, kind: Orb, volley: Volley) {
        let shots = volley.tagged(kind as u8).shots();
        particles.fire(self.orbs, shots.inspect(|&shot| self.radars[1].note(shot)));
    }

    /// Starts `sweep`, unless a larger one is under way.
    pub fn sweep(&mut self, sweep: Sweep) {
        if sweep.scores || !self.is_sweeping() {
            self.sweep = Some(sweep);
        }
    }

    pub fn is_sweeping(&self) -> bool {
        self.blast().is_some()
    }

    /// How far a bomb has spread, if one is spreading.
    pub fn blast(&self) -> Option<Circle> {
        self.sweep.filter(|sweep| sweep.scores).map(|sweep| sweep.disc)
    }

    /// Some of the places where the latest report had bullets turn to score.
    pub fn harvested(&self) -> &[Vec2] {
        &self.harvested
    }

    /// `ship` is where it is, and `is_exposed` whether it can be hit and can graze.
    pub fn tick(&mut self, particles: &mut Particles, ship: Vec2, is_exposed: bool) -> Report {
        self.sweep.iter_mut().for_each(|sweep| sweep.disc.radius += sweep.growth);
        self.sweep.take_if(|sweep| sweep.disc.radius > sweep.reach);
        if self.is_sweeping() {
            self.scores_until = Some(particles.tick());
        }
        let disc = self.sweep.map(|sweep| sweep.disc);
        self.radars.iter_mut().for_each(|radar| radar.tick(ship, disc));
        self.harvested.clear();

        let mut report = Report::default();
        for (emitter, worth) in [(self.threads, 1), (self.orbs, ORB_POINTS)] {
            particles.set_target(emitter, ship);
            if let Some(disc) = disc {
                particles.collide(emitter, SWEEP, disc, Response::Kill);
            }
            if is_exposed {
                particles.collide(
                    emitter,
                    BODY,
                    Circle::new(ship, ship::HIT_RADIUS),
                    Response::Kill,
                );
                particles.collide(
                    emitter,
                    GRAZE,
                    Circle::new(ship, ship::GRAZE_RADIUS),
                    Response::Once,
                );
            }
            let [swept, hits, grazes] =
                [SWEEP, BODY, GRAZE].map(|id| particles.contacts(emitter, id));
            report.is_hit |= hits.entered > 0;
            report.graze = report.graze.or(grazes.centroid);
            report.points += worth * u64::from(grazes.entered);
            self.grazed += u64::from(grazes.entered);
            if Some(swept.tick) <= self.scores_until {
                report.points += worth * u64::from(swept.entered);
                self.swept += u64::from(swept.entered);
                self.harvested.extend(swept.hits().iter().map(|hit| hit.position));
            }
        }
        particles.collide(self.threads, NEAR, Circle::new(ship, 46.0), Response::Sense);
        report.is_near = particles.contacts(self.threads, NEAR).inside > 0;
        self.live = particles.live(self.threads) + particles.live(self.orbs);
        self.peak = self.peak.max(self.live);
        report
    }

    pub fn draw_threads(&self, canvas: &mut Canvas) {
        canvas.particles(self.threads);
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.particles(self.orbs);
        if let Some(Sweep { disc, growth, reach, .. }) = self.sweep {
            let radius = disc.radius - growth * (1.0 - canvas.progress());
            let color = art::GAIN.faded(1.0 - radius / reach);
            let wake = [
                (0.0, color.faded(0.0)),
                (0.85, color.faded(0.3)),
                (0.97, color),
                (1.0, color.faded(0.0)),
            ];
            let ring = Circle::new(disc.center, radius);
            canvas
                .radial_gradient(ring.center, ring.radius, wake)
                .inner_radius((radius - 150.0).max(0.0))
                .additive();
        }
    }
}
