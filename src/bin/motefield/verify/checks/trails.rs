//! Trails and ribbons, against their formulas and between the executors.

use motefield::Result;
use motefield::particles::Sim;
use motefield::prelude::*;

use super::{Bench, Check, Finding, VIEW, formula};
use crate::verify::compare::{Tolerance, compare};

const TICKS: u64 = 30;
/// A particle goes right from here by so many pixels in each tick.
const START: Vec2 = vec2(8.0, 64.0);
const PACE: f32 = 8.0;
const SECONDS: f32 = 0.4;

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::new("picture: fading trail", trail),
        Check::new("picture: ribbon", ribbon),
        Check::computing("picture: trails on both executors", both_executors),
    ]
    .into_iter()
}

fn shown(bench: &mut Bench, sim: Sim, emitters: Vec<Emitter>) -> Result<Image> {
    bench.picture(Options { ticks: Some(TICKS), ..bench.options(sim) }, move |cx| {
        let ids: Vec<_> = emitters.into_iter().map(|it| cx.particles.add(it)).collect();
        move |canvas: &mut Canvas| ids.iter().for_each(|&id| canvas.particles(id))
    })
}

fn flier(look: Look) -> Vec<Emitter> {
    let source = Source { velocity: Vec2::X * PACE / TICK, ..Source::new(START) };
    vec![Emitter { capacity: 1, burst: 1, source, look, ..Default::default() }]
}

/// The share of `SECONDS` that has passed since that particle was at `x`.
fn along(x: f32) -> f32 {
    (TICKS as f32 - (x - START.x) / PACE) * TICK / SECONDS
}

fn trail(bench: &mut Bench) -> Result<Finding> {
    let look = Look { trail: SECONDS, ..Look::glow(Color::rgb8(200, 100, 0), 2.0) };
    let picture = shown(bench, Sim::Cpu, flier(look))?;
    let expected = formula(VIEW, |at| {
        let is_passed = (at.y - START.y).abs() < 1.0 && along(at.x - 1.0) > 0.0;
        // A pixel starts to fade when the particle's back leaves it.
        let left = (1.0 - along(at.x + 0.5)).clamp(0.0, 1.0) * f32::from(is_passed);
        [200.0, 100.0, 0.0].map(|level| level * left * left)
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

fn ribbon(bench: &mut Bench) -> Result<Finding> {
    let ribbon = Ribbon::tapered(SECONDS, 0.0, Color::rgb8(0, 100, 200));
    let ribbon = Some(Ribbon { width: [(0.0, 21.0), (1.0, 2.0)].into(), ..ribbon });
    let picture = shown(bench, Sim::Cpu, flier(Look { ribbon, ..Look::glow(Color::WHITE, 0.0) }))?;
    let expected = formula(VIEW, |at| {
        let along = along(at.x);
        let covered = (21.0.lerp(2.0, along) / 2.0 + 0.5 - (at.y - START.y).abs()).clamp(0.0, 1.0);
        let opacity = if (0.0..1.0).contains(&along) { 1.0 - along } else { 0.0 };
        [0.0, 100.0, 200.0].map(|level| level * covered * opacity)
    });
    // A rasteriser may round a corner to a sixteenth of a pixel.
    compare(&expected, &picture, Tolerance::rounding(12))
}

/// Fountains that wrap, and whose slots are used again.
fn both_executors(bench: &mut Bench) -> Result<Finding> {
    let fountain = |capacity: u32, look| Emitter {
        capacity,
        rate: capacity as f32 * 4.0,
        lifetime: Some(0.15..=0.3),
        source: Source { speed: 100.0..=700.0, ..Source::new(VIEW / 2.0) },
        forces: vec![Force::Gravity(Vec2::Y * 2_000.0)],
        bounds: Some(Rect::new(Vec2::ZERO, VIEW)),
        wraps: true,
        look,
        ..Default::default()
    };
    let ribbon = Some(Ribbon::tapered(0.2, 5.0, Color::rgb8(0, 60, 120)));
    let emitters = vec![
        fountain(400, Look { trail: 0.3, ..Look::glow(Color::rgb8(90, 40, 10), 2.0) }),
        fountain(40, Look { ribbon, ..Look::default() }),
    ];
    let expected = shown(bench, Sim::Cpu, emitters.clone())?;
    compare(&expected, &shown(bench, Sim::Gpu, emitters)?, Tolerance::rounding(4))
}
