//! An emitter for each kind of matter.

use motefield::effect::MatterKind;
use motefield::prelude::*;

use super::reactions::{name_of, products, reacting};
use super::{GRAVITY, SCREEN};

/// In the order that they are drawn, with the square pixels of each that there can be.
const KINDS: [(MatterKind, f32); 4] = [
    (MatterKind::Sand, 120_000.0),
    (MatterKind::Lava, 90_000.0),
    (MatterKind::Oil, 60_000.0),
    (MatterKind::Water, 250_000.0),
];
/// Any further apart, and the cells would be wider than the walls.
const WIDEST_SPACING: f32 = 4.0;
/// Any closer, and the water would have more slots than a parent can.
const FINEST_SPACING: f32 = 0.5;
const ERASER_ID: ColliderId = ColliderId(0);
const SPOUT: Vec2 = vec2(26.0, 8.0);
const POURING: f32 = 320.0;

pub struct Pools {
    /// One for each of the kinds, and then what those turn into.
    emitters: Vec<EmitterId>,
    /// Particles in a square pixel.
    density: f32,
}

impl Pools {
    /// The four kinds have about `count` slots in all.
    pub fn new(particles: &mut Particles, count: u32) -> Self {
        let area: f32 = KINDS.iter().map(|it| it.1).sum();
        let spacing = (area / count.max(1) as f32).sqrt().clamp(FINEST_SPACING, WIDEST_SPACING);
        let plain = Emitter {
            bounds: Some(Rect { min: vec2(-20.0, -200.0), max: SCREEN.max + 20.0 }),
            forces: vec![Force::Gravity(GRAVITY)],
            ..Default::default()
        };
        let kinds = KINDS.map(|(kind, area)| {
            let matter = Matter::new(kind, spacing);
            let capacity = matter.count_for(area);
            reacting(
                kind,
                spacing,
                Emitter { name: name_of(kind), capacity, matter: Some(matter), ..plain.clone() },
            )
        });
        let effect = Effect {
            emitters: kinds.into_iter().chain(products(spacing, &plain)).collect(),
            import: None,
        };
        let playing = particles.play(&effect, Vec2::ZERO);
        let emitters = particles.emitters_of(playing).collect();
        Self { emitters, density: 1.0 / (spacing * spacing) }
    }

    pub fn emitter(&self, kind: MatterKind) -> EmitterId {
        self.emitters[KINDS.iter().position(|it| it.0 == kind).unwrap_or_default()]
    }

    #[cfg(test)]
    pub fn products(&self) -> &[EmitterId] {
        &self.emitters[KINDS.len()..]
    }

    pub fn fill(&self, particles: &mut Particles, kind: MatterKind, area: Rect, velocity: Vec2) {
        let count = (area.size().element_product() * self.density) as u32;
        particles.emit(self.emitter(kind), &Source { velocity, ..Source::new(area) }, count);
    }

    /// Starts a steady stream, as wide as `mouth` is across its `velocity`.
    pub fn open_spring(
        &self,
        particles: &mut Particles,
        kind: MatterKind,
        mouth: Rect,
        velocity: Vec2,
    ) {
        let rate = velocity.perp().abs().dot(mouth.size()) * self.density;
        particles.set_stream(self.emitter(kind), Source { velocity, ..Source::new(mouth) }, rate);
    }

    /// From a spout that has moved by `travel` to get to `at`.
    pub fn pour(&self, particles: &mut Particles, kind: MatterKind, at: Vec2, travel: Vec2) {
        let velocity = vec2(0.0, POURING) + (travel / TICK / 3.0).clamp_length_max(600.0);
        let source = Source { velocity, ..Source::new(Rect::centered(at, SPOUT)) };
        let count = (SPOUT.x * POURING * TICK * self.density).ceil() as u32;
        particles.emit_along(self.emitter(kind), &source, count, travel);
    }

    pub fn erase(&self, particles: &mut Particles, eraser: Circle) {
        self.emitters
            .iter()
            .for_each(|&it| particles.collide(it, ERASER_ID, eraser, Response::Kill));
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.emitters.iter().for_each(|&it| canvas.particles(it));
    }
}
