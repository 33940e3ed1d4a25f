//! Light, against the formula for an open floor, and on the GPU against the CPU.

use motefield::Result;
use motefield::particles::Sim;
use motefield::prelude::*;
use motefield::render::LightQuality;

use super::{Bench, Check, Finding, VIEW, formula};
use crate::verify::compare::{Tolerance, compare};

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::new("picture: light", |bench| behind_a_wall(bench, Sim::Cpu)),
        Check::computing("picture: light from the gpu's particles", |bench| {
            behind_a_wall(bench, Sim::Gpu)
        }),
        Check::new("picture: normal map", normal_map),
    ]
    .into_iter()
}

fn options(bench: &Bench, sim: Sim) -> Options {
    let mut options = bench.options(sim);
    options.preferences.light = Some(LightQuality::Low);
    options
}

/// A red point light and a green clump of particles, each under a black lid, and a wall with only the ambient blue behind it.
fn behind_a_wall(bench: &mut Bench, sim: Sim) -> Result<Finding> {
    const LAMP: Vec2 = vec2(70.0, 60.0);
    const LID: Rect = Rect::new(vec2(50.0, 40.0), vec2(40.0, 40.0));
    const WALL: Rect = Rect::new(vec2(180.0, -99.0), vec2(10.0, 400.0));
    let picture = bench.picture(options(bench, sim), |cx| {
        // 400 particles with an area of 1 and a strength of 1 are a point light with a radius of 8.
        let look = Look { light: 4.0, ..Look::glow(Color::hex(0x00ff00).faded(0.25), 1.0) };
        let clump = cx.particles.add(Emitter {
            capacity: 400,
            burst: 400,
            look,
            source: Source::new(Circle::new(LAMP, 8.0)),
            ..Default::default()
        });
        move |canvas: &mut Canvas| {
            canvas.background = Color::WHITE;
            canvas.lighting = Some(Lighting {
                ambient: Color::rgb8(0, 0, 40),
                reach: f32::INFINITY,
                bounce: 0.0,
            });
            canvas.point_light(LAMP, 10.0, Color::hex(0xff0000));
            canvas.particles(clump);
            canvas.rect(LID, Color::BLACK);
            canvas.rect(WALL, Color::BLACK).blocks_light();
            canvas.rect(WALL.grown(6.0), Color::BLACK);
        }
    })?;
    let expected = formula(VIEW, |at| match at.x {
        _ if LID.contains(at) || WALL.grown(6.0).contains(at) => [0.0; 3],
        ..180.0 => [2_550.0 / at.distance(LAMP), 2_040.0 / at.distance(LAMP), 40.0],
        _ => [0.0, 0.0, 40.0],
    });
    // The cascades' own error is largest along the axes and the diagonals.
    compare(&expected, &picture, Tolerance { worst: 20, mean: 2.0, edges_move: false })
}

/// Under a far beam from the right: a flat sprite, one that leans towards it, and the same one flipped.
fn normal_map(bench: &mut Bench) -> Result<Finding> {
    let [white, flat, leaning] = [[255; 4], [128, 128, 255, 255], [204, 128, 230, 255]]
        .map(|it| Image::from_fn([8, 8].into(), |_| it));
    let picture = bench.picture(options(bench, Sim::Cpu), |_| {
        move |canvas: &mut Canvas| {
            canvas.lighting =
                Some(Lighting { reach: f32::INFINITY, ..Lighting::ambient(Color::rgb8(0, 0, 40)) });
            canvas.cone_light(
                vec2(20_000.0, 64.0),
                std::f32::consts::PI,
                0.1,
                40_000.0,
                Color::rgb8(200, 0, 0),
            );
            for (x, normals, flips) in
                [(32.0, &flat, false), (96.0, &leaning, false), (160.0, &leaning, true)]
            {
                canvas
                    .sprite(&white, vec2(x, 64.0))
                    .size(vec2(64.0, 128.0))
                    .normal_map(normals)
                    .flip_x(flips);
            }
        }
    })?;
    let expected = formula(VIEW, |at| match at.x as usize / 64 {
        3 => [0.0; 3],
        column => [[100.0, 180.0, 0.0][column], 0.0, 40.0],
    });
    compare(&expected, &picture, Tolerance::rounding(4))
}
