//! A look as a table, and the quad that one particle makes of it: the twin of
//! `shaders/draw/particle_quads.wgsl`.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4, vec2};

use super::instances::Quad;
use super::shown::Shown;
use crate::effect::Variety;
use crate::math::Color;
use crate::math::fixed::{ONE, heading, to_float2};
use crate::math::hash::random_signed;
use crate::particles::cpu::particle::{
    State, first_shade, life, phase_of, shown_age, shown_position, unpack_bend,
};
use crate::particles::splat::{LIFE_STEPS, Palette, SPIN, TRAVEL};
use crate::particles::tables::{EmitterRow, FOR_SIZE, FOR_SPIN, FOR_VARIETY};
use crate::picture::{Patch, Sprite};

/// A look at one step of a life.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Swatch {
    /// With straight alpha.
    color: [f32; 4],
    /// The size, and the rotation in turns.
    form: Vec2,
    padding: [f32; 2],
    picture: Patch,
    more_padding: [f32; 2],
}

impl Swatch {
    fn new(Color { r, g, b, a }: Color, size: f32, rotation: f32) -> Self {
        Self { color: [r, g, b, a], form: vec2(size, rotation / TAU), ..Self::zeroed() }
    }
}

/// Adds those of one emitter, and returns where its palette starts.
pub fn push_swatches(swatches: &mut Vec<Swatch>, shown: Shown, square: &Sprite) -> usize {
    let look = shown.look;
    let Variety { color, size, rotation } = look.variety;
    swatches.extend([0, 1].map(|end| Swatch::new(color[end], size[end], rotation[end])));
    let first = swatches.len();
    for tag in 0..look.tags() {
        swatches.extend((0..LIFE_STEPS as usize).map(|step| {
            let frame =
                if look.flipbook { step * look.sprites.len() / LIFE_STEPS as usize } else { tag };
            let sprite = look.sprites.get(frame).or(look.sprites.last()).unwrap_or(square);
            let lived = step as f32 / (LIFE_STEPS - 1) as f32;
            let plain = Swatch::new(
                shown.colors(tag).at(lived),
                look.size.at(lived),
                look.rotation.at(lived),
            );
            Swatch { picture: sprite.cut.patch(&sprite.image), ..plain }
        }));
    }
    first
}

/// All that one emitter's quads depend on, besides their particles.
pub struct Shading<'a> {
    pub emitter: &'a EmitterRow,
    pub palette: &'a Palette,
    pub swatches: &'a [Swatch],
    pub rewind: i32,
    /// The width of one of the field's pixels.
    pub pixel: f32,
}

impl Shading<'_> {
    pub fn quad_for(&self, state: &State, id: u32) -> Quad {
        let Self { emitter, palette, swatches, .. } = *self;
        let lived = match palette.cycles {
            0 => (shown_age(state) as f32 / life(emitter, id).max(1) as f32).min(1.0),
            _ => (phase_of(palette, id) >> 16) as f32 / 65_536.0,
        };
        let (first, steps) = (first_shade(palette, state), lived * (LIFE_STEPS - 1) as f32);
        let passed = (steps as u32).min(LIFE_STEPS - 2);
        let [before, after] = [0, 1].map(|next| &swatches[(first + passed + next) as usize]);
        let t = steps - passed as f32;
        let mut color = Vec4::from(before.color).lerp(after.color.into(), t);
        let mut form = before.form.lerp(after.form, t);
        if palette.varies != 0 {
            let [birth, death] = [0, 1].map(|end| self.oddity(first, end, id));
            color = (color + birth.0.lerp(death.0, lived)).max(Vec4::ZERO);
            form += birth.1.lerp(death.1, lived);
        }
        let picture = &swatches
            [(first + ((lived * LIFE_STEPS as f32) as u32).min(LIFE_STEPS - 1)) as usize]
            .picture;

        let size = (form.x * (1.0 + palette.size_spread * self.luck(id, FOR_SIZE))).max(0.0);
        // A quad under a pixel wide would come and go, so it is drawn a pixel wide and fainter.
        let shown = size.max(self.pixel);
        let opacity = color.w.clamp(0.0, 1.0) * (size * size / (shown * shown));
        let travel = to_float2(state.velocity + unpack_bend(state.bend));
        let position = shown_position(emitter, state, self.rewind).wrapping_add(palette.shift);
        let placed = Quad {
            center: to_float2(position),
            extent: vec2(shown + travel.length() * palette.stretch, shown) / picture.width,
            axis: self.axis_of(travel, form.y, id),
            color: (color.with_w(palette.covers) * opacity).into(),
            detail: Quad::WHOLE_IMAGE,
        };
        placed.showing(picture)
    }

    fn luck(&self, id: u32, purpose: u32) -> f32 {
        random_signed(self.emitter.seed, id, purpose) as f32 / ONE as f32
    }

    /// How a particle's colour and form differ from the ramps at one `end` of its life.
    fn oddity(&self, first: u32, end: u32, id: u32) -> (Vec4, Vec2) {
        let usual = &self.swatches[(first + end * (LIFE_STEPS - 1)) as usize];
        let most = &self.swatches[(self.palette.first - 2 + end) as usize];
        let [r, g, b, a, size, turns] =
            [0, 1, 2, 3, 4, 5].map(|it| self.luck(id, FOR_VARIETY + 6 * end + it));
        let color = Vec4::from(usual.color);
        let (lighter, form) =
            (Vec4::from(most.color) * Vec4::new(r, g, b, a), most.form * vec2(size, turns));
        (
            lighter.max(-color).min((1.0 - color).max(Vec4::ZERO)),
            form.with_x(form.x.max(-usual.form.x)),
        )
    }

    fn axis_of(&self, travel: Vec2, mut turns: f32, id: u32) -> Vec2 {
        let facing =
            if self.palette.facing == TRAVEL { travel.normalize_or(Vec2::X) } else { Vec2::X };
        if self.palette.facing == SPIN {
            // The head start leaves them pointing every way from the first tick.
            turns += self.luck(id, FOR_SPIN) * (self.palette.spin + 100.0);
        }
        if turns == 0.0 {
            return facing;
        }
        facing.rotate(to_float2(heading(((turns.rem_euclid(1.0) * 65_536.0) as u32) << 16)))
    }
}
