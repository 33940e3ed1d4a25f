//! Converts to and from the kernels' 16.16 fixed-point numbers.

use glam::{IVec2, Vec2, ivec2};

use crate::kernels::ONE;

/// The fixed-point number nearest to `value`.
pub fn to_fixed(value: f32) -> i32 {
    (value * ONE as f32).round() as i32
}

pub fn to_fixed2(value: Vec2) -> IVec2 {
    ivec2(to_fixed(value.x), to_fixed(value.y))
}

#[inline(always)]
pub fn to_float2(value: IVec2) -> Vec2 {
    value.as_vec2() / ONE as f32
}

/// Radians as a fraction of 2^32, wrapped.
pub fn to_turns(radians: f32) -> u32 {
    (f64::from(radians) / std::f64::consts::TAU * (1u64 << 32) as f64).round() as i64 as u32
}

/// The inverse of [`to_fixed`].
pub fn to_float(value: i32) -> f32 {
    value as f32 / ONE as f32
}
