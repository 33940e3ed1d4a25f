//! Each way of drawing, against its formula if it has one.

use std::f32::consts::FRAC_PI_2;
use std::path::Path;

use motefield::Result;
use motefield::asset::Map;
use motefield::math::{UVec2, uvec2};
use motefield::particles::Sim;
use motefield::prelude::*;

use super::{Bench, Check, Finding, VIEW, formula};
use crate::games::asset;
use crate::verify::compare::{Tolerance, compare};

/// Vulkan may place a corner, or a point between two texels, to only a sixteenth of a pixel.
pub const ANTI_ALIASED: Tolerance = Tolerance { worst: 18, mean: 0.75, edges_move: false };

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::new("picture: srgb", srgb),
        Check::new("picture: blending", blending),
        Check::new("picture: sprites", sprites),
        Check::new("picture: shapes", shapes),
        Check::new("picture: radial gradient", gradient),
        Check::new("picture: field and camera", camera),
        Check::new("picture: tone map", tone_map),
        Check::new("picture: tiles", tiles),
        Check::new("picture: text", text),
        Check::new("picture: bloom", bloom),
    ]
    .into_iter()
}

pub fn drawn(bench: &mut Bench, draw: impl Fn(&mut Canvas) + 'static) -> Result<Image> {
    bench.picture(bench.options(Sim::Cpu), |_| draw)
}

pub fn column(x: u8, top: f32, height: f32) -> Rect {
    Rect::new(vec2(x.into(), top), vec2(1.0, height))
}

/// Every level, through the field and on the HUD.
pub fn ramps(canvas: &mut Canvas) {
    canvas.field = Some(Rect::new(Vec2::ZERO, VIEW));
    for level in 0..=u8::MAX {
        canvas.rect(column(level, 0.0, 64.0), Color::rgb8(level, !level, level));
        canvas.hud().rect(column(level, 64.0, 64.0), Color::rgb8(level, level, !level));
    }
}

pub fn ramps_formula() -> Image {
    formula(VIEW, |at| {
        let (level, opposite) = (at.x.floor(), 255.0 - at.x.floor());
        if at.y < 64.0 { [level, opposite, level] } else { [level, level, opposite] }
    })
}

/// A level is encoded exactly once, whether the target encodes or not.
fn srgb(bench: &mut Bench) -> Result<Finding> {
    let mut on = |srgb_target| {
        let mut options = bench.options(Sim::Cpu);
        options.gpu.srgb_target = srgb_target;
        compare(&ramps_formula(), &bench.picture(options, |_| ramps)?, Tolerance::rounding(1))
    };
    Ok(on(false)?.and(on(true)?))
}

/// Bands over a ramp: a quarter of red, added light, and light beyond white under half of black.
fn blending(bench: &mut Bench) -> Result<Finding> {
    let picture = drawn(bench, |canvas| {
        let band = |index: f32| Rect::new(vec2(0.0, 32.0 * index), vec2(VIEW.x, 32.0));
        (0..=u8::MAX).for_each(|x| _ = canvas.rect(column(x, 0.0, VIEW.y), Color::rgb8(x, x, x)));
        canvas.rect(band(0.0), Color::rgb8(255, 0, 0).faded(0.25));
        canvas.rect(band(1.0), Color::rgb8(16, 64, 200)).additive();
        canvas.rect(band(2.0), Color::rgb8(200, 200, 0)).additive();
        canvas.rect(band(2.0), Color::BLACK.faded(0.5));
        canvas.hud().rect(band(3.0), Color::rgb8(0, 255, 100).faded(0.6));
    })?;
    let expected = formula(VIEW, |at| {
        let under = at.x.floor();
        match (at.y / 32.0) as u32 {
            0 => [255.0, 0.0, 0.0].map(|over| under.lerp(over, 0.25)),
            1 => [16.0, 64.0, 200.0].map(|light| under + light),
            2 => [200.0, 200.0, 0.0].map(|light| (under + light) / 2.0),
            _ => [0.0, 255.0, 100.0].map(|over| under.lerp(over, 0.6)),
        }
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

/// Linear along each axis, so that filtering has a simple formula, and unlike its own mirror images.
pub fn slope(texel: Vec2) -> [f32; 3] {
    [texel.x * 16.0, texel.y * 16.0, 240.0 - texel.x * 6.0 - texel.y * 9.0]
}

pub fn slope_image(alpha: u8) -> Image {
    Image::from_fn(UVec2::splat(16), |at| {
        let [r, g, b] = slope(at.as_vec2()).map(|level| level as u8);
        [r, g, b, alpha]
    })
}

/// Eight cells of 64 pixels, each with the same image drawn another way.
fn sprites(bench: &mut Bench) -> Result<Finding> {
    let (solid, half) = (slope_image(255), slope_image(128));
    let picture = drawn(bench, move |canvas| {
        let cell = |index: u8| vec2((index % 4).into(), (index / 4).into()) * 64.0 + 32.0;
        canvas.filter = Some(Filter::Nearest);
        canvas.sprite(&solid, cell(0)).scale(4.0);
        canvas.sprite(&solid, cell(1)).scale(4.0).flip_x(true);
        canvas.sprite(&solid, cell(2)).scale(4.0).rotated(FRAC_PI_2);
        canvas.sprite(&solid, cell(3)).scale(4.0).filter(Filter::Linear);
        canvas.sprite(&solid, cell(4)).scale(4.0).tint(Color::rgb8(255, 0, 255).faded(0.5));
        canvas.sprite(&half, cell(5)).scale(4.0);
        canvas.sprite(&solid, cell(6));
        // Nothing of its neighbours may come in at the edges of a part.
        let part = Sprite::from(solid.clone()).part(uvec2(4, 8), uvec2(2, 2));
        canvas.sprite(&part, cell(7)).scale(32.0).filter(Filter::Linear);
    })?;
    let expected = formula(VIEW, |at| {
        let (cell, local) = ((at / 64.0).as_uvec2(), at % 64.0);
        let texel = (local / 4.0).floor();
        let between = |scale: f32, last: f32| (local / scale - 0.5).map(|it| it.clamp(0.0, last));
        match cell.y * 4 + cell.x {
            0 => slope(texel),
            1 => slope(vec2(15.0 - texel.x, texel.y)),
            2 => slope(vec2(texel.y, 15.0 - texel.x)),
            3 => slope(between(4.0, 15.0)),
            4 => [slope(texel)[0] / 2.0, 0.0, slope(texel)[2] / 2.0],
            5 => slope(texel).map(|level| level * 128.0 / 255.0),
            6 if (local - 32.0).abs().max_element() < 8.0 => slope(local.floor() - 24.0),
            6 => [0.0; 3],
            _ => slope(vec2(4.0, 8.0) + between(32.0, 1.0)),
        }
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

fn shapes(bench: &mut Bench) -> Result<Finding> {
    let (disc, ring, start, end) =
        (vec2(50.3, 60.7), vec2(130.0, 64.0), vec2(185.0, 20.0), vec2(240.0, 110.0));
    let picture = drawn(bench, move |canvas| {
        canvas.circle(disc, 40.0, Color::rgb8(255, 0, 0));
        canvas.circle(ring, 30.0, Color::rgb8(0, 255, 0)).outline(3.0);
        canvas.line(start, end, 6.0, Color::rgb8(0, 0, 255));
    })?;
    let expected = formula(VIEW, |at| {
        let along = ((at - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
        let outside = [
            at.distance(disc) - 40.0,
            (at.distance(ring) - 30.0).abs() - 1.5,
            at.distance(start.lerp(end, along)) - 3.0,
        ];
        outside.map(|distance| 255.0 * (0.5 - distance).clamp(0.0, 1.0))
    });
    compare(&expected, &picture, ANTI_ALIASED)
}

fn gradient(bench: &mut Bench) -> Result<Finding> {
    const STOPS: [[u8; 3]; 3] = [[250, 240, 200], [30, 136, 168], [0, 0, 0]];
    let picture = drawn(bench, |canvas| {
        let [inner, middle, outer] = STOPS.map(|[r, g, b]| Color::rgb8(r, g, b));
        let stops = [(0.0, inner), (0.5, middle), (1.0, outer)];
        canvas.radial_gradient(VIEW / 2.0, 120.0, stops).inner_radius(20.0);
    })?;
    let expected = formula(VIEW, |at| {
        let share = ((at.distance(VIEW / 2.0) - 20.0) / 50.0).clamp(0.0, 2.0);
        let first = usize::from(share >= 1.0);
        let level = |stop: usize, channel: usize| f32::from(STOPS[stop][channel]);
        [0, 1, 2].map(|it| level(first, it).lerp(level(first + 1, it), share - first as f32))
    });
    // One step is its dither.
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// A field that is larger than the view, under a camera that pans and zooms, in a letterbox.
fn camera(bench: &mut Bench) -> Result<Finding> {
    let (center, zoom, window) = (vec2(190.25, 150.5), 2.5, vec2(256.0, 160.0));
    let ground = |at: Vec2| [at.x * 2.0 - 260.0, at.y * 4.0 - 480.0, (at.x + at.y) / 2.0];
    let image = formula(Vec2::splat(320.0), ground);
    let options = Options { size: Some(window.as_uvec2()), ..bench.options(Sim::Cpu) };
    let picture = bench.picture(options, move |_| {
        move |canvas: &mut Canvas| {
            canvas.field = Some(Rect::new(Vec2::ZERO, Vec2::splat(320.0)));
            canvas.camera = Camera { center, zoom };
            canvas.sprite(&image, Vec2::splat(160.0));
        }
    })?;
    let expected = formula(window, |at| {
        let offset = at - window / 2.0;
        if offset.y.abs() < VIEW.y / 2.0 { ground(center + offset / zoom) } else { [0.0; 3] }
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// Red from black to four times white.
fn tone_map(bench: &mut Bench) -> Result<Finding> {
    let picture = drawn(bench, |canvas| {
        canvas.tone_map = true;
        for x in 0..=u8::MAX {
            canvas.rect(column(x, 0.0, VIEW.y), Color::rgb8(x, 0, 0).brightened(4.0));
        }
    })?;
    let expected = formula(VIEW, |at| {
        let red = at.x.floor() * 4.0 / 255.0;
        let spill = 0.2 * (red - 1.0).max(0.0);
        [red + spill, spill, spill].map(|light| {
            let excess = (light - 0.8).max(0.0);
            255.0 * (light.min(0.8) + 0.2 * excess / (excess + 0.2))
        })
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

/// A map of four tiles, some flipped, under a camera that is between its cells.
fn tiles(bench: &mut Bench) -> Result<Finding> {
    const FLIP_X: u32 = 1 << 31;
    let tile_at =
        |cell: UVec2| ((cell.x * 7 + cell.y * 3) % 4, (cell.x + cell.y).is_multiple_of(3));
    let cells = (0..20 * 40).map(|index| tile_at(uvec2(index % 40, index / 40)));
    let cells: String =
        cells.map(|(tile, flips)| format!("{},", tile + 1 + FLIP_X * u32::from(flips))).collect();
    let text = format!(
        r#"<map orientation="orthogonal" width="40" height="20" tilewidth="8" tileheight="8">
            <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/></tileset>
            <layer width="40" height="20"><data encoding="csv">{cells}</data></layer>
        </map>"#
    );
    let open = |path: &Path| match path.ends_with("tiles.png") {
        true => slope_image(255).to_png(),
        false => Ok(text.clone().into_bytes()),
    };
    let (map, corner) = (Map::read("map.tmx", open)?, vec2(21.0, 13.0));
    let picture = drawn(bench, move |canvas| {
        canvas.camera.center += corner;
        canvas.map(&map, 0.0);
    })?;
    let expected = formula(VIEW, |at| {
        let world = (at + corner).as_uvec2();
        let ((tile, flips), local) = (tile_at(world / 8), world % 8);
        let local = uvec2(if flips { 7 - local.x } else { local.x }, local.y);
        slope((uvec2(tile % 2, tile / 2) * 8 + local).as_vec2())
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

fn text(bench: &mut Bench) -> Result<Finding> {
    let picture = drawn(bench, |canvas| {
        canvas.background = Color::hex(0x203048);
        // A size of 32 would put a glyph exactly between two of its quarter-pixel positions.
        canvas.text("Motefield 0123", vec2(8.0, 4.0)).size(31.0).bold();
        canvas.text("Größe, ψυχή, поле: small print", vec2(8.0, 52.0)).size(13.0);
        canvas.hud().text("HUD", vec2(8.0, 72.0)).size(40.0).color(Color::hex(0xffe080).faded(0.6));
    })?;
    compare(&Image::decode(asset!("verify/text.png"))?, &picture, ANTI_ALIASED)
}

fn bloom(bench: &mut Bench) -> Result<Finding> {
    let mut options = bench.options(Sim::Cpu);
    options.preferences.bloom = Some(true);
    let picture = bench.picture(options, |_| {
        |canvas: &mut Canvas| {
            canvas.bloom = 1.0;
            for (x, color) in [(40.0, 0xff3010), (110.0, 0x2080ff), (190.0, 0x101010)] {
                canvas.rect(Rect::new(vec2(x, 52.0), Vec2::splat(24.0)), Color::hex(color));
            }
        }
    })?;
    // It is stored ten times on its way.
    compare(&Image::decode(asset!("verify/bloom.png"))?, &picture, Tolerance::rounding(6))
}
