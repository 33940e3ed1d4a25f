//! Particles that are drawn as instanced quads, from either executor.

use motefield::Result;
use motefield::math::UVec2;
use motefield::particles::Sim;
use motefield::prelude::*;

use super::{Bench, Check, Finding, VIEW, formula};
use crate::verify::compare::{Tolerance, compare};

const COLORS: [[u8; 3]; 3] = [[255, 80, 0], [40, 220, 90], [90, 120, 255]];

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::new("picture: quads from the cpu", |bench| quads(bench, Sim::Cpu)),
        Check::computing("picture: quads from the gpu", |bench| quads(bench, Sim::Gpu)),
        Check::computing("picture: quads sorted by y", sorted),
    ]
    .into_iter()
}

/// Two emitters, so that one starts at a later instance. Each has a bullet in every cell of its half
/// of the view, facing its way, with its front half solid and its back half faint.
fn quads(bench: &mut Bench, sim: Sim) -> Result<Finding> {
    let way = |cell: UVec2| [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][(cell.x + cell.y) as usize % 4];
    let picture = bench.picture(bench.options(sim), move |cx| {
        let bullet =
            Image::from_fn(UVec2::splat(8), |at| [255, 255, 255, [102, 255][at.x as usize / 4]]);
        let look = Look {
            colors: COLORS.map(|[r, g, b]| Ramp::constant(Color::rgb8(r, g, b))).into(),
            blend: Blend::Alpha,
            facing: Facing::Travel,
            sprites: vec![bullet.into()],
            ..Look::glow(Color::WHITE, 8.0)
        };
        let halves = [0, 4].map(|top| {
            let emitter = cx.particles.add(Emitter { look: look.clone(), ..Default::default() });
            let shots =
                (0..64).map(|index| UVec2::new(index % 16, top + index / 16)).map(|cell| Shot {
                    position: cell.as_vec2() * 16.0 + 8.0 - way(cell),
                    velocity: way(cell) / TICK,
                    tag: (cell.x % 3) as u8,
                    ..Default::default()
                });
            cx.particles.fire(emitter, shots);
            emitter
        });
        move |canvas: &mut Canvas| halves.into_iter().for_each(|half| canvas.particles(half))
    })?;
    let expected = formula(VIEW, |at| {
        let (cell, local) = ((at / 16.0).as_uvec2(), at % 16.0 - 8.0);
        let opacity = match local.dot(way(cell)) {
            _ if local.abs().max_element() > 4.0 => 0.0,
            ..0.0 => 0.4,
            _ => 1.0,
        };
        COLORS[cell.x as usize % 3].map(|level| f32::from(level) * opacity)
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// Two emitters of opaque squares, fired in no order, which overlap in columns. The lower of two must cover the higher.
fn sorted(bench: &mut Bench) -> Result<Finding> {
    let color = |cell: UVec2| (cell.x + cell.y) % 3;
    let picture = bench.picture(bench.options(Sim::Gpu), move |cx| {
        let look = Look {
            colors: COLORS.map(|[r, g, b]| Ramp::constant(Color::rgb8(r, g, b))).into(),
            blend: Blend::Alpha,
            sorts_by_y: true,
            sprites: vec![Image::from_fn(UVec2::splat(8), |_| [255; 4]).into()],
            ..Look::glow(Color::WHITE, 8.0)
        };
        let halves = [0, 1].map(|half| {
            let emitter = Emitter { capacity: 1_024, look: look.clone(), ..Default::default() };
            let emitter = cx.particles.add(emitter);
            let shuffled = (0..1_024).map(|index| (index * 389 + half) % 1_024 * 2 + half);
            let cells = shuffled.map(|index| UVec2::new(index / 64, index % 64));
            let shots = cells.map(|cell| Shot {
                position: cell.as_vec2() * vec2(8.0, 2.0) + 4.0,
                tag: color(cell) as u8,
                ..Default::default()
            });
            cx.particles.fire(emitter, shots);
            emitter
        });
        move |canvas: &mut Canvas| halves.into_iter().for_each(|half| canvas.particles(half))
    })?;
    let expected =
        formula(VIEW, |at| COLORS[color((at / vec2(8.0, 2.0)).as_uvec2()) as usize].map(f32::from));
    compare(&expected, &picture, Tolerance::rounding(3))
}
