//! The scenery: bands that repeat, and clouds that drift.

use motefield::prelude::*;

use super::SCREEN;
use super::art::Art;
use crate::games::place;

/// Each band's top, and its depth where the hamster's is 1.
const BANDS: [(f32, f32); 4] = [(0.0, 0.12), (490.0, 0.45), (624.0, 1.3), (0.0, 1.0)];
/// Further clouds are smaller and fainter, and pass more slowly.
const CLOUD_DEPTHS: [f32; 5] = [0.2, 0.26, 0.34, 0.45, 0.6];
const WIND: f32 = -36.0;

pub struct Forest {
    bands: [Backdrop; 4],
    /// Each in the terms of its own depth.
    clouds: [Vec2; CLOUD_DEPTHS.len()],
    rng: Rng,
}

impl Forest {
    pub fn new(art: &Art, seed: u64) -> Self {
        let mut bands: [_; 4] = std::array::from_fn(|index| {
            let (image, (top, depth)) = (art.bands[index].clone(), BANDS[index]);
            // Fixed to the screen from top to bottom, so that a shake uncovers no edge.
            let top = top - SCREEN.y / 2.0;
            let bottom = top + image.size().y as f32;
            Backdrop { parallax: vec2(depth, 0.0), ..Backdrop::band(image, top, bottom, depth) }
        });
        // Light adds up in any order, so the sky can go over the motes, which saves them a pass.
        bands[0].blend = Blend::Additive;
        let mut rng = Rng::new(!seed);
        let clouds = CLOUD_DEPTHS.map(|_| vec2(rng.range(-700.0..900.0), rng.range(130.0..340.0)));
        Self { bands, clouds, rng }
    }

    pub fn tick(&mut self, view: Rect) {
        for (cloud, depth) in self.clouds.iter_mut().zip(CLOUD_DEPTHS) {
            let (middle, reach) = (view.center().x * depth, SCREEN.x / 2.0 + 180.0);
            cloud.x += WIND * depth * TICK;
            if cloud.x < middle - reach {
                *cloud =
                    vec2(middle + reach + self.rng.range(0.0..500.0), self.rng.range(130.0..340.0));
            }
        }
    }

    pub fn shift_origin(&mut self, origin: Vec2) {
        self.bands.iter_mut().for_each(|band| band.shift_origin(origin));
        self.clouds
            .iter_mut()
            .zip(CLOUD_DEPTHS)
            .for_each(|(cloud, depth)| *cloud -= origin * depth);
    }

    pub fn draw(&self, canvas: &mut Canvas, art: &Art) {
        canvas.backdrop(&self.bands[0]);
        for ((&cloud, depth), sprite) in
            self.clouds.iter().zip(CLOUD_DEPTHS).zip(art.clouds.iter().cycle())
        {
            canvas.parallax(vec2(depth, 1.0), |canvas| {
                let tint = Color::hex(0xc8b8f0).faded(0.06 + 0.25 * depth);
                place(canvas, sprite, cloud).scale(0.3 + 1.5 * depth).tint(tint);
            });
        }
        self.bands[1..].iter().for_each(|band| canvas.backdrop(band));
    }
}
