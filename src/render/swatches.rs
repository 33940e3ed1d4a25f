//! A look as the table that `shaders/draw/particle_look.wgsl` makes quads of.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::pages::PageId;
use super::shown::Shown;
use crate::effect::Variety;
use crate::kernels::{LIFE_STEPS, Picture, Swatch};
use crate::math::Color;
use crate::picture::{Patch, Sprite};

fn swatch(Color { r, g, b, a }: Color, size: f32, rotation: f32) -> Swatch {
    Swatch { color: Vec4::new(r, g, b, a), form: vec2(size, rotation / TAU), ..Default::default() }
}

/// Where an emitter's sheet is, and how it is sampled.
#[derive(Clone, Copy)]
pub struct Sampled {
    pub page: PageId,
    pub corner: Vec2,
    pub style: u32,
}

fn picture(
    Patch { corners, center, extent, is_rotated, width }: Patch,
    Sampled { corner, style, .. }: Sampled,
) -> Picture {
    let (corners, is_rotated) = (corners + Vec4::from((corner, corner)), is_rotated.into());
    Picture { corners, center, extent, is_rotated, width, style, ..Default::default() }
}

/// Adds those of one emitter, and returns where its palette starts.
pub fn push_swatches(
    swatches: &mut Vec<Swatch>,
    shown: Shown,
    sampled: Sampled,
    square: &Sprite,
) -> usize {
    let look = shown.emitter.look;
    let Variety { color, size, rotation } = look.variety;
    swatches.extend([0, 1].map(|end| swatch(color[end], size[end], rotation[end])));
    let first = swatches.len();
    for tag in 0..look.tags() {
        swatches.extend((0..LIFE_STEPS as usize).map(|step| {
            let frame =
                if look.flipbook { step * look.sprites.len() / LIFE_STEPS as usize } else { tag };
            let sprite = look.sprites.get(frame).or(look.sprites.last()).unwrap_or(square);
            let lived = step as f32 / (LIFE_STEPS - 1) as f32;
            let plain =
                swatch(shown.colors(tag).at(lived), look.size.at(lived), look.rotation.at(lived));
            Swatch { picture: picture(sprite.cut.patch(), sampled), ..plain }
        }));
    }
    first
}
