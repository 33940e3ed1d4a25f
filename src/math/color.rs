use std::ops::{Add, Mul};

use super::Lerp;

/// A colour with straight alpha, in the sRGB values that image editors show.
///
/// The engine blends these values as they are, like a browser's canvas. Channels may exceed 1, up
/// to 4: tone mapping and bloom turn the excess into glow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity, from 0 to 1.
    pub a: f32,
}

impl Color {
    /// Opaque white.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// Opaque black.
    pub const BLACK: Self = Self::hex(0x000000);

    /// An opaque colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb8(r, g, b)
    }

    /// An opaque colour from channels of 0 to 255.
    pub const fn rgb8(r: u8, g: u8, b: u8) -> Self {
        Self { r: r as f32 / 255.0, g: g as f32 / 255.0, b: b as f32 / 255.0, a: 1.0 }
    }

    /// This colour with its opacity multiplied by `opacity`.
    pub const fn faded(self, opacity: f32) -> Self {
        Self { a: self.a * opacity, ..self }
    }

    /// This colour with red, green and blue multiplied by `gain`.
    pub const fn brightened(self, gain: f32) -> Self {
        Self { r: self.r * gain, g: self.g * gain, b: self.b * gain, a: self.a }
    }

    /// This colour with each channel multiplied by `tint`'s.
    pub const fn tinted(self, tint: Self) -> Self {
        Self { r: self.r * tint.r, g: self.g * tint.g, b: self.b * tint.b, a: self.a * tint.a }
    }

    /// The colour a fraction `t` of the way to `other`.
    pub fn lerp(self, other: Self, t: f32) -> Self {
        self.lerp_to(other, t)
    }

    pub(crate) fn premultiplied(self) -> [f32; 4] {
        let a = self.a.clamp(0.0, 1.0);
        [self.r * a, self.g * a, self.b * a, a]
    }
}

impl Add for Color {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { r: self.r + other.r, g: self.g + other.g, b: self.b + other.b, a: self.a + other.a }
    }
}

impl Mul<f32> for Color {
    type Output = Self;

    /// Multiplies all four channels.
    fn mul(self, factor: f32) -> Self {
        self.brightened(factor).faded(factor)
    }
}
