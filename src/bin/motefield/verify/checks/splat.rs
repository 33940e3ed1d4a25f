//! Sums of very many particles, against their formulas.

use motefield::Result;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::DrawMethod;

use super::{Bench, Check, Finding, VIEW, formula};
use crate::verify::compare::{Tolerance, compare};

/// More than one page of the GPU's holds.
const CROWD: u32 = 1_100_000;

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::computing("exact: contact sums", contact_sums),
        Check::computing("exact: splat sums", |bench| piles(bench, |pile| pile % 64)),
        // Far past the 1023 levels of a cell, where a wrap or a carry would show.
        Check::computing("exact: splat saturation", |bench| piles(bench, |pile| pile * 34)),
        Check::computing("exact: splat sizes and covers", covers),
    ]
    .into_iter()
}

/// At the edge of the world, where their positions add up to far more than 32 bits.
fn contact_sums(bench: &mut Bench) -> Result<Finding> {
    let (simulation, corner, id) = (bench.simulation()?, vec2(15_990.0, -15_990.5), ColliderId(0));
    simulation.restart(0);
    let source = Source::new(corner);
    let crowd = Emitter { capacity: CROWD, burst: CROWD, source, ..Default::default() };
    let crowd = simulation.particles_mut().add(crowd);
    simulation.particles_mut().collide(crowd, id, Circle::new(corner, 5.0), Response::Kill);
    (0..2).try_for_each(|_| simulation.step().and_then(|()| simulation.wait()))?;
    let contacts = simulation.particles().contacts(crowd, id);
    let ids: Vec<_> = contacts.hits().iter().map(|hit| hit.id).collect();
    Ok(Finding::judged(
        (contacts.entered, contacts.centroid) == (CROWD, Some(corner))
            && ids.iter().copied().eq(0..8),
        format!(
            "{} of {CROWD} entered, at {:?}; the first were {ids:?}",
            contacts.entered, contacts.centroid
        ),
    ))
}

/// Piles of 2x2 particles, 8 pixels apart, of which pile `n` has `count(n)`.
fn piles(bench: &mut Bench, count: fn(u32) -> u32) -> Result<Finding> {
    const ACROSS: u32 = 32;
    const PILES: u32 = 256;
    const INKS: [[u8; 3]; 4] = [[3, 0, 0], [0, 3, 0], [0, 0, 3], [4, 0, 3]];
    let picture = bench.picture(bench.options(Sim::Gpu), move |cx| {
        let colors = INKS.map(|[r, g, b]| Ramp::constant(Color::rgb8(r, g, b))).into();
        let look = Look { colors, ..Look::default() };
        let capacity = (0..PILES).map(count).sum();
        let emitter = cx.particles.add(Emitter { capacity, look, ..Default::default() });
        for pile in 0..PILES {
            let at = vec2((pile % ACROSS) as f32, (pile / ACROSS) as f32) * vec2(8.0, 16.0) + 4.0;
            let source = Source { tag: (pile % 4) as u8, ..Source::new(at) };
            cx.particles.emit(emitter, &source, count(pile));
        }
        move |canvas: &mut Canvas| canvas.particles_by(emitter, DrawMethod::Splat)
    })?;
    let expected = formula(VIEW, |at| {
        let (cell, within) = ((at / vec2(8.0, 16.0)).as_uvec2(), at % vec2(8.0, 16.0));
        let pile = cell.y * ACROSS + cell.x;
        let count = if (within - 4.0).abs().max_element() < 1.0 { count(pile) } else { 0 };
        INKS[pile as usize % 4].map(|level| f32::from(level) * count as f32)
    });
    // The store may round either way, and each ink is brighter than that, so one lost particle shows.
    compare(&expected, &picture, Tolerance::rounding(1))
}

/// Red, green and blue particles that are 1, 2 and 3 pixels wide, in one splat, with a black bar after each colour.
fn covers(bench: &mut Bench) -> Result<Finding> {
    // Five pixels apart, so that they fall in every part of a tile.
    const PITCH: f32 = 5.0;
    let bar = |index: usize| Rect::new(vec2(30.0 + 40.0 * index as f32, 45.0), vec2(57.0, 20.0));
    let picture = bench.picture(bench.options(Sim::Gpu), move |cx| {
        let emitters = [(0x640000, 1.0), (0x006400, 2.0), (0x000064, 3.0)].map(|(color, size)| {
            let emitter = cx.particles.add(Emitter {
                capacity: 2_000,
                look: Look::glow(Color::hex(color), size),
                ..Default::default()
            });
            for (x, y) in (0..52u8).flat_map(|x| (0..26u8).map(move |y| (x, y))) {
                cx.particles.emit(
                    emitter,
                    &Source::new(vec2(x.into(), y.into()) * PITCH + size / 2.0),
                    1,
                );
            }
            emitter
        });
        move |canvas: &mut Canvas| {
            for (index, &emitter) in emitters.iter().enumerate() {
                canvas.particles_by(emitter, DrawMethod::Splat);
                canvas.rect(bar(index), Color::BLACK);
            }
        }
    })?;
    let expected = formula(VIEW, |at| {
        let is_lit = |index: usize| {
            (at % PITCH).max_element() < index as f32 + 1.0
                && !(index..3).any(|it| bar(it).contains(at))
        };
        [0, 1, 2].map(|index| 100.0 * f32::from(is_lit(index)))
    });
    compare(&expected, &picture, Tolerance::rounding(1))
}
