//! Vectors, colours, shapes and seeded random numbers.
//!
//! Lengths are in world pixels with y pointing down. Angles are in radians, clockwise from +x.

mod color;
pub(crate) mod fixed;
pub(crate) mod hash;
mod lerp;
mod ramp;
mod rng;
mod shapes;

pub use color::Color;
pub use glam::{FloatExt, IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
pub use hash::StateHasher;
pub use lerp::Lerp;
pub use ramp::Ramp;
pub use rng::Rng;
pub use shapes::{Capsule, Circle, Rect};

/// The angle of `vector`. Unlike [`Vec2::to_angle`], it has the same bits on every platform.
pub fn angle_of(vector: Vec2) -> f32 {
    libm::atan2f(vector.y, vector.x)
}

/// The unit vector at `angle`. Unlike [`Vec2::from_angle`], it has the same bits on every platform.
pub fn direction(angle: f32) -> Vec2 {
    vec2(libm::cosf(angle), libm::sinf(angle))
}
