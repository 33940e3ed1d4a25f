use std::ops::{Add, Mul};

/// A value with a straight line to any other: numbers, vectors, colours, and whatever else can be
/// added and scaled. Implement it for types of your own to tween them.
pub trait Lerp: Copy {
    /// The value a share `t` of the way to `other`.
    fn lerp_to(self, other: Self, t: f32) -> Self;
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> Lerp for T {
    fn lerp_to(self, other: Self, t: f32) -> Self {
        self * (1.0 - t) + other * t
    }
}
