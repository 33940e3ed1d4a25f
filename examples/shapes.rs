//! Polygons, strokes, arcs, curves and a textured mesh.

use std::f32::consts::{FRAC_PI_2, TAU};

use motefield::prelude::*;
use motefield::render::{Cap, Join, Path, Vertex};

fn main() -> motefield::Result<()> {
    let star: Vec<_> = (0..10u8)
        .map(|it| direction(f32::from(it) * TAU / 10.0) * [110.0, 45.0][usize::from(it % 2)])
        .collect();
    let heart = Path::new(vec2(0.0, 90.0))
        .cubic_to(vec2(-170.0, -20.0), vec2(-60.0, -130.0), vec2(0.0, -45.0))
        .cubic_to(vec2(60.0, -130.0), vec2(170.0, -20.0), vec2(0.0, 90.0))
        .close();
    let cloth = Image::from_fn([64, 64].into(), |at| match (at.x / 32 + at.y / 32) % 2 {
        0 => [240, 240, 250, 255],
        _ => [50, 110, 220, 255],
    });
    let scene = move |canvas: &mut Canvas| {
        let seconds = canvas.frame().time.as_secs_f32();
        canvas.background = Color::hex(0x1c2230);
        canvas.polygon(&star, Color::hex(0xffd060)).at(vec2(240.0, 190.0)).rotated(seconds / 2.0);
        canvas.path(&heart, Color::hex(0xe84868)).at(vec2(640.0, 190.0));
        canvas.path(&heart, Color::WHITE).at(vec2(640.0, 190.0)).outline(6.0).join(Join::Round);
        let cooldown = -FRAC_PI_2..-FRAC_PI_2 + TAU * (seconds / 4.0 + 0.7).fract();
        canvas.sector(vec2(1040.0, 190.0), 80.0, cooldown.clone(), Color::hex(0x306858));
        canvas
            .arc(vec2(1040.0, 190.0), 100.0, cooldown, 14.0, Color::hex(0x60e8b0))
            .cap(Cap::Round);

        let zigzag = [
            vec2(0.0, 50.0),
            vec2(90.0, 0.0),
            vec2(180.0, 50.0),
            vec2(270.0, 0.0),
            vec2(360.0, 50.0),
        ];
        for (y, join, cap) in [
            (410.0, Join::Miter, Cap::Butt),
            (490.0, Join::Round, Cap::Round),
            (570.0, Join::Bevel, Cap::Square),
        ] {
            canvas
                .polyline(&zigzag, 24.0, Color::hex(0x90b8ff).faded(0.7))
                .join(join)
                .cap(cap)
                .at(vec2(140.0, y));
        }

        let flag = Vec::from_iter((0..82u8).map(|index| {
            let (across, down) = (f32::from(index / 2) / 40.0, f32::from(index % 2));
            let (wave, slope) = (across * 9.0 - seconds * 4.0).sin_cos();
            let position = vec2(across * 440.0, down * 200.0 + wave * across * 30.0);
            Vertex {
                position,
                uv: vec2(across * 4.0, down * 2.0),
                color: Color::WHITE.brightened(0.8 + 0.2 * slope),
            }
        }));
        let indices = Vec::from_iter((0..80).flat_map(|first| first..first + 3));
        canvas.mesh(&flag, &indices).tiled(&cloth).at(vec2(680.0, 410.0));
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
