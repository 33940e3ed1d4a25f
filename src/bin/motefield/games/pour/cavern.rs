//! The scene that Pour opens on.

use motefield::effect::MatterKind::{Lava, Oil, Sand, Water};
use motefield::prelude::*;
use motefield::render::Drawing;

use super::things::Kind;
use super::{Pour, SCREEN};

const WALLS: [&[[f32; 2]]; 9] = [
    // The lake, and the chute that feeds the wheel.
    &[[14.0, 380.0], [14.0, 660.0], [56.0, 704.0], [660.0, 704.0], [716.0, 640.0], [724.0, 530.0]],
    &[[0.0, 150.0], [250.0, 176.0]],
    // The hourglass, and its shelf.
    &[[820.0, 110.0], [820.0, 220.0], [896.0, 310.0]],
    &[[1_000.0, 110.0], [1_000.0, 220.0], [924.0, 310.0]],
    &[[800.0, 440.0], [820.0, 466.0], [1_000.0, 466.0], [1_020.0, 440.0]],
    // The lava's ledges, and its cauldron.
    &[[1_280.0, 160.0], [1_160.0, 200.0]],
    &[[1_060.0, 270.0], [1_090.0, 310.0], [1_190.0, 350.0]],
    &[[1_280.0, 410.0], [1_170.0, 470.0]],
    &[
        [1_266.0, 520.0],
        [1_266.0, 660.0],
        [1_224.0, 704.0],
        [920.0, 704.0],
        [872.0, 660.0],
        [856.0, 590.0],
    ],
];

pub fn furnish(pour: &mut Pour, particles: &mut Particles) {
    let Pour { pools, physics, walls, things, .. } = pour;
    for corners in WALLS {
        walls.build(physics, &Vec::from_iter(corners.iter().copied().map(Vec2::from)));
    }
    let area = |x, y, width, height| Rect::new(vec2(x, y), vec2(width, height));
    let stores = [
        (Water, area(24.0, 520.0, 684.0, 110.0), Vec2::ZERO),
        (Water, area(60.0, 640.0, 600.0, 56.0), Vec2::ZERO),
        (Water, area(0.0, 116.0, 250.0, 26.0), vec2(200.0, 20.0)),
        (Oil, area(30.0, 440.0, 60.0, 50.0), Vec2::ZERO),
        (Sand, area(828.0, 96.0, 164.0, 124.0), Vec2::ZERO),
        (Sand, area(866.0, 220.0, 88.0, 44.0), Vec2::ZERO),
        (Lava, area(900.0, 600.0, 340.0, 74.0), Vec2::ZERO),
        (Lava, area(1_170.0, 120.0, 100.0, 30.0), vec2(-60.0, 0.0)),
    ];
    stores
        .into_iter()
        .for_each(|(kind, area, velocity)| pools.fill(particles, kind, area, velocity));
    pools.open_spring(particles, Water, area(-14.0, 112.0, 6.0, 26.0), vec2(240.0, 0.0));
    pools.open_spring(particles, Lava, area(1_222.0, -14.0, 14.0, 6.0), vec2(0.0, 110.0));
    things.add(physics, Kind::Wheel, vec2(396.0, 380.0));
    things.add(physics, Kind::Boat, vec2(200.0, 508.0));
    things.add(physics, Kind::Crate, vec2(310.0, 480.0));
}

/// A tiled wall, whose lines show how the water bends the light.
pub fn backdrop() -> Drawing {
    const TILE: Vec2 = vec2(64.0, 40.0);
    Drawing::new(SCREEN.size(), |layer| {
        layer.rect(SCREEN, Color::hex(0x090c1a));
        let mut rng = Rng::new(1);
        for (row, column) in (0..18).flat_map(|row| (0..21).map(move |column| (row, column))) {
            let corner = vec2(column as f32 - (row % 2) as f32 / 2.0, row as f32) * TILE;
            let color = Color::hex(0x1c2644).lerp(Color::hex(0x2e2038), corner.x / SCREEN.max.x);
            let light = rng.range(0.8..1.15) * (0.75 + 0.75 * corner.y / SCREEN.max.y);
            layer.rect(Rect::new(corner, TILE).grown(-1.5), color.brightened(light)).rounded(5.0);
        }
        let moonlight = Color::hex(0x4070c0);
        layer
            .radial_gradient(
                vec2(420.0, 420.0),
                620.0,
                [(0.0, moonlight.faded(0.2)), (1.0, moonlight.faded(0.0))],
            )
            .additive();
    })
}
