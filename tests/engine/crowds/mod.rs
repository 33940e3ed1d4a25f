//! Crowds, flocks, hits between emitters, and the game's questions.

mod exactness;
mod hits;
mod pictures;
mod questions;
mod walking;

use motefield::math::UVec2;
use motefield::particles::{Particle, Simulation};
use motefield::prelude::*;
use motefield::tiles::{Solidity, TileGrid};

use crate::support::{burst, idle, live, moving, on_both_executors, rect, run, tick};

const FIELD: Rect = Rect::new(vec2(-1_000.0, -1_000.0), vec2(2_400.0, 2_000.0));
const WALLS: ColliderId = ColliderId(0);

fn agents(count: u32, area: impl Into<Area>, crowd: Crowd) -> Emitter {
    Emitter { crowd: Some(crowd), bounds: Some(FIELD), ..burst(count, Source::new(area)) }
}

fn targets(count: u32, source: Source, health: u32, hit_radius: f32) -> Emitter {
    Emitter {
        name: "targets".to_owned(),
        health: Some(health),
        hit_radius,
        bounds: Some(FIELD),
        reports_deaths: true,
        ..burst(count, source)
    }
}

fn shots(count: u32, source: Source, strike: Strike) -> Emitter {
    Emitter { strikes: vec![strike], reports_deaths: true, ..burst(count, source) }
}

fn shot(position: Vec2, velocity: Vec2) -> Shot {
    Shot { position, velocity, ..Default::default() }
}

fn strike(damage: u32) -> Strike {
    Strike::new("targets", damage)
}

fn on_cpu<const N: usize>(emitters: [Emitter; N]) -> (Simulation, [EmitterId; N]) {
    let mut simulation = Simulation::on_cpu(None);
    let ids = start(&mut simulation, emitters);
    (simulation, ids)
}

fn start<const N: usize>(simulation: &mut Simulation, emitters: [Emitter; N]) -> [EmitterId; N] {
    simulation.restart(1);
    emitters.map(|it| simulation.particles_mut().add(it))
}

fn tiles(cell: u32, text: &str) -> TileGrid {
    TileGrid::from_text(Vec2::ZERO, UVec2::splat(cell), text).unwrap()
}

fn share_of(all: &[Particle], test: impl Fn(&Particle) -> bool) -> f32 {
    all.iter().filter(|it| test(it)).count() as f32 / all.len() as f32
}

fn mean(all: &[Particle], of: impl Fn(&Particle) -> Vec2) -> Vec2 {
    all.iter().map(of).sum::<Vec2>() / all.len() as f32
}
