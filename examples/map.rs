//! A Tiled map from disk, under a camera that drifts across it.

use motefield::asset::Map;
use motefield::prelude::*;

fn main() -> motefield::Result<()> {
    let map = Map::load(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/levels/ember-rain.tmx"))?;
    let scene = move |canvas: &mut Canvas| {
        let (seconds, bounds) = (canvas.frame().time.as_secs_f32(), map.bounds());
        let center = vec2(seconds * 120.0 % bounds.size().x, bounds.max.y);
        canvas.pixel_art = Some(2);
        canvas.camera = Camera::at(center).inside(bounds, canvas.view() / 2.0);
        canvas.map(&map, seconds);
    };
    motefield::run(Options::default(), |_| scene).map(drop)
}
