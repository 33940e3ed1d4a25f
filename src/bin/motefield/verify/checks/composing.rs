//! Batches, blends, mipmaps, paths, masks, viewports and a game's shaders, each against its formula.

use motefield::Result;
use motefield::math::{UVec2, uvec2};
use motefield::prelude::*;
use motefield::render::{Cap, Join, Vertex};

use super::pictures::{ANTI_ALIASED, column, drawn, slope, slope_image};
use super::{Bench, Check, Finding, VIEW, formula};
use crate::verify::compare::{Tolerance, compare};

pub fn checks() -> impl Iterator<Item = Check> {
    [
        Check::new("picture: one batch", batch),
        Check::new("picture: multiply and screen", blends),
        Check::new("picture: mipmaps", mipmaps),
        Check::new("picture: paths", paths),
        Check::new("picture: meshes", meshes),
        Check::new("picture: clips and masks", masks),
        Check::new("picture: viewports", viewports),
        Check::new("picture: shader inputs", shader_inputs),
    ]
    .into_iter()
}

fn area(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect::new(vec2(x, y), vec2(width, height))
}

/// Cells of 16 pixels, each a sprite with a bar over it, from sheets that make their page grow several times.
fn batch(bench: &mut Bench) -> Result<Finding> {
    let level = |sheet: u32, at: UVec2| [at.x * 16, at.y * 16, sheet * 30].map(|it| it as u8);
    let sheets: [_; 8] = std::array::from_fn(|sheet| {
        let sheet = sheet as u32;
        let image = Image::from_fn(UVec2::splat(20 + 90 * sheet), |at| {
            let [r, g, b] = level(sheet, at % 16);
            [r, g, b, 255]
        });
        Sprite::from(image).part(UVec2::ZERO, UVec2::splat(16))
    });
    let picture = drawn(bench, move |canvas| {
        for index in 0..128 {
            let corner = (uvec2(index % 16, index / 16) * 16).as_vec2();
            let filter = if index % 3 == 0 { Filter::Nearest } else { Filter::Linear };
            canvas.sprite(&sheets[index as usize % 7 + 1], corner + 8.0).filter(filter);
            canvas.rect(Rect::new(corner + 2.0, vec2(12.0, 3.0)), Color::WHITE);
            canvas.sprite(&sheets[0].part(UVec2::ZERO, UVec2::splat(4)), corner + 2.0);
        }
    })?;
    let expected = formula(VIEW, |at| {
        let (cell, local) = (at.as_uvec2() / 16, at.as_uvec2() % 16);
        match local {
            UVec2 { x: ..4, y: ..4 } => level(0, local),
            UVec2 { x: 2..14, y: 2..5 } => [255; 3],
            _ => level((cell.y * 16 + cell.x) % 7 + 1, local),
        }
        .map(f32::from)
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

/// Bands over a ramp: both blends in the field, and then both on the HUD.
fn blends(bench: &mut Bench) -> Result<Finding> {
    const INK: [u8; 3] = [255, 128, 20];
    let picture = drawn(bench, |canvas| {
        let band = |index: f32| area(0.0, 32.0 * index, VIEW.x, 32.0);
        let ink = Color::rgb8(INK[0], INK[1], INK[2]).faded(0.75);
        canvas.field = Some(Rect::new(Vec2::ZERO, VIEW));
        (0..=u8::MAX).for_each(|x| _ = canvas.rect(column(x, 0.0, VIEW.y), Color::rgb8(x, x, x)));
        canvas.rect(band(0.0), ink).blend(Blend::Multiply);
        canvas.rect(band(1.0), ink).blend(Blend::Screen);
        canvas.hud().rect(band(2.0), ink).blend(Blend::Multiply);
        canvas.hud().rect(band(3.0), ink).blend(Blend::Screen);
    })?;
    let expected = formula(VIEW, |at| {
        let under = at.x.floor();
        INK.map(|ink| {
            let (ink, is_screen) = (f32::from(ink), at.y % 64.0 >= 32.0);
            under.lerp(
                if is_screen { under + ink - under * ink / 255.0 } else { under * ink / 255.0 },
                0.75,
            )
        })
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// A frame of fine red checks, between blue ones and at no round place, is an even red at any small size.
fn mipmaps(bench: &mut Bench) -> Result<Finding> {
    const SIZES: [f32; 4] = [52.0, 44.0, 20.0, 6.0];
    let (corner, size) = (uvec2(37, 21), UVec2::splat(150));
    let sheet = Image::from_fn(UVec2::splat(230), |at| {
        match at.cmpge(corner).all() && at.cmplt(corner + size).all() {
            true => [if (at.x + at.y).is_multiple_of(2) { 240 } else { 0 }, 0, 0, 255],
            false => [0, 0, 255, 255],
        }
    });
    let frame = Sprite::from(sheet).part(corner, size);
    let picture = drawn(bench, move |canvas| {
        for (x, size) in [32.0, 96.0, 160.0, 224.0].into_iter().zip(SIZES) {
            canvas.sprite(&frame, vec2(x, 64.0)).size(Vec2::splat(size));
        }
    })?;
    let expected = formula(VIEW, |at| {
        let reach = (vec2(at.x % 64.0 - 32.0, at.y - 64.0)).abs().max_element();
        [if reach < SIZES[at.x as usize / 64] / 2.0 { 120.0 } else { 0.0 }, 0.0, 0.0]
    });
    compare(&expected, &picture, Tolerance::rounding(2))
}

/// A ring, and a half-clear line that crosses itself and must be as even there as elsewhere.
fn paths(bench: &mut Bench) -> Result<Finding> {
    let (middle, points) = (
        vec2(60.3, 64.0),
        [vec2(140.0, 20.0), vec2(236.0, 104.0), vec2(236.0, 20.0), vec2(140.0, 108.0)],
    );
    let picture = drawn(bench, move |canvas| {
        canvas.arc(middle, 40.0, 0.0..std::f32::consts::TAU, 9.0, Color::rgb8(128, 0, 0));
        canvas
            .polyline(&points, 10.0, Color::rgb8(0, 128, 0).faded(0.5))
            .join(Join::Round)
            .cap(Cap::Round);
    })?;
    let expected = formula(VIEW, |at| {
        let to_side = |&[start, end]: &[Vec2; 2]| {
            at.distance(start.lerp(
                end,
                ((at - start).dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0),
            ))
        };
        let to_line = points.array_windows().map(to_side).fold(f32::MAX, f32::min);
        let [ring, line] = [(at.distance(middle) - 40.0).abs() - 4.5, to_line - 5.0]
            .map(|it| (0.5 - it).clamp(0.0, 1.0));
        [128.0 * ring, 64.0 * line, 0.0]
    });
    // A curve is cut into lines that stray by up to a fifth of a pixel.
    compare(&expected, &picture, Tolerance { worst: 36, ..ANTI_ALIASED })
}

/// A square of blended colours, one that shows an image, and a strip that repeats it.
fn meshes(bench: &mut Bench) -> Result<Finding> {
    const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    const INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];
    let image = slope_image(255);
    let picture = drawn(bench, move |canvas| {
        let colored = CORNERS
            .map(|it| Vertex::colored(it * 128.0, Color { r: it.x, g: it.y, b: 0.2, a: 1.0 }));
        canvas.mesh(&colored, &INDICES);
        canvas
            .mesh(&CORNERS.map(|it| Vertex::textured(it * vec2(128.0, 64.0), it)), &INDICES)
            .texture(&image)
            .at(vec2(128.0, 0.0));
        let strip =
            CORNERS.map(|it| Vertex::textured(it * vec2(128.0, 64.0), it * vec2(4.0, 2.0) - 7.0));
        canvas.mesh(&strip, &INDICES).tiled(&image).filter(Filter::Nearest).at(vec2(128.0, 64.0));
    })?;
    let expected = formula(VIEW, |at| match at - vec2(128.0, 0.0) {
        Vec2 { x: ..0.0, .. } => [at.x * 255.0 / 128.0, at.y * 255.0 / 128.0, 51.0],
        local @ Vec2 { y: ..64.0, .. } => {
            slope((local / vec2(8.0, 4.0) - 0.5).clamp(Vec2::ZERO, Vec2::splat(15.0)))
        }
        local => slope((local / 2.0).floor() % 16.0),
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// Red within two clips, green through a half-clear disc, and blue round a hole, under a camera that has moved.
fn masks(bench: &mut Bench) -> Result<Finding> {
    const SHIFT: Vec2 = vec2(300.0, -70.0);
    let (disc, hole) = (vec2(130.0, 60.0), vec2(215.5, 70.0));
    let picture = drawn(bench, move |canvas| {
        canvas.camera.center += SHIFT;
        let everything = canvas.visible();
        canvas.with_clip(area(10.0, 10.0, 60.0, 80.0).moved(SHIFT), |canvas| {
            canvas.with_clip(area(30.0, 0.0, 99.0, 50.0).moved(SHIFT), |canvas| {
                _ = canvas.rect(everything, Color::hex(0xff0000))
            });
        });
        canvas.with_mask(
            |mask| _ = mask.circle(disc + SHIFT, 40.0, Color::WHITE.faded(0.5)),
            |canvas| _ = canvas.rect(everything, Color::hex(0x00ff00)),
        );
        canvas.hud().with_cutout(
            |holes| _ = holes.circle(hole, 20.0, Color::BLACK),
            |hud| _ = hud.rect(area(180.0, 20.0, 70.0, 100.0), Color::hex(0x0000ff)),
        );
    })?;
    let expected = formula(VIEW, |at| {
        let within =
            |center: Vec2, radius: f32| (radius + 0.5 - at.distance(center)).clamp(0.0, 1.0);
        let [red, blue] = [area(30.0, 10.0, 40.0, 40.0), area(180.0, 20.0, 70.0, 100.0)]
            .map(|it| f32::from(it.contains(at)));
        [red, within(disc, 40.0) / 2.0, blue * (1.0 - within(hole, 20.0))].map(|it| it * 255.0)
    });
    compare(&expected, &picture, ANTI_ALIASED)
}

/// One ground through two cameras, side by side, with a bar on the second's own HUD.
fn viewports(bench: &mut Bench) -> Result<Finding> {
    const CAMERAS: [Camera; 2] =
        [Camera::at(vec2(100.0, 90.0)), Camera { center: vec2(150.0, 120.0), zoom: 2.0 }];
    let ground = |at: Vec2| [at.x, at.y, (at.x + at.y) / 4.0];
    let image = formula(Vec2::splat(256.0), ground);
    let picture = drawn(bench, move |canvas| {
        for (left, camera) in [0.0, 128.0].into_iter().zip(CAMERAS) {
            canvas.viewport(area(left, 0.0, 128.0, 128.0), |canvas| {
                canvas.camera = camera;
                canvas.sprite(&image, Vec2::splat(128.0));
                canvas.hud().rect(area(-20.0, 0.0, left, 8.0), Color::WHITE);
            });
        }
    })?;
    let expected = formula(VIEW, |at| match area(128.0, 0.0, 108.0, 8.0).contains(at) {
        true => [255.0; 3],
        false => ground(CAMERAS[at.x as usize / 128].to_world(at % 128.0, Vec2::splat(128.0))),
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}

/// A sprite that is coloured by a struct and two textures, and then two post passes whose order matters.
fn shader_inputs(bench: &mut Bench) -> Result<Finding> {
    const MIX: &str = "
        struct Mix { amount: f32, glow: vec3f, shifts: array<vec4i, 2> }
        var<uniform> own: Mix;
        var first: texture_2d<f32>;
        var second: texture_2d<f32>;
        fn shade(in: Fragment) -> vec4f {
            let red = textureLoad(first, (vec2i(in.pixel) + own.shifts[1].xy) & vec2(15), 0).r;
            let green = texture_tiled(second, in.pixel / 16.0).g;
            return vec4(vec3(red, green, 0.0) * own.amount + own.glow, 1.0);
        }";
    const SCALE: &str =
        "fn shade(in: Fragment) -> vec4f { return sample(in.uv) * in.params.x + in.params.y; }";
    let (image, scale) = (slope_image(255), Shader::new("scale.wgsl", SCALE)?);
    let mix = Shader::new("mix.wgsl", MIX)?
        .with("first", &image)
        .with("second", &image)
        .with("amount", 0.5);
    let mix = mix.with("glow", Color::rgb8(0, 10, 100)).with("shifts", [0, 0, 0, 0, 5, 0]);
    let picture = drawn(bench, move |canvas| {
        canvas.sprite(&image, VIEW / 2.0).size(VIEW).shader(&mix, [0.0; 4]);
        canvas.post(&scale, [1.0, 0.2, 0.0, 0.0]);
        canvas.add_post(&scale, [0.5, 0.0, 0.0, 0.0]);
    })?;
    let expected = formula(VIEW, |at| {
        let [red, green] = [at + vec2(5.0, 0.0), at].map(|it| slope(it.floor() % 16.0));
        [red[0] / 2.0, green[1] / 2.0 + 10.0, 100.0].map(|level| (level + 51.0) / 2.0)
    });
    compare(&expected, &picture, Tolerance::rounding(3))
}
