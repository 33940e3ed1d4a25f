//! Water, lava and sand.

mod bodies;
mod exactness;
mod features;
mod flowing;
mod pictures;

use motefield::particles::{Particle, Simulation};
use motefield::prelude::*;

use crate::support::{live, rect, run};

const GRAVITY: f32 = 500.0;
const FLOOR: ColliderId = ColliderId(100);

/// Matter at rest in `area`.
fn block(matter: Matter, area: Rect) -> Emitter {
    let count = matter.count_for(area.size().element_product());
    Emitter {
        matter: Some(matter),
        bounds: Some(rect(-40.0, -760.0, 1_360.0, 800.0)),
        forces: vec![Force::Gravity(Vec2::Y * GRAVITY)],
        ..crate::support::burst(count, Source::new(area))
    }
}

/// Matter whose bottom left corner is `x` along the floor.
fn standing(matter: Matter, x: f32, width: f32, height: f32) -> Emitter {
    block(matter, rect(x, -height, width, height))
}

/// A closed box, 704 high, whose floor runs right from the origin.
struct Tank {
    simulation: Simulation,
    emitters: Vec<EmitterId>,
    walls: Vec<Shape>,
}

impl Tank {
    fn new(width: f32, emitters: impl IntoIterator<Item = Emitter>) -> Self {
        let mut simulation = Simulation::on_cpu(None);
        let emitters = emitters.into_iter().map(|it| simulation.particles_mut().add(it)).collect();
        let walls = [
            (-50.0, 0.0, 1_400.0, 50.0),
            (-50.0, -750.0, 50.0, 800.0),
            (width, -750.0, 50.0, 800.0),
            (-50.0, -754.0, 1_400.0, 50.0),
        ];
        Self {
            simulation,
            emitters,
            walls: walls.map(|(x, y, w, h)| rect(x, y, w, h).into()).into(),
        }
    }

    fn with(mut self, walls: impl IntoIterator<Item = impl Into<Shape>>) -> Self {
        self.walls.extend(walls.into_iter().map(Into::into));
        self
    }

    /// Only the first emitter is given the walls, and the `commands`.
    fn run(&mut self, ticks: u32, mut commands: impl FnMut(u32, &mut Particles, EmitterId)) {
        let first = self.emitters[0];
        run(&mut self.simulation, ticks, |tick, particles| {
            for (id, &wall) in (FLOOR.0..).zip(&self.walls) {
                particles.collide(first, ColliderId(id), wall, Response::Bounce(0.0));
            }
            commands(tick, particles, first);
        });
    }

    fn wait(&mut self, ticks: u32) -> Vec<Particle> {
        self.run(ticks, |_, _, _| ());
        self.all(0)
    }

    fn all(&self, emitter: usize) -> Vec<Particle> {
        live(&self.simulation, self.emitters[emitter])
    }
}

fn mean(all: &[Particle], of: impl Fn(&Particle) -> f32) -> f32 {
    (all.iter().map(|it| f64::from(of(it))).sum::<f64>() / all.len() as f64) as f32
}

fn mean_height(all: &[Particle]) -> f32 {
    mean(all, |it| -it.position.y)
}

fn mean_speed(all: &[Particle]) -> f32 {
    mean(all, |it| it.velocity.length())
}

/// How deep particles that are 2 apart lie round `x`.
fn depth_at(all: &[Particle], x: f32) -> f32 {
    all.iter().filter(|it| (it.position.x - x).abs() < 16.0).count() as f32 * 4.0 / 32.0
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, within: f32) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
