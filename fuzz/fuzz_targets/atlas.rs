//! Any bytes as an atlas. One that opens must give every frame and animation.

#![no_main]

use std::sync::LazyLock;

use motefield::prelude::*;

static SHEET: LazyLock<Image> = LazyLock::new(|| Image::from_fn([2048; 2].into(), |_| [99; 4]));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(atlas) = Atlas::parse(data, &SHEET) else { return };
    let mut layer = Layer::default();
    for frame in atlas.frames() {
        let sprite = atlas.sprite(&frame.name).unwrap();
        layer.sprite(&sprite, Vec2::ZERO).size(Vec2::splat(50.0)).keep_ends(2, 2, 2, 2);
        if sprite.size().max_element() < 32 {
            assert_eq!(sprite.to_image().size(), sprite.size());
        }
    }
    for clip in atlas.animations().filter_map(|name| atlas.clip(name).ok()) {
        for seconds in [0.0, 0.35, 1e6] {
            layer.sprite(clip.at(seconds), Vec2::ZERO);
        }
    }
});
